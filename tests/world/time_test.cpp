#include "support/common.hpp"

#include <memory>
#include <stdexcept>

namespace limner {
namespace {

struct Time : testing::Test {
    Time() { world.add(box); }

    World world;
    Component box{10, 10, "red", 0, 200};
};

TEST_F(Time, AGlideEasesOutAndEndsOnTimeAndInPlace) {
    box.speedX = 9;
    box.physics = true;
    box.gravity = 1;
    move::glideTo(box, 2000, 700.1, 400.3);
    steps(world, 60);
    EXPECT_DOUBLE_EQ(box.x, 700.1 * 0.875);
    steps(world, 59);
    EXPECT_LT(box.x, 700.1);
    world.step();
    EXPECT_EQ(at(box), (Point{700.1, 400.3}));
    EXPECT_EQ((Point{box.speedX, box.speedY}), Point{});
}

TEST_F(Time, AGlideTakesTheSameTimeAtAnyTickRate) {
    for (const int rate : {30, 50, 144}) {
        World other({.tickRate = rate});
        other.add(box);
        move::glideX(box, 1000, rate);
        steps(other, rate - 1);
        EXPECT_NE(box.x, rate);
        other.step();
        EXPECT_EQ(box.x, rate);
    }
}

TEST_F(Time, TheLaterGlideWinsOnItsAxis) {
    move::glideTo(box, 1000, 500, 0);
    steps(world, 10);
    move::glideX(box, 100, -20);
    steps(world, 100);
    EXPECT_EQ(at(box), (Point{-20, 0}));
}

TEST_F(Time, AGlideAndAThrowReplaceEachOther) {
    move::project(box, 10, 45, 0.5);
    move::glideTo(box, 100, 5, 6);
    steps(world, 30);
    EXPECT_EQ(at(box), (Point{5, 6}));
    move::glideY(box, 1000, 0);
    move::project(box, 0, 0, 1);
    world.step();
    EXPECT_EQ(box.y, 7);
}

TEST_F(Time, TweensChainThroughOnDone) {
    world.tween(box, &Component::alpha, 100, 0,
                {.ease = Ease::Linear, .onDone = [&](Component& c) { world.tween(c, &Component::width, 0, 99); }});
    steps(world, 3);
    EXPECT_EQ(box.alpha, 0.5);
    steps(world, 3);
    EXPECT_EQ(box.alpha, 0);
    EXPECT_EQ(box.width, 10);
    world.step();
    EXPECT_EQ(box.width, 99);
}

TEST(Ease, EveryCurveRunsFromZeroToOne) {
    for (const Ease curve : {Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::OutBack}) {
        EXPECT_EQ(ease(curve, 0), 0);
        EXPECT_EQ(ease(curve, 1), 1);
    }
    EXPECT_EQ(ease(Ease::In, 0.5), 0.125);
    EXPECT_EQ(ease(Ease::InOut, 0.75), 0.9375);
    EXPECT_NEAR(ease(Ease::OutBack, 0.58), 1.1, 0.01);
}

TEST_F(Time, TimersFireOnTheirTickInTheOrderSet) {
    std::vector<std::string> log;
    const auto note = [&](const char* name) {
        return [&, name] { log.push_back(name + std::to_string(world.frameNo() + 1)); };
    };
    world.after(50, note("b"));
    world.every(25, note("e"));
    world.after(0, [&] { world.after(0, note("a")); });
    steps(world, 6);
    EXPECT_THAT(log, ElementsAre("e2", "a2", "b3", "e3", "e5", "e6"));
}

TEST_F(Time, ARepeatingTimerDoesNotDrift) {
    int count = 0;
    world.every(70, [&] { ++count; });
    steps(world, 60 * 70);
    EXPECT_EQ(count, 1000);
}

TEST_F(Time, ATimerCanCancelItselfOrAnother) {
    int count = 0;
    TimerId self{};
    TimerId other{};
    self = world.every(1, [&] {
        if (++count < 3) return;
        world.cancel(self);
        world.cancel(other);
    });
    other = world.after(50, [&] { count = -100; });
    steps(world, 10);
    world.cancel(self);
    world.cancel(TimerId::None);
    EXPECT_EQ(count, 3);
}

TEST_F(Time, TimersAndTweensEndWithTheirComponent) {
    int calls = 0;
    world.every(box, 10, [&](Component&) { ++calls; });
    world.tween(box, &Component::x, 100, 60, {.ease = Ease::Linear, .onDone = [&](Component&) { calls = -1; }});
    steps(world, 2);
    box.destroy();
    steps(world, 20);
    EXPECT_EQ(calls, 2);
    EXPECT_DOUBLE_EQ(box.x, 20);
}

TEST_F(Time, InvalidDurationsAreHarmless) {
    const Reports reports;
    int calls = 0;
    world.after(infinity, [&] { calls += 100; });
    world.after(-5, [&] { ++calls; });
    move::glideX(box, notANumber, 8);
    steps(world, 2);
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(box.x, 8);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("NaN")));
}

TEST_F(Time, ACapturedObjectsDestructorMayStartTimersAndTweens) {
    int respawned = 0;
    const auto respawner = [&] {
        return std::shared_ptr<void>(nullptr, [&](void*) {
            for (int i = 0; i < 50; ++i) {
                world.after(0, [&] { ++respawned; });
                world.tween(box, &Component::width, 500, i);
            }
        });
    };
    world.after(0, [held = respawner()] {});
    world.cancel(world.after(5000, [held = respawner()] {}));
    world.tween(box, &Component::x, 5000, 1, {.onDone = [held = respawner()](Component&) {}});
    world.cancelTweens(box);
    steps(world, 3);
    EXPECT_EQ(respawned, 150);

    auto ending = std::make_unique<World>();
    World& dying = *ending;
    dying.after(5000, [held = std::shared_ptr<void>(nullptr, [&](void*) { dying.after(1, [] {}); })] {});
    ending.reset();
}

TEST_F(Time, ARepeatingTimerOutlivesAnException) {
    int calls = 0;
    world.every(1, [&] {
        if (++calls == 1) throw std::runtime_error("once");
    });
    EXPECT_THROW(world.step(), std::runtime_error);
    steps(world, 9);
    EXPECT_EQ(calls, 10);
}

TEST_F(Time, APooledComponentTakesTimersAndTweensBeforeItIsAddedAgain) {
    box.destroy();
    world.after(box, 100, &Component::destroy);
    world.tween(box, &Component::alpha, 50, 0);
    const Ref<> ref = box;
    EXPECT_FALSE(ref);
    world.add(box);
    EXPECT_TRUE(ref);
    steps(world, 6);
    EXPECT_EQ(box.alpha, 0);
    EXPECT_TRUE(box.destroyed());
}

TEST_F(Time, TimersAndTweensKnowASubclassUntilItIsSlicedAway) {
    struct Lamp : Component {
        double glow = 0;
    } lamp;
    int flashes = 0;
    world.every(lamp, 1, [&](Lamp& self) { flashes += self.glow >= 0 ? 1 : 0; });
    world.tween(lamp, &Lamp::glow, 100, 6, {.ease = Ease::Linear});
    steps(world, 3);
    EXPECT_EQ(lamp.glow, 3);
    const auto plain = std::make_unique<Component>(std::move(lamp));
    steps(world, 3);
    EXPECT_EQ(flashes, 3);
}

TEST_F(Time, CancelTweensAndPositionStopGlidesAndThrows) {
    move::glideX(box, 1000, 400);
    world.tween(box, &Component::alpha, 1000, 0);
    world.cancelTweens(box);
    steps(world, 5);
    EXPECT_EQ(box.x, 0);
    EXPECT_EQ(box.alpha, 1);
    move::project(box, 5, 45, 1);
    move::position(box, Side::Top);
    steps(world, 5);
    EXPECT_EQ(at(box), (Point{235, 0}));
}

} // namespace
} // namespace limner
