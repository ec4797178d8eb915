#include "support/level.hpp"

#include <rapidcheck.h>

namespace limner {
namespace {

struct Pushing : testing::Test {
    Pushing() { world.add(hero); }
    Component& crate(double x, double y, double gravity = 0.5) {
        Component& c = world.spawn(walker(x, y, 16, 16));
        c.gravity = gravity;
        c.solid = Solid::Block;
        c.pushable = true;
        return c;
    }
    void walk(double speed, int ticks) {
        steps(world, ticks, [&](double) { hero.speedX = speed; });
    }

    World world;
    TileMap map = levelOf(world, {"#             #", "#             #", "#             #", "###############"});
    Component hero = walker(20, 34);
};

TEST_F(Pushing, ARowOfCratesGoesAtThePushersPaceUntilAWallStopsThemAll) {
    const Component& far = crate(70, 32);
    const Component& near = crate(40, 32);
    walk(2, 30);
    EXPECT_EQ(std::tuple(hero.x, near.x, far.x, hero.onWall()), std::tuple(80.0, 90.0, 106.0, 0));
    walk(7, 30);
    EXPECT_EQ(std::tuple(hero.x, near.x, far.x, hero.onWall()), std::tuple(182.0, 192.0, 208.0, 1));
    walk(-2, 5);
    EXPECT_EQ(near.x, 192) << "it is not pulled";
}

TEST_F(Pushing, AStackMovesAsOneWhetherThePusherIsShortOrTall) {
    const Component& top = crate(40, 16);
    const Component& bottom = crate(40, 32);
    walk(0, 2);
    walk(2, 10);
    EXPECT_EQ(std::pair(top.x, bottom.x), std::pair(50.0, 50.0));
    hero.height = 28;
    hero.y = 20;
    walk(2, 10);
    EXPECT_EQ(std::pair(top.x, bottom.x), std::pair(70.0, 70.0));
}

TEST_F(Pushing, StandingOnACrateOrLeaningOnAFixedOneMovesNothing) {
    Component& box = crate(30, 32);
    box.pushable = false;
    walk(2, 5);
    box.pushable = true;
    move::teleport(hero, 30, 18);
    walk(1, 5);
    EXPECT_EQ(std::pair(box.x, hero.x), std::pair(30.0, 35.0));
}

TEST_F(Pushing, TwoWhoPushFromBothSidesHoldItStill) {
    const Component& box = crate(30, 32);
    Component rival = walker(46, 34);
    world.add(rival);
    steps(world, 10, [&](double) { rival.speedX = -(hero.speedX = 2); });
    EXPECT_EQ(std::tuple(hero.x, box.x, rival.x), std::tuple(20.0, 30.0, 46.0));
}

TEST_F(Pushing, FromAboveItGoesEveryWay) {
    const Component& box = crate(100, 16, 0);
    hero.gravity = 0;
    move::teleport(hero, 103, 33);
    steps(world, 10, [&](double) { hero.speedY = -1; });
    EXPECT_EQ((Point{box.x, box.y}), (Point{100, 7}));
}

TEST_F(Pushing, APistonPushesARowAndACrateGoesUpASlopeAndOffALedge) {
    map = levelOf(world, {"", "", "     /##", "############"});
    Component piston = solidBox({-20, 10, 20, 38});
    piston.speedX = 1;
    hero.destroy();
    world.add(piston);
    const Component& first = crate(0, 32);
    Component& second = crate(16, 32);
    steps(world, 40);
    EXPECT_EQ(std::tuple(first.x, second.x), std::tuple(40.0, 56.0));
    second.destroy();
    steps(world, 60);
    EXPECT_EQ(at(first), (Point{100, 16}));
    steps(world, 50);
    EXPECT_EQ(at(first), (Point{150, 32}));
}

TEST_F(Pushing, ACrateOnALiftIsPushedAtWalkingPace) {
    Component lift = solidBox({0, 200, 300, 10});
    lift.speedX = -3;
    world.add(lift);
    move::teleport(hero, 20, 186);
    const Component& box = crate(60, 184);
    walk(0, 3);
    walk(1, 50);
    EXPECT_NEAR(box.x - hero.x, 10, 1e-6);
    EXPECT_NEAR(hero.x - lift.x, 73, 1e-6);
}

TEST(Pushed, BodiesNeverEndInsideASolid) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed, bool falls) {
        World world({.seed = seed});
        Random& random = world.random;
        std::vector<std::string> plan(10, std::string(10, '#'));
        for (int ty = 1; ty < 9; ++ty)
            for (int tx = 1; tx < 9; ++tx) plan[ty][tx] = random.chance(0.1) ? "#=/\\"[random.integer(0, 3)] : ' ';
        const TileMap map = levelOf(world, plan);
        Group<> bodies(world);
        while (bodies.count() < 12) {
            Component& c =
                bodies.spawn(walker(random.range(16, 128), random.range(16, 128), random.integer(4, 16), 14));
            c.gravity = falls ? 0.5 : 0;
            c.solid = Solid::Block;
            c.pushable = random.chance(0.8);
            if (world.isSolid(c.box(), &c)) c.destroy();
        }
        for (int tick = 0; tick < 40; ++tick) {
            world.step([&](double) {
                for (Component& c : bodies) {
                    if (random.chance(0.15)) c.speedX = random.range(-9, 9);
                    if (random.chance(0.05)) c.speedY = random.range(-9, 9);
                }
            });
            for (const Component& c : bodies) {
                RC_ASSERT(!world.isSolid({c.x + 0.01, c.y + 0.01, c.width - 0.02, c.height - 0.02}, &c));
                RC_ASSERT(std::min(c.x, c.y) > 15 && std::max(c.x, c.y) < 144);
            }
        }
    }));
}

} // namespace
} // namespace limner
