#include "support/common.hpp"

#include <set>

namespace limner {
namespace {

struct Particles : testing::Test {
    World world;
    ParticleSystem system{world};
};

TEST_F(Particles, FollowLimnsFormulaOnceATick) {
    system.emit(100, 50,
                {.speedX = 3,
                 .speedY = -4,
                 .gravity = 0.5,
                 .friction = 0.9,
                 .alphaFade = 0.01,
                 .scaleFade = 0.02,
                 .rotationSpeed = 0.1});
    Point at{100, 50};
    Point speed{3, -4};
    for (int tick = 1; tick <= 20; ++tick) {
        world.step([&](double) {
            if (tick % 2 == 0) system.update();
        });
        speed = (speed + Point{0, 0.5}) * 0.9;
        at = at + speed;
        const Particle p = system.particles().at(0);
        EXPECT_LT(trig::length(Point{p.x, p.y} - at), 1e-4);
        EXPECT_NEAR(p.alpha, 1 - 0.01 * tick, 1e-6);
        EXPECT_NEAR(p.scale, 1 - 0.02 * tick, 1e-6);
        EXPECT_NEAR(p.angle, 0.1 * tick, 1e-6);
    }
}

TEST_F(Particles, EndWhenLifeAlphaOrScaleReachesZeroEvenOutOfView) {
    const auto ticksLived = [&](const ParticleOptions& options) {
        system.emit(-1e6, 0, options);
        int ticks = 0;
        for (; system.count() > 0; ++ticks) world.step();
        return ticks;
    };
    EXPECT_EQ(ticksLived({}), 50);
    EXPECT_EQ(ticksLived({.alphaFade = 0}), 60);
    EXPECT_EQ(ticksLived({.life = 7}), 7);
    EXPECT_EQ(ticksLived({.scaleFade = 0.25}), 4);
    EXPECT_EQ(ticksLived({.life = 0}), 0);
    EXPECT_EQ(ticksLived({.alpha = notANumber}), 0);
}

TEST_F(Particles, KeepTheirOrderAndTheirOwnMotionAsOthersDie) {
    for (int i = 0; i < 103; ++i) system.emit(i, 0, {.life = 1 + i % 10 * 2, .speedY = 1.0 * i, .friction = 1});
    for (int tick = 1; tick < 20; ++tick) {
        world.step();
        std::vector<Point> expected, found;
        for (int i = 0; i < 103; ++i)
            if (1 + i % 10 * 2 > tick) expected.push_back({1.0 * i, 1.0 * i * tick});
        for (const Particle& p : system.particles()) found.push_back({p.x, p.y});
        EXPECT_EQ(found, expected);
        EXPECT_EQ(system.count(), expected.size());
    }
}

TEST_F(Particles, ABurstSpreadsEvenlyAndTakesNoneOfTheGamesRandomNumbers) {
    const std::uint64_t before = world.random.state();
    system.burst(0, 0, 1000,
                 {.speedX = 10, .alphaFade = 0, .randomSpeed = 4, .randomLife = true, .colors = {"red", "blue"}});
    Point speeds{infinity, -infinity};
    std::set<int> lives, reds;
    for (const Particle& p : system.particles()) {
        speeds = {std::min(speeds.x, p.speedX), std::max(speeds.y, p.speedX)};
        lives.insert(p.life);
        reds.insert(p.color.r);
    }
    EXPECT_NEAR(speeds.x, 8, 0.05);
    EXPECT_NEAR(speeds.y, 12, 0.05);
    EXPECT_EQ(*lives.begin(), 30);
    EXPECT_EQ(*lives.rbegin(), 90);
    EXPECT_THAT(reds, ElementsAre(0, 255));
    EXPECT_EQ(world.random.state(), before);
}

TEST(Emitters, KeepTheirRateAtAnyTickRateAndStop) {
    for (const int tickRate : {30, 60, 144}) {
        World world({.tickRate = tickRate});
        ParticleSystem system(world);
        Emitter& emitter = system.createEmitter(
            50, 50, {.life = 1000, .friction = 1, .alphaFade = 0, .rate = 70, .randomSpread = true, .speed = 3});
        steps(world, tickRate);
        emitter.stop();
        steps(world, 10);
        EXPECT_EQ(system.count(), 70);
        for (const Particle& p : system.particles()) EXPECT_NEAR(trig::length({p.speedX, p.speedY}), 3, 1e-5);
    }
}

TEST_F(Particles, ClearingStopsAnEmitterAndRemovingEndsIt) {
    Emitter& emitter = system.createEmitter(0, 0, {.rate = 60});
    world.step();
    system.clear();
    world.step();
    EXPECT_EQ(system.count(), 0);
    emitter.start();
    world.step();
    system.remove(emitter);
    world.step();
    EXPECT_EQ(system.count(), 1);
}

TEST(Emitters, WaitWhileTheirSceneIsNotCurrentAndOutliveTheirWorld) {
    auto world = std::make_unique<World>();
    ParticleSystem system(*world, 1);
    system.createEmitter(0, 0, {.rate = 60});
    steps(*world, 5);
    EXPECT_EQ(system.count(), 0);
    world->scene = 1;
    steps(*world, 5);
    world.reset();
    system.update();
    EXPECT_EQ(system.count(), 5);
}

TEST(Presets, EmitLimnsCountsThroughAnOverrideAndFallOrRise) {
    struct Counting : ParticleSystem {
        using ParticleSystem::ParticleSystem;
        void emit(double x, double y, const ParticleOptions& options) override {
            ++emitted;
            ParticleSystem::emit(x, y, options);
        }
        int emitted = 0;
    };
    const auto check = [](int count, int drift, void (*preset)(ParticleSystem&)) {
        World world;
        Counting system(world);
        preset(system);
        EXPECT_EQ(system.emitted, count);
        steps(world, 19);
        double speed = 0;
        for (const Particle& p : system.particles()) speed += p.speedY;
        EXPECT_TRUE(system.count() > 0 && speed * drift >= 0) << count;
        steps(world, 100);
        EXPECT_EQ(system.count(), 0);
    };
    check(30, 1, [](ParticleSystem& s) { move::particles::explosion(s, 0, 0); });
    check(1, -1, [](ParticleSystem& s) { move::particles::smoke(s, 0, 0); });
    check(5, 0, [](ParticleSystem& s) { move::particles::sparkle(s, 0, 0); });
    check(1, 1, [](ParticleSystem& s) { move::particles::rain(s, 0, 0); });
    check(15, 1, [](ParticleSystem& s) { move::particles::blood(s, 0, 0); });
    check(20, -1, [](ParticleSystem& s) { move::particles::magic(s, 0, 0); });
}

} // namespace
} // namespace limner
