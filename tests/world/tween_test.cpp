#include "support/common.hpp"

namespace limner {
namespace {

struct Tweening : testing::Test {
    Tweening() { world.add(box); }

    /// The box's x after each of so many ticks.
    std::vector<double> path(int ticks) {
        std::vector<double> all;
        for (; ticks > 0; --ticks) {
            world.step();
            all.push_back(box.x);
        }
        return all;
    }

    World world{{.tickRate = 100}};
    Component box{10, 10, "black"};
};

TEST(Easing, EveryCurveRunsFromZeroToOneWithNoJump) {
    for (int n = 0; n <= static_cast<int>(Ease::InOutBounce); ++n) {
        const auto curve = static_cast<Ease>(n);
        EXPECT_NEAR(ease(curve, 0), 0, 1e-12) << n;
        EXPECT_NEAR(ease(curve, 1), 1, 1e-12) << n;
        for (int i = 0; i < 1000; ++i) ASSERT_NEAR(ease(curve, i / 1000.0), ease(curve, (i + 1) / 1000.0), 0.02) << n;
    }
    EXPECT_NEAR(ease(Ease::InSine, 1 / 1.5), 0.5, 1e-12);
    EXPECT_NEAR(ease(Ease::InExpo, 0.9), 511 / 1023.0, 1e-9);
    EXPECT_NEAR(ease(Ease::OutBounce, 1 / 2.75), 1, 1e-12);
    EXPECT_GT(ease(Ease::OutElastic, 0.15), 1.3);
}

TEST_F(Tweening, ADelayedTweenStartsFromTheValueThatItFinds) {
    world.tween(box, &Component::x, 20, 10, {.ease = Ease::Linear, .delay = 20});
    box.x = 6;
    EXPECT_THAT(path(5), ElementsAre(6, 6, 8, 10, 10));
}

TEST_F(Tweening, RepeatsAndYoyosAndThenCallsOnDoneOnce) {
    int done = 0;
    world.tween(box, &Component::x, 20, 2, {Ease::Linear, [&](Component&) { ++done; }, 0, 1, true});
    EXPECT_THAT(path(9), ElementsAre(1, 2, 1, 0, 1, 2, 1, 0, 0));
    EXPECT_EQ(done, 1);
    const TimerId endless = world.tween(box, &Component::x, 20, 2, {.ease = Ease::Linear, .repeat = -1});
    EXPECT_THAT(path(5), ElementsAre(1, 2, 1, 2, 1));
    world.cancel(endless);
    EXPECT_THAT(path(2), ElementsAre(1, 1));
}

TEST_F(Tweening, RepeatsOfAnOddLengthDoNotDrift) {
    int ticks = 0;
    const TimerId tween = world.tween(box, &Component::x, 25, 1, {.repeat = 99});
    while (world.whenDone(tween, {})) world.step([&](double) { ++ticks; });
    EXPECT_EQ(ticks, 250);
}

TEST_F(Tweening, ASequenceOnOneFieldPlaysInTurnWithNoGap) {
    const TimerId out = world.tween(box, &Component::x, 20, 4, {.ease = Ease::Linear});
    const TimerId back = world.tween(box, &Component::x, 20, -2, {.ease = Ease::Linear, .after = out});
    double whenDone = 0;
    EXPECT_TRUE(world.whenDone(back, [&] { whenDone = box.x; }));
    EXPECT_THAT(path(5), ElementsAre(2, 4, 1, -2, -2));
    EXPECT_EQ(whenDone, -2);
    EXPECT_FALSE(world.whenDone(back, {}));
}

TEST_F(Tweening, CancellingOrReplacingATweenEndsThoseThatFollowIt) {
    for (const bool replaces : {false, true}) {
        const TimerId first = world.tween(box, &Component::x, 20, 4);
        const TimerId second = world.tween(box, &Component::y, 20, 4, {.after = first});
        const TimerId third = world.tween(box, &Component::angle, 20, 4, {.after = second});
        world.whenDone(third, [] { ADD_FAILURE(); });
        replaces ? void(world.tween(box, &Component::x, 20, 0)) : world.cancel(first);
        steps(world, 10);
        EXPECT_EQ(box.y + box.angle, 0);
        EXPECT_FALSE(world.whenDone(third, {}));
    }
}

TEST_F(Tweening, AColourAndAnyValueCanBeTweened) {
    double value = 0;
    world.tween(box, &Component::color, 20, Color(200, 100, 0), {.ease = Ease::Linear});
    world.tweenValue(10, 20, 20, [&](double now) { value = now; }, {.ease = Ease::Linear});
    world.step();
    EXPECT_EQ(box.color, Color(100, 50, 0));
    EXPECT_EQ(value, 15);
    EXPECT_EQ(Color::transparent().mix("red", 0.5), Color(255, 0, 0, 128)) << "no dark fringe";
}

TEST_F(Tweening, AValuesFunctionMayStartAndCancelTweens) {
    int calls = 0;
    TimerId own{};
    own = world.tweenValue(0, 1, 1000, [&](double) {
        for (int i = 0; i < 100; ++i) world.tweenValue(0, 1, 10, {});
        if (++calls == 3) world.cancel(own);
    });
    steps(world, 10);
    EXPECT_EQ(calls, 3);
}

} // namespace
} // namespace limner
