#include "support/common.hpp"

namespace limner {
namespace {

struct Input : testing::Test {
    void key(Key which, bool down) { world.post(event::KeyChange{which, down}); }
    void click(Point where) {
        world.post(event::MouseMove{where});
        world.post(event::MouseChange{MouseButton::Left, true});
        world.post(event::MouseChange{MouseButton::Left, false});
    }
    /// Runs a tick, and gives a letter each for held, pressed and released.
    std::string tick(Key which) {
        world.step();
        return std::string(keys[which] ? "h" : "") + (keys.pressed(which) ? "p" : "") +
               (keys.released(which) ? "r" : "");
    }

    World world;
    Keyboard& keys = world.keys;
};

TEST_F(Input, KeysHaveLimnsNumbers) {
    EXPECT_THAT((std::vector{Key{37}, Key{40}, Key{68}, Key{90}, Key{187}, Key{189}, Key{123}, Key{222}}),
                ElementsAre(Key::Left, Key::Down, Key::D, Key::Z, Key::Equal, Key::Minus, Key::F12, Key::Quote));
}

TEST_F(Input, AKeyIsPressedThenHeldThenReleased) {
    key(Key::A, true);
    EXPECT_EQ(tick(Key::A), "hp");
    EXPECT_EQ(tick(Key::A), "h");
    key(Key::A, false);
    EXPECT_EQ(tick(Key::A), "r");
    EXPECT_EQ(tick(Key::A), "");
}

TEST_F(Input, EachPressBetweenTwoTicksGetsATick) {
    for (const bool down : {true, false, true, false}) key(Key::A, down);
    EXPECT_EQ(tick(Key::A), "hpr");
    EXPECT_EQ(tick(Key::A), "hpr");
    EXPECT_EQ(tick(Key::A), "");
}

TEST_F(Input, AFloodOfPressesDoesNotLagTheGame) {
    for (int i = 0; i < 10000; ++i) key(Key::A, i % 2 == 0);
    EXPECT_EQ(tick(Key::A), "hpr");
    EXPECT_EQ(tick(Key::A), "");
}

TEST_F(Input, AConsumedPressStaysConsumedThroughAutoRepeat) {
    key(Key::Space, true);
    world.step([&](double) { keys[Key::Space] = false; });
    key(Key::Space, true);
    EXPECT_EQ(tick(Key::Space), "");
    EXPECT_TRUE(keys.repeated(Key::Space));
    key(Key::Space, false);
    key(Key::Space, true);
    EXPECT_EQ(tick(Key::Space), "hpr");
}

TEST_F(Input, LosingFocusReleasesEverything) {
    key(Key::Right, true);
    world.post(event::TouchChange{1, {5, 5}, true});
    world.step();
    world.post(event::FocusLost{});
    EXPECT_EQ(tick(Key::Right), "r");
    EXPECT_FALSE(world.mouse.down);
    EXPECT_EQ(tick(Key::Right), "");
    EXPECT_TRUE(world.touches.empty());
}

TEST_F(Input, TypedTextAndTheWheelLastOneTick) {
    for (const char byte : std::string("é!")) world.post(event::Typed{byte});
    world.post(event::Wheel{1});
    world.post(event::Wheel{2});
    world.step();
    EXPECT_EQ(keys.typed, "é!");
    EXPECT_EQ(world.mouse.wheel, 3);
    world.step();
    EXPECT_EQ(keys.typed, "");
    EXPECT_EQ(world.mouse.wheel, 0);
}

TEST_F(Input, ThePressIsInTheWorldAndFollowsTheCamera) {
    world.camera.x = 100;
    world.camera.setZoom(2);
    click({40, 20});
    world.post(event::MouseMove{{60, 20}});
    world.step();
    EXPECT_EQ(world.press(), (Point{120, 10}));
    world.camera.x = 200;
    world.step();
    EXPECT_FALSE(world.press());
    EXPECT_EQ(world.mouse.x, 230);
}

TEST_F(Input, ClickedNeedsAPressInsideTheTurnedShape) {
    Component bar(100, 10, "red", 0, 45);
    bar.angle = trig::pi / 2;
    world.add(bar);
    click({50, 10});
    world.step();
    EXPECT_TRUE(bar.clicked());
    world.step();
    EXPECT_FALSE(bar.clicked());
    click({10, 50});
    world.step();
    EXPECT_FALSE(bar.clicked());
}

TEST_F(Input, AFixedButtonIsClickedWhereItShowsUnderZoom) {
    Component button(20, 20, "red", 100, 100);
    button.stayFixed = true;
    world.add(button);
    world.camera.x = 500;
    world.camera.setZoom(3);
    world.step();
    click({110, 110});
    world.step();
    EXPECT_TRUE(button.clicked());
}

TEST_F(Input, TheFirstFingerIsTheMouseAndAnyFingerClicks) {
    Component button(20, 20, "red", 100, 100);
    world.add(button);
    world.post(event::TouchChange{7, {1, 2}, true});
    world.post(event::TouchChange{9, {110, 110}, true});
    world.step();
    ASSERT_EQ(world.touches.size(), 2);
    EXPECT_TRUE(world.touches[1].pressed && button.clicked());
    EXPECT_EQ(world.press(), (Point{1, 2}));

    world.post(event::TouchChange{7, {3, 4}, false});
    world.step();
    EXPECT_TRUE(world.touches[0].released && world.mouse.released(MouseButton::Left));
    world.step();
    ASSERT_EQ(world.touches.size(), 1);
    EXPECT_EQ(world.touches[0].id, 9);
    EXPECT_FALSE(world.touches[0].pressed);
}

TEST_F(Input, AStickHasADeadZoneAndUnpluggingReleasesThePad) {
    const Gamepad& pad = world.gamepads[1];
    world.post(event::PadPlug{1, true});
    world.post(event::PadMove{1, PadAxis::LeftX, 0.1});
    world.post(event::PadMove{1, PadAxis::RightY, -1});
    world.post(event::PadChange{1, PadButton::A, true});
    world.post(event::PadChange{9, PadButton::A, true});
    world.step();
    EXPECT_TRUE(pad.connected && pad.pressed(PadButton::A));
    EXPECT_EQ(pad.leftStick, Point{});
    EXPECT_EQ(pad.rightStick, (Point{0, -1}));
    world.post(event::PadPlug{1, false});
    world.step();
    EXPECT_FALSE(pad.connected || pad[PadButton::A]);
    EXPECT_EQ(pad.rightStick, Point{});
}

TEST_F(Input, AKeyThatTheGameHoldsDownStaysDown) {
    keys[Key::Left] = true;
    key(Key::A, true);
    world.step();
    EXPECT_EQ(tick(Key::Left), "h");
}

TEST_F(Input, AnyClickOrTapIsSeenWhereItWasMade) {
    world.post(event::MouseMove{{10, 0}});
    world.post(event::MouseChange{MouseButton::Right, true});
    world.post(event::MouseMove{{200, 0}});
    world.step();
    EXPECT_EQ(world.mouse.x, 10);
    world.post(event::TouchChange{1, {30, 0}, true});
    world.post(event::TouchChange{1, {90, 0}, true});
    world.step();
    EXPECT_EQ(world.touches.at(0).x, 30);
    world.step();
    EXPECT_EQ(world.touches.at(0).x, 90);
}

TEST_F(Input, ALiftedOrConsumedTouchClicksNothing) {
    Component button(20, 20, "red");
    world.add(button);
    world.post(event::TouchChange{1, {5, 5}, true});
    world.step([&](double) { world.mouse[MouseButton::Left] = false; });
    world.step();
    EXPECT_FALSE(button.clicked());
    world.post(event::TouchChange{2, {5, 5}, true});
    world.step();
    EXPECT_TRUE(button.clicked());
    world.post(event::TouchChange{2, {5, 5}, false});
    world.step();
    EXPECT_FALSE(button.clicked());
}

} // namespace
} // namespace limner
