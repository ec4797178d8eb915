#include "support/long_scene.hpp"
#include "support/pictures.hpp"
#include "viewport.hpp"

#include <chrono>
#include <csignal>
#include <ctime>

namespace limner {
namespace {

const DisplayOptions tiny{.width = 80, .height = 40, .seed = 9};

TEST(Loop, StateIsIdenticalAtThirtySixtyAndOneHundredFortyFourFramesASecond) {
    std::vector<std::uint64_t> hashes;
    for (const int rate : {30, 60, 144}) {
        Offscreen display(Renderer::Cpu, tiny);
        LongScene scene(display);
        for (int frame = 0; frame < 10 * rate; ++frame) display.frame(1.0 / rate, [&](double) { scene.update(); });
        EXPECT_EQ(display.frameNo(), 600);
        hashes.push_back(display.stateHash());
    }
    EXPECT_THAT(hashes, testing::Each(hashes[0]));
}

TEST(Loop, SmoothFollowSettlesInTheSameTimeAtAnyFrameRate) {
    for (const int rate : {30, 60, 144}) {
        Offscreen display(Renderer::Cpu, tiny);
        Component target(1, 1, "red", 540, 20);
        display.add(target);
        int frames = 0;
        for (; display.camera.x < 499; ++frames)
            display.frame(1.0 / rate, [&](double) { display.camera.follow(target, true); });
        EXPECT_NEAR(1.0 * frames / rate, 59.0 / 60, 1.01 / 60) << rate; // 500 * 0.9^59 is just under 1
    }
}

TEST(Loop, AMinuteAwayInMidJumpEndsInANormalLanding) {
    const auto landing = [](double pause) {
        Offscreen display(Renderer::Cpu, {.width = 80, .height = 400});
        Component hero(10, 10, "red", 0, 390);
        hero.physics = true;
        hero.gravity = 0.5;
        hero.gravitySpeed = -11;
        hero.speedX = 1;
        display.add(hero);
        Point landed;
        const auto update = [&](double) {
            if (hero.hitBottom() && landed == Point{}) landed = {hero.x, hero.gravitySpeed};
        };
        display.frame(0.1, update);
        display.frame(pause, update);
        EXPECT_LE(display.frameNo(), 6 + 12);
        while (landed == Point{}) display.frame(1.0 / 60, update);
        return landed;
    };
    EXPECT_EQ(landing(60), landing(0));
}

TEST(Loop, AShortPressIsOnePressWhetherAFrameRunsNoTickOneOrThree) {
    for (const int ticks : {0, 1, 3}) {
        Offscreen display(Renderer::Cpu, tiny);
        int pressed = 0;
        int held = 0;
        const auto update = [&](double) {
            pressed += display.keys.pressed(Key::Space) ? 1 : 0;
            held += display.keys[Key::Space] ? 1 : 0;
        };
        display.post(event::KeyChange{Key::Space, true});
        display.post(event::KeyChange{Key::Space, false});
        display.frame(ticks / 60.0, update);
        EXPECT_EQ(display.frameNo(), ticks);
        display.frame(0.1, update);
        EXPECT_EQ(pressed, 1);
        EXPECT_EQ(held, 1);
    }
}

TEST(Loop, OddFrameTimesRunNoTicks) {
    Offscreen display(Renderer::Cpu, tiny);
    for (const double seconds : {-1.0, notANumber, 0.0}) EXPECT_TRUE(display.frame(seconds));
    EXPECT_EQ(display.frameNo(), 0);
}

TEST(Loop, RunKeepsToRealTimeAsleepUntilStopped) {
    Offscreen display(Renderer::Cpu, tiny);
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    EXPECT_EQ(display.run([&](double) {
        if (display.frameNo() == 74) display.stop();
    }),
              0);
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    EXPECT_EQ(display.frameNo(), 75);
    // Neither bound tightens on a slow or busy machine.
    EXPECT_GT(seconds, 73.0 / 60);
    EXPECT_LT(static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC, seconds / 2);
    EXPECT_THAT(display.fps(), testing::AllOf(testing::Gt(0), testing::Lt(63)));
}

TEST(Viewport, MapsThePointerAtPixelRatioTwoWithTheCanvasAtHalfSize) {
    // An 800x400 canvas in a window of 400x300 units, each two pixels.
    const Viewport viewport = Viewport::fit(800, 400, {0, 0, 800, 600}, false);
    World world({.width = 800, .height = 400});
    world.camera.x = 50;
    world.camera.setZoom(2);
    world.post(event::MouseMove{viewport.toCanvas(Point{100, 100} * 2)});
    world.step();
    EXPECT_EQ((Point{world.mouse.x, world.mouse.y}), (Point{150, 50}));
}

TEST(Viewport, HasNoRowThatTheCanvasDoesNotCover) {
    EXPECT_EQ(Viewport::fit(800, 450, {0, 0, 1000, 640}, false).pixels, (PixelRect{0, 39, 1000, 562}));
    for (int side = 1; side < 2000; ++side) EXPECT_EQ(Viewport::fit(49, 1, {0, 0, side, 99}, false).pixels.width, side);
}

TEST(Viewport, PixelArtShrinksSmoothlyOnlyWhenTheWindowIsTooSmall) {
    EXPECT_EQ(Viewport::fit(100, 50, {0, 0, 399, 399}, true).pixels, (PixelRect{49, 124, 300, 150}));
    EXPECT_EQ(Viewport::fit(100, 50, {0, 0, 60, 399}, true).scale, 0.6);
    EXPECT_EQ(Viewport::fit(1000, 1, {0, 0, 1, 1}, true).pixels, (PixelRect{0, 0, 1, 1}));
}

TEST(Loop, OneInterruptStopsTheGameAndASecondEndsOneThatIsStuck) {
    const auto play = [](int interrupts) {
        Offscreen display(Renderer::Cpu, tiny);
        return display.run([&](double) {
            while (interrupts-- > 0) std::raise(SIGTERM);
        });
    };
    EXPECT_EXIT(play(2), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(play(1), 0);
}

} // namespace
} // namespace limner
