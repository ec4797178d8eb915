#include "support/level.hpp"

namespace limner {
namespace {

struct Sensor : testing::Test {
    Sensor() {
        world.add(zone);
        world.add(*hero);
        hero->gravity = 0;
        zone.onEnter([this](Component&, Component& other) { log += &other == hero.get() ? "in " : "other "; });
        zone.onLeave([this](Component&, Component* other) { log += other ? "out " : "gone "; });
    }

    World world;
    Component zone{4, 50, "green", 100, 0};
    std::unique_ptr<Component> hero = std::make_unique<Component>(walker(0, 0));
    std::string log;
};

TEST_F(Sensor, SeesTheLastMoveOfABullet) {
    world.spawn(10, 50, "gray", 120, 0).solid = Solid::Block;
    hero->collide = Collide::Destroy;
    hero->speedX = 200;
    steps(world, 2);
    EXPECT_EQ(log, "in gone ");
}

TEST_F(Sensor, TellsOnceOfEachComingAndGoingAtAnySpeed) {
    for (const double speed : {3, 60, 150}) {
        move::teleport(*hero, 0, 0);
        hero->speedX = speed;
        steps(world, 60);
        EXPECT_EQ(std::exchange(log, {}), "in out ") << speed;
    }
}

TEST_F(Sensor, IgnoresWhatDoesNotCollideOrIsOutsideItsMask) {
    world.spawn(8, 8, "red", 100, 0);
    hero->x = 100;
    hero->collisionLayers = 2;
    zone.collisionMask = 1;
    world.step();
    EXPECT_EQ(log, "");
    zone.collisionMask = 3;
    world.step();
    EXPECT_EQ(log, "in ");
}

TEST_F(Sensor, TellsOfABodyThatEndsInsideAndKeepsItsBodiesThroughAnotherScene) {
    hero->x = 100;
    world.step();
    world.scene = 1;
    steps(world, 2);
    world.scene = 0;
    steps(world, 2);
    EXPECT_EQ(log, "in ");
    hero.reset();
    steps(world, 2);
    EXPECT_EQ(log, "in gone ");
}

TEST_F(Sensor, MayBeSceneryAndItsHandlerMayDestroyAnything) {
    auto coin = std::make_unique<Component>(8, 8, "gold");
    int taken = 0;
    coin->onEnter([&](Component&, Component&) {
        ++taken;
        coin.reset();
        hero.reset();
    });
    world.fake.add(*coin);
    world.spawn(walker(0, 0));
    steps(world, 2);
    EXPECT_EQ(taken, 1);
}

} // namespace
} // namespace limner
