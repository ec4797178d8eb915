#include "support/level.hpp"

namespace limner {
namespace {

struct PlatformerControl : testing::Test {
    PlatformerControl() {
        world.add(hero);
        world.add(floor);
        play(0, false, 3);
    }
    /// Gives the number of jumps.
    int play(double run, bool jump, int ticks) {
        int jumps = 0;
        steps(world, ticks, [&](double) {
            jumps += move::platformer(hero, run, jump, options) ? 1 : 0;
            peak = std::max(peak, -hero.y);
        });
        return jumps;
    }

    World world;
    Component hero{10, 10, "red"};
    Component floor = solidBox({-100, 10, 200, 10});
    move::PlatformerOptions options;
    double peak = 0;
};

TEST_F(PlatformerControl, JumpsHigherTheLongerTheButtonIsHeldAndOnlyOnce) {
    std::vector<double> peaks;
    for (const int held : {1, 8, 100}) {
        peak = 0;
        EXPECT_EQ(play(0, true, held) + play(0, false, 100), 1);
        peaks.push_back(peak);
    }
    EXPECT_NEAR(peaks[0], options.minJumpHeight, 1);
    EXPECT_THAT(peaks[1], testing::AllOf(testing::Gt(50), testing::Lt(90)));
    EXPECT_NEAR(peaks[2], options.jumpHeight, 1);
}

TEST_F(PlatformerControl, CanJumpForAMomentAfterALedge) {
    for (const auto& [late, jumps] : {std::pair{5, 1}, std::pair{6, 0}}) {
        move::teleport(hero, 80, 0);
        hero.stopMove();
        play(0, false, 2);
        while (hero.onGround()) play(1, false, 1);
        play(1, false, late);
        EXPECT_EQ(play(1, true, 1), jumps) << late;
    }
}

TEST_F(PlatformerControl, KeepsAPressFromJustBeforeLanding) {
    for (const auto& [early, jumps] : {std::pair{-20.0, 1}, std::pair{-100.0, 0}}) {
        move::teleport(hero, 0, -200);
        play(0, false, 10);
        while (hero.y < early) play(0, false, 1);
        EXPECT_EQ(play(0, true, 1) + play(0, false, 80), jumps) << early;
    }
}

TEST_F(PlatformerControl, HasAirJumpsAndLeavesASpringAlone) {
    options.airJumps = 1;
    int jumps = 0;
    for (int press = 0; press < 3; ++press) jumps += play(0, true, 5) + play(0, false, 1);
    EXPECT_EQ(jumps, 2);
    play(0, false, 100);
    play(0, true, 2);
    hero.gravitySpeed = -20;
    play(0, false, 100);
    EXPECT_GT(peak, 390);
}

TEST_F(PlatformerControl, ReachesItsSpeedsAndNoMore) {
    play(1, false, 2);
    EXPECT_THAT(hero.speedX, testing::AllOf(testing::Gt(1), testing::Lt(3)));
    play(5, false, 100);
    EXPECT_EQ((Point{hero.speedX, hero.gravitySpeed}), (Point{options.speed, options.maxFallSpeed}));
}

} // namespace
} // namespace limner
