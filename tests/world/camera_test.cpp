#include "support/common.hpp"

#include <array>
#include <cmath>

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

TEST_F(CameraTest, ZoomsAboutTheCentreOrAPointWhichHoldsStillBetweenTicks) {
    camera.centerOn({1000, 500});
    camera.zoomTo(2);
    EXPECT_EQ(camera.view(), (Rect{800, 400, 400, 200}));
    world.step();
    world.step([&](double) { camera.zoomTo(2.25, Point{850, 450}); });
    for (const double progress : {0.0, 0.4, 1.0}) {
        EXPECT_NEAR(camera.transform(progress)({850, 450}).x, 100, 1e-9);
        EXPECT_NEAR(camera.transform(progress)({850, 450}).y, 100, 1e-9);
    }
    EXPECT_DOUBLE_EQ(camera.transform(0).xAxis.x, 2);
}

TEST_F(CameraTest, ZoomingAfterFollowDoesNotLagTheTarget) {
    hero.speedX = 7;
    steps(world, 3, [&](double) {
        camera.follow(hero);
        camera.zoomTo(camera.zoom() * 2);
    });
    EXPECT_EQ(camera.toScreen(at(hero)), (Point{400, 200}));
}

TEST_F(CameraTest, HoldsStillWhileTheTargetIsInTheDeadZone) {
    const Update follow = [&](double) { camera.follow(hero); };
    world.step(follow);
    camera.deadZone = {100, 60};
    hero.speedX = 0.1;
    steps(world, 5, follow);
    EXPECT_EQ(camera.transform(0).origin, (Point{-600, -300})) << "not even between ticks";
    hero.speedX = 10;
    hero.speedY = -10;
    steps(world, 10, follow);
    EXPECT_NEAR(camera.toScreen(at(hero)).x, 450, 1e-9);
    EXPECT_NEAR(camera.toScreen(at(hero)).y, 170, 1e-9);

    const Point pushed = corner();
    hero.speedX = -10;
    hero.speedY = 0;
    steps(world, 9, follow);
    EXPECT_EQ(corner(), pushed);
}

TEST_F(CameraTest, LooksAheadOfTheTargetsMotionAndStaysWhenItStops) {
    camera.lookAhead = {80, 0};
    double last = 400;
    const auto walk = [&](double speed, int ticks) {
        hero.speedX = speed;
        for (int i = 0; i < ticks; ++i) {
            const Point from = at(hero);
            world.step([&](double) { camera.follow(hero); });
            EXPECT_NEAR(camera.transform(0)(from).x, last, 1e-3) << "each tick starts where the last one ended";
            last = camera.toScreen(at(hero)).x;
        }
        return last;
    };
    walk(0, 1);
    EXPECT_DOUBLE_EQ(walk(4, 1), 396);
    EXPECT_NEAR(walk(4, 200), 320, 0.01);
    EXPECT_NEAR(walk(0, 20), 320, 0.01);
    EXPECT_NEAR(walk(-4, 200), 480, 0.01);
}

TEST_F(CameraTest, FramesComponentsWhereTheyEndTheTickWithinItsZoomLimits) {
    Component rival(36, 48, "red", 2434, 520);
    world.add(rival);
    rival.speedX = 30;
    world.step([&](double) { camera.frame({hero, rival}, {.margin = 50}); });
    EXPECT_EQ(camera.view(), (Rect{950, 134, 1600, 800}));

    camera.frame({hero, rival}, {.minZoom = 0.8});
    EXPECT_EQ(camera.zoom(), 0.8);
    EXPECT_EQ(camera.view().center(), (Point{1750, 534}));
    rival.destroy();
    camera.frame({hero, rival}, {.maxZoom = 2});
    EXPECT_EQ(camera.view(), (Rect{818, 424, 400, 200}));
}

TEST_F(CameraTest, FramesAGroupSmoothlyAndStaysWhenItIsEmpty) {
    Group<> players(world);
    players.spawn(0, 0, "red", 1000, 500);
    players.spawn(0, 0, "red", 2600, 500);
    const Update frame = [&](double) { camera.frame(players, {.margin = 0, .smooth = true}); };
    world.step(frame);
    EXPECT_DOUBLE_EQ(camera.view().width, 880);
    EXPECT_DOUBLE_EQ(camera.view().center().x, 540);
    steps(world, 200, frame);
    EXPECT_NEAR(camera.x, 1000, 1e-3);
    EXPECT_NEAR(camera.zoom(), 0.5, 1e-6);

    const Rect before = camera.view();
    players.clear();
    world.step(frame);
    EXPECT_EQ(camera.view(), before);
}

TEST_F(CameraTest, AShakeDiesAwayWithoutJumpsOrTheWorldsRandomNumbers) {
    World calm{{.width = 800, .height = 400}};
    camera.shakeFor(500, 20);
    std::array<double, 3> largest{}; // in each third
    Point last;
    for (int tick = 0; tick < 30; ++tick) {
        world.step([&](double) { camera.shakeFor(500, 0.01); });
        EXPECT_EQ(camera.transform(0).origin, last);
        last = camera.transform(1).origin;
        largest.at(tick / 10) = std::max({largest.at(tick / 10), std::abs(last.x), std::abs(last.y)});
    }
    EXPECT_THAT(largest[0], testing::AllOf(testing::Gt(8), testing::Le(20)));
    EXPECT_THAT(largest[2], testing::AllOf(testing::Gt(0.1), testing::Le(20.0 / 9)));
    steps(world, 32);
    EXPECT_EQ(camera.transform(0).origin, Point{});
    EXPECT_EQ(corner(), Point{});
    EXPECT_EQ(world.random.state(), calm.random.state());
}

TEST_F(CameraTest, AShakeMayTurnAboutTheViewportsCentre) {
    camera.viewport = Rect{400, 0, 400, 400};
    camera.shakeFor(500, 0, 0.2);
    world.step();
    EXPECT_NE(camera.transform().xAxis.y, 0);
    EXPECT_NEAR(camera.toScreen({200, 200}).x, 600, 1e-9);
    EXPECT_NEAR(camera.toScreen({200, 200}).y, 200, 1e-9);
}

TEST_F(CameraTest, FadesOutCallsItsHandlerOnceAndFadesBackIn) {
    std::vector<std::uint64_t> calls;
    camera.fade("navy", 100, [&] {
        calls.push_back(world.frameNo());
        camera.fadeIn(100);
    });
    std::vector<int> alphas;
    Color midway;
    for (int tick = 0; tick < 14; ++tick) {
        world.step();
        alphas.push_back(camera.fadeColor().a);
        if (tick == 8) midway = camera.fadeColor(0.5);
    }
    EXPECT_THAT(calls, ElementsAre(6));
    EXPECT_EQ(midway, Color(0, 0, 128, 149));
    const auto near = [](int alpha) { return testing::AllOf(testing::Ge(alpha), testing::Le(alpha + 1)); };
    EXPECT_THAT(alphas, ElementsAre(near(42), 85, near(127), 170, near(212), 255, near(212), 170, near(127), 85,
                                    near(42), 0, 0, 0));
}

TEST_F(CameraTest, AFadeStaysAndAReplacedOneCallsNothing) {
    camera.fade("red", 100, [] { ADD_FAILURE(); });
    steps(world, 3);
    camera.fade("blue", 100);
    EXPECT_EQ(camera.fadeColor(), Color(255, 0, 0, 128)) << "it starts from what is shown";
    steps(world, 60);
    EXPECT_EQ(camera.fadeColor(0), Color("blue"));
}

TEST_F(CameraTest, FadingInAClearViewStartsFromBlack) {
    camera.fadeIn();
    EXPECT_EQ(camera.fadeColor(), Color("black"));
}

TEST_F(CameraTest, AFlashDiesAwayBeneathAFade) {
    world.step([&](double) { camera.flash("white", 50); });
    EXPECT_EQ(camera.fadeColor(0), Color::white());
    EXPECT_EQ(camera.fadeColor(1), Color(255, 255, 255, 170));
    steps(world, 3);
    EXPECT_EQ(camera.fadeColor(0).a, 0);

    camera.fade(Color(0, 0, 0, 204), 0);
    camera.flash();
    EXPECT_EQ(camera.fadeColor(), Color(51, 51, 51));
}

} // namespace
} // namespace limner
