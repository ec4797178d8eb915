#include "support/level.hpp"

#include <deque>

namespace limner {
namespace {

struct Contacts : testing::Test {
    Contacts() { world.add(hero); }
    Component& addSolid(const Rect& box, Solid solid = Solid::Block) {
        world.add(solids.emplace_back(solidBox(box, solid)));
        return solids.back();
    }

    World world;
    TileMap map;
    std::deque<Component> solids;
    Component hero = walker(0, 2);
};

TEST_F(Contacts, AOneWayPlankThatTiltsHoldsItsRider) {
    Component& plank = addSolid({0, 100, 200, 12}, Solid::OneWay);
    for (const double x : {20, 90, 160}) {
        for (const double rate : {0.002, 0.01, -0.01}) {
            plank.angle = 0;
            move::teleport(hero, x, 86);
            steps(world, 5);
            while (std::abs(plank.angle) < 0.3) world.step([&](double) { plank.angle += rate; });
            steps(world, 10);
            EXPECT_EQ(hero.ground(), &plank) << x << " at " << rate;
        }
    }
}

TEST_F(Contacts, PressingAlongAWallTakesABodyThroughADoorThatItFits) {
    map = levelOf(world, {"      ", "### ##", "      "});
    hero.gravity = 0;
    for (const double side : {16, 15}) {
        for (const double speed : {1.0, 2.7, 5.0, -1.0, -3.3}) {
            hero.width = hero.height = side;
            move::teleport(hero, speed > 0 ? 10 : 75, 16 - side);
            steps(world, 60, [&](double) {
                hero.speedX = hero.y < 8 ? speed : 0;
                hero.speedY = 1;
            });
            EXPECT_GT(hero.y, 16) << side << " at " << speed;
        }
    }
    hero.width = 16.5;
    move::teleport(hero, 10, 1);
    steps(world, 30, [&](double) { hero.speedX = hero.speedY = 2; });
    EXPECT_EQ((Point{hero.x, hero.y}), (Point{70, 1})) << "too wide, it goes by at full pace";
}

TEST_F(Contacts, AFallingBodyGetsIntoAnOpeningInAWallButARunningOneCrossesAHole) {
    map = levelOf(world, {" #", " #", " #", " #", " ", " #", " #", "## ####"});
    hero.height = 16;
    move::teleport(hero, 6, 0);
    steps(world, 20, [&](double) { hero.speedX = hero.x < 18 ? 2 : 0; });
    EXPECT_EQ(hero.y, 64);

    map.remove(1, 6);
    hero.width = 16;
    move::teleport(hero, 1, 96);
    steps(world, 20, [&](double) { hero.speedX = 3; });
    EXPECT_EQ((Point{hero.x, hero.y}), (Point{61, 96}));
}

TEST_F(Contacts, ABodyStandsBetweenTwoSteepFaces) {
    addSolid({50, 100, 50, 100}, Solid::SlopeLeft);
    addSolid({100, 100, 50, 100}, Solid::SlopeRight);
    addSolid({300, 100, 96, 96}).type = addSolid({396, 100, 96, 96}).type = Type::Circle;
    addSolid({600, 100, 50, 100}, Solid::SlopeLeft);
    addSolid({650, 0, 10, 200});
    for (const Collide how : {Collide::Slide, Collide::Bounce}) {
        for (const double x : {92, 391, 625}) {
            hero.collide = how;
            move::teleport(hero, x, 50);
            steps(world, 200);
            EXPECT_TRUE(hero.onGround()) << x;
            EXPECT_EQ(hero.gravitySpeed, 0) << x;
        }
    }
}

TEST_F(Contacts, TouchingAFloorWithNoGravityIsOnTheGroundButNoHit) {
    Component& floor = addSolid({0, 16, 100, 10});
    hero.gravity = 0;
    hero.onHitSolid([](Component&, const Hit&) { ADD_FAILURE(); });
    floor.speedX = 1;
    steps(world, 3);
    EXPECT_EQ(hero.ground(), &floor);
    EXPECT_EQ(hero.x, 0);
    hero.speedY = -1;
    world.step();
    EXPECT_FALSE(hero.onGround());
}

TEST_F(Contacts, ABodyThatGrowsUnderALowRoofStaysBeneathUntilThereIsRoom) {
    addSolid({-100, 16, 500, 10});
    addSolid({-100, -6, 200, 4});
    steps(world, 2);
    hero.y -= 26;
    hero.height = 40;
    for (int tick = 0; tick < 70; ++tick) {
        const double before = hero.x;
        world.step([&](double) { hero.speedX = 2; });
        ASSERT_EQ((Point{hero.x - before, hero.box().bottom()}), (Point{2, 16})) << tick;
        ASSERT_TRUE(hero.onGround() && !hero.crushed());
    }
    steps(world, 40, [&](double) { hero.speedX = -2; });
    EXPECT_EQ(std::pair(hero.x, hero.onWall()), std::pair(100.0, -1)) << "and at its full height it no longer fits";
}

TEST_F(Contacts, ASlopeThatMeetsACeilingIsAWall) {
    addSolid({-50, 16, 300, 10});
    addSolid({20, -34, 100, 50}, Solid::SlopeRight);
    addSolid({-50, -40, 300, 20});
    steps(world, 60, [&](double) { hero.speedX = 2; });
    EXPECT_NEAR(hero.y, -20, 0.01);
    EXPECT_TRUE(hero.onGround());
    EXPECT_EQ(std::pair(hero.onWall(), hero.speedX), std::pair(1, 0.0));
}

TEST_F(Contacts, StopMoveStopsAFallToo) {
    steps(world, 10);
    hero.stopMove();
    const double before = hero.y;
    world.step();
    EXPECT_EQ(hero.y, before + hero.gravity);
}

TEST_F(Contacts, AMaskChoosesTheSolidsThatStopABody) {
    TileKind water("blue", Solid::Block);
    water.collisionLayers = 2;
    map = TileMap(world, {16, 16}, {water}, {{0}, {1}});
    addSolid({0, 100, 16, 16}).collisionLayers = 4;
    Component scenery = solidBox({0, 200, 16, 16});
    world.fake.add(scenery);
    for (const auto& [mask, floor] : {std::pair{255, 16}, std::pair{5, 100}, std::pair{1, 200}}) {
        hero.collisionMask = mask;
        steps(world, 40);
        EXPECT_EQ(hero.box().bottom(), floor);
        EXPECT_EQ(world.rayCast({8, 0}, {8, 300}, {.mask = hero.collisionMask}).value().distance, floor);
    }
    map[0].collisionLayers = 1;
    EXPECT_TRUE(world.isSolid({0, 16, 4, 4}, {.mask = 1}));
}

TEST_F(Contacts, AHeapOfBodiesIsLaidOutInsideItsRoom) {
    for (const Rect& wall :
         {Rect{-110, -410, 220, 10}, Rect{-110, 30, 220, 10}, Rect{-110, -400, 10, 430}, Rect{100, -400, 10, 430}})
        addSolid(wall);
    hero.destroy();
    Group<> heap(world);
    for (int i = 0; i < 300; ++i) {
        Component& c = heap.spawn(walker(i % 3, i % 5, 12, 12));
        c.solid = Solid::Block;
    }
    for (int tick = 0; tick < 20; ++tick) {
        world.step();
        for (const Component& c : heap) {
            ASSERT_FALSE(world.isSolid(c.box(), &c)) << "at " << c.x << ", " << c.y << " in tick " << tick;
            ASSERT_TRUE(c.x >= -100 && c.x < 100 && c.y >= -400 && c.y < 30);
        }
    }
}

TEST(ManyScenes, OneComponentMayBeInThousands) {
    World world;
    Component hud;
    for (int i = 0; i < 2000; ++i) world.add(hud, i * 7 % 2000);
    for (int i = 0; i < 2000; i += 2) world.remove(hud, i);
    for (world.scene = 0; world.scene < 2000; ++world.scene) ASSERT_EQ(world.count(), world.scene % 2);
}

} // namespace
} // namespace limner
