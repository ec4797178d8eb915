#include "support/level.hpp"

namespace limner {
namespace {

struct Solids : testing::Test {
    Solids() {
        world.add(hero);
        hero.onHitSolid([this](Component&, const Hit& hit) { hits.push_back(hit); });
    }
    void place(double x, double y) { move::teleport(hero, x, y); }
    /// Holds a direction, as a player does.
    void walk(double speed, int ticks = 1) {
        steps(world, ticks, [&](double) { hero.speedX = speed; });
    }

    World world;
    TileMap map;
    Component hero = walker(0, 2);
    std::vector<Hit> hits;
};

TEST_F(Solids, AFastBulletHitsAThinWallOnceOnItsNearFace) {
    for (const Collide collide : {Collide::Destroy, Collide::Slide}) {
        for (const int wallKind : {0, 1, 2}) {
            Component wall = solidBox({320, 0, 16, 16});
            map = wallKind == 0 ? levelOf(world, {std::string(20, ' ') + "#"}) : TileMap();
            if (wallKind == 1) world.add(wall);
            if (wallKind == 2) world.fake.add(wall);
            hero.destroy();
            Component bullet(4, 4, "red", 7, 6);
            bullet.collide = collide;
            bullet.speedX = 6000 * world.deltaTime();
            hits.clear();
            bullet.onHitSolid([this](Component&, const Hit& hit) { hits.push_back(hit); });
            world.add(bullet);
            steps(world, 10);
            ASSERT_EQ(hits.size(), 1);
            EXPECT_EQ(hits[0].point, (Point{320, 8}));
            EXPECT_EQ(hits[0].normal, (Point{-1, 0}));
            EXPECT_EQ(hits[0].tx, wallKind == 0 ? 20 : 0);
            EXPECT_EQ(hits[0].component.get(), wallKind == 0 ? nullptr : &wall);
            EXPECT_EQ(at(bullet), (Point{316, 6}));
            EXPECT_EQ(bullet.destroyed(), collide == Collide::Destroy);
        }
    }
}

TEST_F(Solids, WalkingOver200TilesKeepsItsSpeedAndMeetsNoWall) {
    map = levelOf(world, {"", std::string(200, '#')});
    for (const double speed : {2.0, 0.1 + 1.7, -2.0, 37.3}) {
        place(speed > 0 ? 0 : 3190, 2);
        hero.speedX = speed;
        for (double x = hero.x + speed; x >= 0 && x < 3190; x += speed) {
            world.step();
            ASSERT_EQ(at(hero), (Point{x, 2}));
            ASSERT_TRUE(hero.onGround() && hero.onWall() == 0);
        }
    }
    for (const Hit& hit : hits) ASSERT_EQ(hit.normal, (Point{0, -1}));
}

TEST_F(Solids, SlidingAlongAWallOfTilesCatchesOnNoSeam) {
    map = levelOf(world, std::vector<std::string>(60, " #"));
    for (const double speed : {16.0, 2.0, -2.0, -16.0}) {
        place(6, 482);
        hero.gravity = 1e-300;
        hero.speedY = speed;
        walk(2, 20);
        EXPECT_EQ(at(hero), (Point{6, 482 + 20 * speed}));
        EXPECT_TRUE(hero.onWall() == 1 && !hero.onGround() && !hero.onCeiling());
    }
}

TEST_F(Solids, OnGroundIsTrueFromTheTickOfLandingToThatOfLeaving) {
    map = levelOf(world, {"#", "", "", "##"});
    place(2, 20);
    while (hero.y < 34) {
        EXPECT_FALSE(hero.onGround());
        world.step();
    }
    EXPECT_TRUE(hero.onGround() && hero.y == 34 && hero.gravitySpeed == 0);

    hero.gravitySpeed = -30;
    world.step();
    EXPECT_TRUE(!hero.onGround() && hero.onCeiling() && hero.y == 16 && hero.gravitySpeed == 0);
    EXPECT_EQ(hits.back().point, (Point{7, 16}));
    steps(world, 20);
    walk(29.5);
    EXPECT_TRUE(hero.onGround());
    walk(1);
    EXPECT_FALSE(hero.onGround());
}

TEST_F(Solids, AJumpUpThroughAOneWayPlatformKeepsItsArcAndLandsOnIt) {
    map = levelOf(world, {"", "", "==", "", "##"});
    place(11, 50);
    Component free = walker(11, 50);
    free.collide = Collide::No;
    world.add(free);
    hero.gravitySpeed = free.gravitySpeed = -8;
    for (world.step(); free.gravitySpeed <= 0 || free.y < 18; world.step()) {
        ASSERT_EQ(hero.y, free.y);
        ASSERT_FALSE(hero.onGround());
    }
    EXPECT_TRUE(hero.onGround() && hero.y == 18);
    hero.dropThrough();
    steps(world, 30);
    hero.dropThrough();
    steps(world, 30);
    EXPECT_TRUE(hero.onGround() && hero.y == 50);
}

TEST_F(Solids, ALiftCarriesItsRiderEveryWayHoweverItIsMoved) {
    for (const Solid solid : {Solid::OneWay, Solid::Block}) {
        for (const Point pace : {Point{0, -1.3}, Point{0, 6}, Point{2.7, 0}, Point{-3, -20}, Point{5, 25}}) {
            for (const int how : {0, 1, 2}) {
                Component lift = solidBox({0, 100, 48, 4}, solid);
                world.add(lift);
                place(10, 86);
                steps(world, 2);
                if (how == 0) std::tie(lift.speedX, lift.speedY) = std::pair(pace.x, pace.y);
                if (how == 1) move::glideTo(lift, 500, pace.x * 30, 100 + pace.y * 30);
                for (int tick = 0; tick < 40; ++tick) {
                    world.step([&](double) {
                        if (how == 2) std::tie(lift.x, lift.y) = std::pair(lift.x + pace.x, lift.y + pace.y);
                    });
                    ASSERT_NEAR(hero.x, lift.x + 10, 1e-9) << pace << how;
                    ASSERT_EQ(hero.y, lift.y - 14);
                    ASSERT_TRUE(hero.onGround() && hero.ground() == &lift && !hero.crushed());
                }
            }
        }
    }
}

TEST_F(Solids, AFastSolidPushesInsteadOfPassingThrough) {
    Component ram = solidBox({-150, 0, 4, 20});
    ram.speedX = 100;
    world.add(ram);
    hero.gravity = 0;
    steps(world, 3);
    EXPECT_EQ(at(hero), (Point{154, 2}));
    EXPECT_EQ(hero.onWall(), -1);
}

TEST_F(Solids, ACrushedBodyIsFlaggedAndStaysOnItsSideOfTheWall) {
    map = levelOf(world, {"#########"});
    Component lift = solidBox({20, 60, 100, 8});
    lift.speedY = -2;
    world.add(lift);
    place(60, 46);
    int ticks = 0;
    while (!hero.crushed() && ++ticks < 30) world.step();
    EXPECT_EQ(ticks, 16);
    EXPECT_GE(hero.y, 16);
    EXPECT_FALSE(world.isSolid(hero.box()));
}

TEST_F(Solids, SlopesAreWalkedAtFullPaceOnTheGroundBothWays) {
    map = levelOf(world, {"", "     /#\\", "    /###\\     ab\\", "   /#####\\  ab###\\", "######################"});
    for (const double speed : {1.0, 2.0, 3.7, 8.0, -1.0, -4.0, -7.3}) {
        place(speed > 0 ? 2 : 330, 50);
        walk(0, 2);
        double highest = 50;
        for (double x = hero.x + speed; x >= 0 && x <= 330; x += speed) {
            walk(speed);
            ASSERT_NEAR(hero.x, x, 1e-9) << speed;
            ASSERT_TRUE(hero.onGround() && hero.onWall() == 0 && !hero.crushed()) << speed << at(hero);
            highest = std::min(highest, hero.y);
        }
        EXPECT_EQ(highest, 2);
        EXPECT_EQ(hero.y, 50);
    }
}

TEST_F(Solids, ABodyRestsOnAGentleSlopeButNeitherClimbsNorRestsOnASteepOne) {
    Component floor = solidBox({-500, 100, 1000, 10});
    Component gentle = solidBox({0, 60, 40, 40}, Solid::SlopeRight);
    Component steep = solidBox({200, 0, 40, 100}, Solid::SlopeRight);
    for (Component* c : {&floor, &gentle, &steep}) world.add(*c);
    place(10, 0);
    steps(world, 100);
    EXPECT_LT(trig::length(at(hero) - Point{10, 66}), 1e-6);
    place(220, -20);
    steps(world, 60);
    walk(3, 60);
    EXPECT_LT(trig::length(at(hero) - Point{190, 86}), 1e-4);
    EXPECT_TRUE(hero.onGround() && hero.onWall() == 1);
}

TEST_F(Solids, AWallAtTheTopOfASlopeIsNotClimbed) {
    map = levelOf(world, {"  #", "  #", " /#", "###"});
    place(0, 34);
    walk(5, 30);
    EXPECT_LT(trig::length(at(hero) - Point{22, 18}), 1e-6);
    EXPECT_TRUE(hero.onGround() && hero.onWall() == 1);
}

TEST_F(Solids, ABodyWalksOverAStepOfUnderAPixelButNotAHigherOne) {
    std::array floors{solidBox({0, 16, 50, 9}), solidBox({50, 15.4, 50, 9}), solidBox({100, 12, 50, 9})};
    for (Component& floor : floors) world.add(floor);
    walk(2, 30);
    EXPECT_EQ(at(hero), (Point{60, 15.4 - 14}));
    walk(2, 30);
    EXPECT_EQ(hero.x, 90);
}

TEST_F(Solids, WithoutGravityABodySlidesAlongWallsAndRoundCircles) {
    hero.gravity = 0;
    Component wall = solidBox({-100, 40, 200, 200}, Solid::SlopeRight);
    world.add(wall);
    place(-10, 100);
    walk(2, 23);
    EXPECT_NEAR(hero.x + 10 + hero.y + 14, 140, 1e-6);
    EXPECT_LT(hero.y, 95);

    wall = Component(40, 40, "gray", 300, 0, Type::Circle);
    wall.solid = Solid::Block;
    world.add(wall);
    place(270, 2);
    steps(world, 60, [&](double) { hero.speedX = 2, hero.speedY = 0; });
    EXPECT_GT(hero.x, 340);
    EXPECT_NEAR(hero.y, -14, 0.5);
}

TEST_F(Solids, AWriteToThePositionIsSweptButATeleportIsNot) {
    map = levelOf(world, {"  #", "######"});
    steps(world, 10, [&](double) { hero.x += 30; });
    EXPECT_EQ(hero.x, 22);
    world.step([&](double) { hero.x += 32; });
    EXPECT_EQ(hero.x, 22);
    world.step([&](double) { place(70, 2); });
    EXPECT_EQ(hero.x, 70);
    world.step([&](double) { hero.x = 0; });
    EXPECT_EQ(hero.x, 0);
    Component door;
    world.tween(door, &Component::alpha, 0, 0, {.onDone = [&](Component&) { hero.x = 80; }});
    world.step();
    EXPECT_EQ(hero.x, 80);
}

TEST_F(Solids, ABodyPlacedInsideASolidIsPushedOutTheShortestWay) {
    map = levelOf(world, {"", "#####", "#####", "#####", "#####"});
    for (const double y : {5.0, 25.0}) {
        place(33, y);
        world.step();
        EXPECT_EQ(at(hero), (Point{33, 2}));
        EXPECT_TRUE(hero.onGround() && !hero.crushed());
    }
}

TEST_F(Solids, ABallBouncesLowerEachTimeAndComesToRest) {
    map = levelOf(world, {"", "####"});
    hero.collide = Collide::Bounce;
    place(5, -100);
    while (hits.empty()) world.step();
    EXPECT_DOUBLE_EQ(hero.gravitySpeed, -10 * 0.6);
    steps(world, 200);
    EXPECT_TRUE(hero.onGround() && hero.y == 2 && hero.gravitySpeed == 0);
}

TEST_F(Solids, CratesStackAndRideALiftInAnyOrder) {
    Component crate = walker(0, 30, 20, 20);
    Component lift = solidBox({0, 50, 40, 5});
    crate.solid = hero.solid = Solid::Block;
    world.add(crate);
    world.add(lift);
    steps(world, 20);
    lift.speedX = 1;
    lift.speedY = -2;
    steps(world, 20);
    EXPECT_EQ(at(crate), (Point{20, -10}));
    EXPECT_EQ(at(hero), (Point{20, -24}));
    EXPECT_EQ(hero.ground(), &crate);
}

TEST_F(Solids, AHitNamesTheMostOverlappedTileAndItsHandlerMayDestroyAnything) {
    map = levelOf(world, {"###"});
    auto other = std::make_unique<Component>(walker(0, 20));
    world.add(*other);
    place(14, 20);
    hero.gravitySpeed = other->gravitySpeed = -10;
    hero.onHitSolid([&](Component& self, const Hit& hit) {
        hit.map->remove(hit.tx, hit.ty, hit.n);
        other.reset();
        self.destroy();
    });
    steps(world, 2);
    EXPECT_TRUE(map.idAt(0, 0) == 1 && map.idAt(1, 0) == 0 && world.count() == 0);
}

TEST_F(Solids, StandingUpOrBlinkingKeepsABodyOnAOneWayPlatform) {
    map = levelOf(world, {"", "=========="});
    world.step();
    const auto stays = [&](const std::function<void()>& change) {
        world.step([&](double) { change(); });
        return hero.onGround() && hero.box().bottom() == 16;
    };
    EXPECT_TRUE(stays([&] { hero.height = 100, hero.y -= 86; }));
    EXPECT_TRUE(stays([&] { hero.height = 14, hero.y += 86; }));
    EXPECT_TRUE(stays([&] { hero.height += 2; }));
    hero.onMove([](Component& self) { self.move(), self.hide(), self.show(); });
    EXPECT_TRUE(stays([&] { hero.x += 2; }));
}

TEST_F(Solids, APauseSceneLeavesABodyOnTheGround) {
    map = levelOf(world, {"", "=="});
    map.onlyIn = 0;
    hero.onMove([&](Component& self) { self.move(), world.scene = 1; });
    steps(world, 3);
    EXPECT_TRUE(hero.onGround() && hero.y == 2);
}

TEST_F(Solids, ABodyDropsThroughADescendingLift) {
    Component lift = solidBox({0, 16, 48, 4}, Solid::OneWay);
    world.add(lift);
    world.step();
    lift.speedY = 3;
    steps(world, 5);
    hero.dropThrough();
    steps(world, 20);
    EXPECT_GT(hero.y, lift.y);
}

TEST_F(Solids, RunningOffALedgeAboveASlopeIsAFall) {
    map = levelOf(world, {"", "#", " ba"});
    place(9, 2);
    walk(0);
    walk(8);
    EXPECT_TRUE(!hero.onGround() && hero.y < 3);
}

TEST_F(Solids, TopDownBodiesDoNotPushOrCarryEachOther) {
    Component other = walker(0, -30);
    hero.gravity = other.gravity = 0;
    hero.solid = other.solid = Solid::Block;
    world.add(other);
    steps(world, 30, [&](double) { hero.speedY = -2; });
    EXPECT_TRUE(other.y == -30 && hero.y == -16);
    move::teleport(other, 0, 10);
    steps(world, 30, [&](double) { hero.speedY = 2; });
    world.step();
    other.speedX = 1;
    steps(world, 30);
    EXPECT_EQ(at(hero), (Point{0, -4}));
}

TEST_F(Solids, BallsSeparateAsFastAsTheyMetAndAPaddleAddsNoSpeed) {
    hero.destroy();
    const auto ball = [&](double x, double speed) -> Component& {
        Component& c = world.spawn(solidBox({x, 0, 8, 8}));
        c.collide = Collide::Bounce;
        c.bounce = 1;
        c.speedX = speed;
        return c;
    };
    for (int gap = 20; gap < 27; ++gap) {
        const Component& left = ball(0, 3);
        const Component& right = ball(gap, -3);
        steps(world, 10);
        EXPECT_EQ((Point{left.speedX, right.speedX}), (Point{-3, 3})) << gap;
        world.spawned().clear();
    }
    const Component& struck = ball(0, -2);
    world.spawn(solidBox({-60, 0, 40, 8})).speedX = 15;
    steps(world, 5);
    EXPECT_EQ(struck.speedX, 2);
    EXPECT_EQ(struck.x, 55);
}

TEST_F(Solids, AHitGivesItsSpeedAndNeverADestroyedComponent) {
    auto level = std::make_unique<TileMap>(levelOf(world, {" #", "##"}));
    hero.speedX = 9;
    hero.onHitSolid([&](Component&, const Hit& hit) {
        hits.push_back(hit);
        level.reset();
    });
    world.step();
    ASSERT_EQ(hits.size(), 1);
    EXPECT_EQ(hits[0].speed, (Point{9, 0.5}));
    EXPECT_EQ(hero.onWall(), 1);
}

TEST_F(Solids, InvalidNumbersDoNotBreakCollision) {
    map = levelOf(world, {"", "####"});
    for (const double bad : {notANumber, infinity, 1e300, -1e18}) {
        for (double Component::* field : {&Component::x, &Component::speedY, &Component::width}) {
            Component odd = walker(0, 0);
            odd.solid = Solid::OneWay;
            odd.*field = bad;
            world.add(odd);
            steps(world, 2);
            world.rayCast({0, 0}, {bad, 20});
        }
    }
    place(40, 0);
    steps(world, 10);
    EXPECT_EQ(hero.y, 2);
}

TEST_F(Solids, ARayHitsTheNearestSolidAndNeverSlipsThroughASeam) {
    map = levelOf(world, {"   =  #", "   /  #", "#######"});
    const auto ray = [&](Point from, Point to, const Component* ignoring = nullptr) {
        return world.rayCast(from, to, ignoring).value_or(Hit{.point = {-1, -1}});
    };
    EXPECT_EQ(ray({70, 16}, {1e9, 16}).point, (Point{96, 16}));
    EXPECT_EQ(ray({16, -1e6}, {16, 1e6}).distance, 1e6 + 32);
    EXPECT_LT(trig::length(ray({0, 24}, {200, 24}).normal - trig::direction(trig::radians(-135))), 1e-12);
    EXPECT_EQ(ray({50, -9}, {50, 99}).tid, 2);
    EXPECT_FALSE(world.rayCast({50, 20}, {50, -50}));
    EXPECT_FALSE(world.rayCast({20, 32}, {20, 0}));
    EXPECT_EQ(ray({100, 5}, {0, 5}).distance, 0);

    Component crate = solidBox({80, 0, 8, 8});
    world.add(crate);
    EXPECT_EQ(ray({70, 4}, {200, 4}).component.get(), &crate);
    world.step();
    crate.x = 84;
    EXPECT_EQ(ray({70, 4}, {200, 4}).point, (Point{84, 4}));
    EXPECT_EQ(ray({70, 4}, {200, 4}, &crate).point, (Point{96, 4}));
}

} // namespace
} // namespace limner
