#include "desktop/key_codes.hpp"
#include "support/common.hpp"
#include "support/desktop.hpp"

namespace limner {
namespace {

struct RealInput : testing::Test {
    Desktop desktop;
    Display display{{.width = 400, .height = 200, .title = "Input"}};
    std::string typed;
    int presses = 0;
    double wheel = 0;
    Player player{display, "Input", [this](double) {
                      typed += display.keys.typed;
                      presses += display.keys.pressed(Key::Space) ? 1 : 0;
                      wheel += display.mouse.wheel;
                  }};
};

TEST_F(RealInput, KeysAreHeldAndTextIsTyped) {
    player.xdotool({"keydown", "Left", "keydown", "F5"});
    EXPECT_TRUE(player.until([&] { return display.keys[Key::Left] && display.keys[Key::F5]; }));
    player.xdotool({"keyup", "Left", "keyup", "F5", "type", "Hi, you!"});
    EXPECT_TRUE(player.until([&] { return typed.size() == 8; }));
    EXPECT_EQ(typed, "Hi, you!");
    EXPECT_FALSE(display.keys[Key::Left]);
}

TEST_F(RealInput, AFieldIsTypedInAndUsesTheClipboard) {
    ui::Menu menu(display);
    std::string submitted;
    menu.textField("", [&](std::string_view text) { submitted = text; });
    player.xdotool({"key", "Return", "type", "Hi there"});
    for (const char* key : {"shift+Home", "ctrl+c", "End", "ctrl+v", "BackSpace", "Return"}) {
        player.xdotool({"key", key});
        player.until([ticks = 0]() mutable { return ++ticks == 3; });
    }
    EXPECT_TRUE(player.until([&] { return !submitted.empty(); }));
    EXPECT_EQ(submitted, "Hi thereHi ther");
    EXPECT_EQ(typed, "");
}

TEST_F(RealInput, APressBetweenTwoTicksIsExactlyOnePress) {
    player.xdotoolBetweenTicks({"key", "space", "key", "x"});
    ASSERT_TRUE(player.until([&] { return typed == " x"; }));
    player.until([ticks = 0]() mutable { return ++ticks == 5; });
    EXPECT_EQ(presses, 1);
    EXPECT_FALSE(display.keys[Key::Space]);
}

TEST_F(RealInput, AKeyReleasedWhileTheWindowIsAwayIsUpWhenItComesBack) {
    player.xdotool({"keydown", "Right"});
    ASSERT_TRUE(player.until([&] { return display.keys[Key::Right]; }));
    player.xdotool({"windowminimize", "--sync", "WINDOW"});
    EXPECT_TRUE(player.until([&] { return !display.keys[Key::Right]; }));
    player.xdotool({"keyup", "Right", "windowactivate", "--sync", "WINDOW"});
    ASSERT_TRUE(player.until([&] {
        player.xdotool({"key", "x"}); // until the keyboard is back too
        return !typed.empty();
    }));
    EXPECT_FALSE(display.keys[Key::Right]);
}

TEST_F(RealInput, ThePointerIsOnTheWorldPointUnderItAtAnyWindowSizeAndZoom) {
    display.camera.x = 1000;
    display.camera.setZoom(4);
    // Retry, since the window manager freezes the pointer while it handles a click.
    const auto pointAt = [&](int x, int y, Point onCanvas) {
        return player.until([&] {
            player.xdotool({"mousemove", "--window", "WINDOW", std::to_string(x), std::to_string(y)});
            return display.mouse.screen == onCanvas;
        });
    };

    // Twice the canvas with a bar of 50 above, and then half of it.
    player.xdotool({"windowsize", "--sync", "WINDOW", "800", "500"});
    ASSERT_TRUE(pointAt(160, 130, {80, 40}));
    player.xdotool({"mousedown", "1"});
    ASSERT_TRUE(player.until([&] { return display.mouse.down; }));
    EXPECT_EQ(display.press(), (Point{1020, 10}));
    player.xdotool({"mouseup", "1"});
    ASSERT_TRUE(player.until([&] { return !display.mouse.down; }));

    player.xdotool({"windowsize", "--sync", "WINDOW", "200", "100"});
    ASSERT_TRUE(pointAt(60, 30, {120, 60}));
    player.xdotool({"click", "4", "mousedown", "3"});
    ASSERT_TRUE(player.until([&] { return display.mouse[MouseButton::Right]; }));
    EXPECT_EQ(display.press(), (Point{1030, 15}));
    EXPECT_EQ(wheel, 1);
}

// Xvfb has no touch screen or gamepad, so these two tests push SDL events.

TEST_F(RealInput, FingersLandOnTheCanvas) {
    SDL_Event finger{.tfinger = {SDL_FINGERDOWN, 0, 1, 42, 0.25F, 0.5F, 0, 0, 1, 0}};
    SDL_PushEvent(&finger);
    ASSERT_TRUE(player.until([&] { return !display.touches.empty(); }));
    EXPECT_EQ(display.touches[0].id, 42);
    EXPECT_EQ(display.press(), (Point{100, 100}));
}

TEST_F(RealInput, AGamepadIsPluggedInPlayedAndPulledOut) {
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick* stick = SDL_JoystickOpen(device);
    ASSERT_NE(stick, nullptr) << SDL_GetError();
    const Gamepad& pad = display.gamepads.at(device); // after any real ones
    ASSERT_TRUE(player.until([&] { return pad.connected; }));

    SDL_JoystickSetVirtualButton(stick, SDL_CONTROLLER_BUTTON_DPAD_LEFT, 1);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_RIGHTY, -32768);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 32767);
    EXPECT_TRUE(
        player.until([&] { return pad[PadButton::Left] && pad.rightStick == Point{0, -1} && pad.leftTrigger == 1; }));

    SDL_JoystickClose(stick);
    SDL_JoystickDetachVirtual(device);
    EXPECT_TRUE(player.until([&] { return !pad.connected && !pad[PadButton::Left]; }));
}

TEST(KeyCodes, GoByLabelOrElseByPosition) {
    const auto named = [](SDL_Scancode place, SDL_Keycode label) { return keyFor({place, label, 0, 0}); };
    EXPECT_EQ(named(SDL_SCANCODE_Q, 'a'), Key::A);      // French
    EXPECT_EQ(named(SDL_SCANCODE_6, '-'), Key::Digit6); // French
    EXPECT_EQ(named(SDL_SCANCODE_W, 0x446), Key::W);    // Russian
    EXPECT_EQ(named(SDL_SCANCODE_CAPSLOCK, SDLK_ESCAPE), Key::Escape);
    EXPECT_EQ(named(SDL_SCANCODE_KP_7, SDLK_KP_7), Key::Numpad7);
    EXPECT_FALSE(named(SDL_SCANCODE_MUTE, SDLK_MUTE));
}

} // namespace
} // namespace limner
