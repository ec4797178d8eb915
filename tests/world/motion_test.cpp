#include "support/common.hpp"

namespace limner {
namespace {

struct Motion : testing::Test {
    Motion() { world.add(box); }

    World world{{.width = 800, .height = 400}};
    Component box{40, 20, "red", 100, 50};
};

TEST(Component, HasLimnsDefaults) {
    const Component c(3, 4, "red", 5, 6);
    EXPECT_EQ(state::rect(c), (Rect{5, 6, 3, 4}));
    EXPECT_EQ((Point{c.aX, c.aY}), (Point{5, 6}));
    EXPECT_EQ(c.bounce, 0.6);
    EXPECT_EQ(c.gravity, 0);
    EXPECT_EQ(state::angle(c), 0);
    EXPECT_TRUE(state::changeAngle(c));
    EXPECT_FALSE(state::physics(c) || c.angularMovement || c.hidden || c.isCircle);
}

TEST_F(Motion, GravityOfPointFourGivesFourPixelsATickAfterTenTicks) {
    box.physics = true;
    box.gravity = 0.4;
    steps(world, 9);
    const double before = box.y;
    world.step();
    EXPECT_NEAR(box.gravitySpeed, 4, 1e-12);
    EXPECT_NEAR(box.y - before, 4, 1e-12);
    EXPECT_NEAR(box.y, 50 + 22, 1e-12);
}

TEST_F(Motion, WithoutPhysicsOnlyTheSpeedsCount) {
    box.gravity = 1;
    box.gravitySpeed = 5;
    box.speedX = 2;
    box.speedY = -1;
    box.hide();
    steps(world, 3);
    EXPECT_EQ(at(box), (Point{106, 47}));
}

TEST_F(Motion, UpdateRunsFirstWithAConstantDt) {
    world.step([&](double dt) { box.speedX = 240 * dt; });
    EXPECT_EQ(box.x, 104);
    EXPECT_EQ(world.frameNo(), 1);
    EXPECT_EQ(World({.tickRate = 50}).deltaTime(), 0.02);
}

TEST_F(Motion, AngularMovementGoesAlongTheAngleAndAlwaysFalls) {
    box.angularMovement = true;
    box.angle = trig::pi / 2;
    box.gravity = 1;
    move::forward(box, 3);
    steps(world, 2);
    EXPECT_EQ(at(box), (Point{100, 50 + 6 + 3}));
}

TEST_F(Motion, HitBottomLandsAndBounces) {
    box.y = 380;
    box.gravitySpeed = 10;
    EXPECT_FALSE(box.hitBottom());
    box.y = 385;
    EXPECT_TRUE(box.hitBottom());
    EXPECT_EQ(box.y, 380);
    EXPECT_EQ(box.gravitySpeed, -6);
    EXPECT_TRUE(box.hitBottom(300));
    EXPECT_EQ(box.y, 280);
}

TEST_F(Motion, HitObjectLandsOnlyOnWhatItCrashesWith) {
    Component platform(100, 10, "grey", 200, 65);
    box.gravitySpeed = 5;
    EXPECT_FALSE(move::hitObject(box, platform));
    EXPECT_TRUE(box.physics);
    platform.x = 120;
    EXPECT_TRUE(move::hitObject(box, platform));
    EXPECT_EQ(box.y, 45);
    EXPECT_EQ(box.gravitySpeed, -3);
}

TEST_F(Motion, TurnsAndHeadings) {
    box.changeAngle = false;
    move::turnLeft(box, 1);
    move::turnRight(box, 0.25);
    EXPECT_EQ(box.angle, 0.75);
    EXPECT_TRUE(box.changeAngle);
    move::circle(box, 180);
    EXPECT_EQ(box.angle, 0.75 + trig::pi);
    EXPECT_TRUE(box.physics);

    move::pointTo(box, 100, 80);
    EXPECT_EQ(box.angle, trig::pi / 2);
    move::backward(box, 2);
    steps(world, 2);
    EXPECT_EQ(at(box), (Point{100, 46}));
    box.stopMove();
    EXPECT_EQ(box.speedY, 0);
}

TEST_F(Motion, PositionPlacesItOnTheCanvasAndStopsIt) {
    const std::vector<std::pair<Side, Point>> cases{{Side::Top, {380, 10}},
                                                    {Side::Bottom, {380, 370}},
                                                    {Side::Left, {10, 190}},
                                                    {Side::Right, {750, 190}},
                                                    {Side::Center, {380, 190}}};
    for (const auto& [side, place] : cases) {
        box.speedX = 3;
        move::position(box, side, 10);
        world.step();
        EXPECT_EQ(at(box), place);
    }
}

TEST_F(Motion, BoundsHoldItInAndZeroIsABound) {
    move::teleport(box, 900, -5);
    move::bound(box);
    EXPECT_EQ(at(box), (Point{760, 0}));
    move::setX(box, -3);
    move::setY(box, 5000);
    move::boundTo(box, {.left = 0, .top = 0});
    EXPECT_EQ(state::pos(box), "0,5000");
    move::boundTo(box, {.bottom = 12.5});
    EXPECT_EQ(state::pos(box), "0,12.5");
}

TEST_F(Motion, AccelerationIsCappedAndDecelerationStopsAtZero) {
    for (int i = 0; i < 20; ++i) move::accelerate(box, -0.7, 1, 7);
    EXPECT_EQ((Point{box.speedX, box.speedY}), (Point{-7, 20}));
    move::decelerate(box, 4, 0);
    EXPECT_EQ((Point{box.speedX, box.speedY}), (Point{-3, 20}));
    move::decelerate(box, 4, 25);
    EXPECT_EQ((Point{box.speedX, box.speedY}), (Point{0, 0}));
}

TEST_F(Motion, DistanceIsBetweenCorners) {
    EXPECT_EQ(state::distance(box, Component(500, 1, "red", 103, 54)), 5);
}

TEST_F(Motion, AProjectileMovesOnceATickAndNinetyDegreesIsUp) {
    move::project(box, 10, 90, 0.5);
    steps(world, 2);
    EXPECT_EQ(at(box), (Point{100, 50 - 9.5 - 9}));
}

TEST_F(Motion, AProjectileBouncesAndComesToRest) {
    for (const double bounce : {0.0, 0.5, 0.9}) {
        for (const double gravity : {0.1, 0.3, 2.0, 7.0}) {
            move::teleport(box, 0, 280);
            box.bounce = bounce;
            move::project(box, 12, 45, gravity, 300);
            int bounces = 0;
            steps(world, 3000, [&](double) {
                ASSERT_LE(box.y, 280);
                bounces += box.y == 280 && box.speedY < 0 && box.x > 0 ? 1 : 0;
            });
            EXPECT_EQ((Point{box.speedX, box.speedY}), Point{}) << bounce << " " << gravity;
            EXPECT_EQ(box.y, 280);
            if (gravity < 1) {
                EXPECT_EQ(bounces > 0, bounce > 0);
            }
        }
    }
}

TEST_F(Motion, AStampIsACopyThatIsNotAdded) {
    box.data<int>() = 7;
    box.setText("hi");
    Component copy = move::stamp(box);
    box.data<int>() = 8;
    EXPECT_EQ(at(copy), at(box));
    EXPECT_EQ(copy.data<int>(), 7);
    EXPECT_EQ(copy.label()->text, "hi");
    EXPECT_EQ(copy.world(), nullptr);
    move::clearStamp(copy);
    EXPECT_TRUE(copy.hidden);
}

TEST_F(Motion, ASubclassOrOneObjectCanReplaceItsMotion) {
    struct Crab : Component {
        void move() override { x += 5; }
    } crab;
    world.add(crab);
    box.speedX = 1;
    box.onMove([](Component& self) {
        self.move();
        self.y += 2;
    });
    world.step();
    EXPECT_EQ(crab.x, 5);
    EXPECT_EQ(at(box), (Point{101, 52}));
    box.onMove({});
    world.step();
    EXPECT_EQ(at(box), (Point{102, 52}));
}

TEST(Component, SettersChangeItsType) {
    Component c(1, 1, "red");
    c.setImage("a.png");
    EXPECT_EQ(c.type, Type::Image);
    EXPECT_EQ(c.color, Color::white());
    c.setText("a");
    EXPECT_EQ(c.type, Type::Text);
    EXPECT_EQ(c.label()->font.size, 20);
    c.setColor("blue");
    EXPECT_EQ(c.type, Type::Rect);
}

TEST(Component, HelpersReportAMissingDisplay) {
    const Reports reports;
    Component loose(1, 1, "red", 0, 9000);
    EXPECT_FALSE(loose.hitBottom());
    move::glideTo(loose, 100, 1, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("hitBottom()"), HasSubstr("display.add()")));
}

TEST(World, BadSizesAndRatesAreReportedAndKeptInRange) {
    const Reports reports;
    const World world({.width = -5, .height = 1 << 30, .tickRate = 0});
    EXPECT_EQ(world.width(), 1);
    EXPECT_EQ(world.height(), World::maxSide);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("width is -5"), HasSubstr("height"), HasSubstr("tick rate is 0")));
}

TEST_F(Motion, ACircleLandsByTheSizeThatItIsDrawn) {
    Component ball(60, 20, "red", 0, 500, Type::Circle);
    ball.hitBottom(150);
    EXPECT_EQ(ball.box(), (Rect{0, 90, 60, 60}));
}

TEST_F(Motion, PositionPlacesAFixedComponentOnScreen) {
    box.stayFixed = true;
    world.camera.x = 50;
    move::position(box, Side::Right);
    world.step();
    EXPECT_EQ(at(box), (Point{810, 190}));
}

TEST(Tctxt, KeepsItsStyleWhenItsWordsChangeThroughAComponent) {
    Tctxt label("a", {.font = "30px serif", .color = "red"});
    static_cast<Component&>(label).setText("b");
    EXPECT_EQ(label.text, "b");
    EXPECT_EQ(label.font.size, 30);
    EXPECT_EQ(label.color, Color("red"));
}

} // namespace
} // namespace limner
