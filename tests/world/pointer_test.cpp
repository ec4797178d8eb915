#include "support/common.hpp"

namespace limner {
namespace {

struct Pointing : testing::Test {
    void watch(Component& c, const std::string& name) {
        world.add(c);
        c.onPress([this, name](Component&, const Pointer&) { log.push_back("press " + name); });
        c.onRelease(
            [this, name](Component&, const Pointer& p) { log.push_back((p.inside ? "click " : "drop ") + name); });
    }
    void touch(int finger, Point at, bool down) {
        world.post(event::TouchChange{finger, at, down});
        world.step();
    }
    void tap(Point at) {
        touch(0, at, true);
        touch(0, at, false);
    }

    World world;
    Component low{50, 50, "red", 0, 0};
    Component high{50, 50, "red", 25, 0};
    std::vector<std::string> log;
};

TEST_F(Pointing, TheTopmostShownComponentTakesAPress) {
    watch(low, "low");
    watch(high, "high");
    tap({30, 10});
    low.layer = 1;
    tap({30, 10});
    low.hidden = true;
    tap({30, 10});
    tap({10, 10});
    EXPECT_THAT(log, ElementsAre("press high", "click high", "press low", "click low", "press high", "click high"));
}

TEST_F(Pointing, APressThatEndsInAPauseIsReleasedWithoutAClick) {
    watch(low, "low");
    touch(0, {10, 10}, true);
    world.time.paused = true;
    touch(0, {10, 10}, false);
    world.time.paused = false;
    world.step();
    EXPECT_THAT(log, ElementsAre("press low", "drop low"));
}

TEST_F(Pointing, EachFingerDragsItsOwnComponentInTheWorldsPixels) {
    world.camera.setZoom(2);
    for (Component* c : {&low, &high}) {
        watch(*c, c == &low ? "low" : "high");
        c->onDrag([](Component& self, const Pointer& p) { self.y += p.dy; });
    }
    touch(1, {10, 10}, true);
    touch(2, {140, 10}, true);
    touch(1, {10, 50}, true);
    touch(2, {400, 110}, false);
    EXPECT_EQ((Point{low.y, high.y}), (Point{20, 50}));
    EXPECT_THAT(log, ElementsAre("press low", "press high", "drop high"));
}

TEST_F(Pointing, HoverFollowsBothTheMouseAndTheComponent) {
    world.add(low);
    low.onHover([this](Component&, bool over) { log.emplace_back(over ? "over" : "out"); });
    world.step();
    EXPECT_THAT(log, ElementsAre()) << "the mouse has no place yet";
    world.post(event::MouseMove{{10, 10}});
    steps(world, 2);
    low.x = 100;
    world.step();
    EXPECT_THAT(log, ElementsAre("over", "out"));
}

TEST_F(Pointing, AHandlerMayEndItsComponent) {
    auto coin = std::make_unique<Component>(20, 20);
    watch(*coin, "coin");
    coin->onPress([&](Component&, const Pointer&) { coin.reset(); });
    tap({5, 5});
    EXPECT_FALSE(coin);
    EXPECT_THAT(log, ElementsAre());
}

TEST_F(Pointing, APadsHeldButtonRepeats) {
    int repeats = 0;
    world.post(event::PadChange{1, PadButton::Down, true});
    steps(world, 41, [&](double) { repeats += world.gamepads[1].repeated(PadButton::Down) ? 1 : 0; });
    EXPECT_EQ(repeats, 5) << "the press, and then after 25, 30, 35 and 40 ticks";
}

} // namespace
} // namespace limner
