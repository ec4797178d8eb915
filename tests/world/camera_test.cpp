#include "support/common.hpp"

namespace limner {
namespace {

struct CameraTest : testing::Test {
    CameraTest() {
        camera.worldWidth = 3000;
        world.add(hero);
    }
    Point corner() const { return {camera.x, camera.y}; }

    World world{{.width = 800, .height = 400}};
    Camera& camera = world.camera;
    Component hero{36, 48, "cyan", 1000, 500};
};

TEST_F(CameraTest, CentresOnTheTargetsCornerAtOnce) {
    camera.follow(hero);
    EXPECT_EQ(corner(), (Point{600, 300}));
}

TEST_F(CameraTest, DoesNotLagAMovingTarget) {
    hero.speedX = 7;
    steps(world, 3, [&](double) { camera.follow(hero); });
    EXPECT_EQ(camera.toScreen(at(hero)), (Point{400, 200}));
}

TEST_F(CameraTest, SmoothlyClosesATenthOfTheGapInATick) {
    steps(world, 2, [&](double) { camera.follow(hero, true); });
    EXPECT_DOUBLE_EQ(camera.x, 600 * 0.19);
    world.step();
    EXPECT_DOUBLE_EQ(camera.x, 600 * 0.19);
}

TEST_F(CameraTest, StaysInsideTheWorldAtAnyZoom) {
    move::teleport(hero, 2990, 10);
    world.step([&](double) { camera.follow(hero); });
    EXPECT_EQ(corner(), (Point{2200, 0}));
    steps(world, 2, [&](double) {
        camera.follow(hero);
        camera.setZoom(2); // after follow(), and in every tick, as Limn's guide has it
    });
    EXPECT_EQ(camera.view(), (Rect{2600, 0, 400, 200}));
    camera.setZoom(0.1);
    camera.clamp();
    EXPECT_EQ(corner(), Point{});
}

TEST_F(CameraTest, KeepsWhatTheGameWritesAfterFollow) {
    hero.speedX = 5;
    world.step([&](double) {
        camera.follow(hero);
        camera.y = 7;
    });
    EXPECT_EQ(corner(), (Point{605, 7}));
}

TEST_F(CameraTest, ShakesForATwentyFourthOfASecondWithoutFightingFollow) {
    std::vector<double> shown;
    for (int tick = 0; tick < 5; ++tick) {
        world.step([&](double) {
            camera.follow(hero);
            if (tick == 1) camera.shake(10, 8);
        });
        EXPECT_EQ(corner(), (Point{600, 300}));
        shown.push_back(camera.toScreen(at(hero)).x);
    }
    EXPECT_THAT(shown, ElementsAre(400, 390, 390, 390, 400));
}

TEST_F(CameraTest, ShakeRotationTurnsAboutTheCentre) {
    world.step([&](double) { camera.shakeRotation(trig::pi / 2); });
    EXPECT_EQ(camera.toScreen({410, 200}), (Point{400, 210}));
    steps(world, 3);
    EXPECT_EQ(camera.toScreen({410, 200}), (Point{410, 200}));
}

TEST_F(CameraTest, FixedUsesWhereTheCameraEndsTheTick) {
    Component hud(10, 10, "red", 14, 28);
    world.add(hud);
    hero.speedX = 9;
    steps(world, 4, [&](double) {
        hud.fixed();
        camera.follow(hero, true);
    });
    EXPECT_EQ(at(hud), (corner() + Point{14, 28}));
}

TEST_F(CameraTest, OutlivesItsTargetAndBadNumbers) {
    const Reports reports;
    world.step([&](double) {
        const Component fleeting(1, 1, "red", 900, 300);
        camera.follow(fleeting);
    });
    EXPECT_EQ(corner(), (Point{500, 100}));
    hero.x = hero.y = notANumber;
    for (const double zoom : {0.0, -1.0, notANumber, infinity}) camera.setZoom(zoom);
    world.step([&](double) { camera.follow(hero, true); });
    EXPECT_EQ(camera.view(), (Rect{500, 100, 800, 400}));
    EXPECT_EQ(reports.all.size(), 4);
}

} // namespace
} // namespace limner
