#pragma once

#include <limner/geometry.hpp>

#include <cstdint>
#include <variant>

namespace limner {

// clang-format off
/// A key, numbered as Limn and the browser's `keyCode` number it.
enum class Key : std::uint8_t {
    Backspace = 8, Tab = 9, Enter = 13, Shift = 16, Control, Alt, Pause, CapsLock, Escape = 27,
    Space = 32, PageUp, PageDown, End, Home, Left, Up, Right, Down, Insert = 45, Delete,
    Digit0 = 48, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Meta,
    Numpad0 = 96, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadMultiply, NumpadAdd, NumpadSubtract = 109, NumpadDecimal, NumpadDivide,
    F1 = 112, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Semicolon = 186, Equal, Comma, Minus, Period, Slash, Backquote,
    BracketLeft = 219, Backslash, BracketRight, Quote,
};

enum class MouseButton : std::uint8_t { Left, Middle, Right };

/// A gamepad's button, by its place on an Xbox pad: A is the bottom one.
enum class PadButton : std::uint8_t {
    A, B, X, Y, LeftShoulder, RightShoulder, Back, Start, LeftStick, RightStick, Up, Down, Left, Right,
};

enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };
// clang-format on

/// How many gamepads a world has.
inline constexpr int maxGamepads = 4;

/// What a window tells a World. Places are in canvas pixels, before the camera.
namespace event {

/// A second `down` with no release in between is the keyboard's auto-repeat.
struct KeyChange {
    Key key;
    bool down;
};
/// One byte of typed UTF-8.
struct Typed {
    char byte;
};
struct MouseMove {
    Point at;
};
struct MouseChange {
    MouseButton button;
    bool down;
};
struct Wheel {
    double notches;
};
/// A finger lands or moves (`down`), or lifts.
struct TouchChange {
    std::int64_t id;
    Point at;
    bool down;
};
struct PadPlug {
    int pad;
    bool connected;
};
struct PadChange {
    int pad;
    PadButton button;
    bool down;
};
struct PadMove {
    int pad;
    PadAxis axis;
    double value;
};
/// Releases every key, mouse button and finger.
struct FocusLost {};
struct FocusGained {};
/// Says which key the keyboard's layout has at a place. A place is named by the key that a US keyboard has there.
struct KeyLabel {
    Key place;
    Key key;
};
/// Says that the screen is a phone's or a tablet's.
struct Handheld {};

} // namespace event

/// Any of the input events, for World::post() and TestDisplay::send().
using InputEvent = std::variant<event::KeyChange, event::Typed, event::MouseMove, event::MouseChange, event::Wheel,
                                event::TouchChange, event::PadPlug, event::PadChange, event::PadMove, event::FocusLost,
                                event::FocusGained, event::KeyLabel, event::Handheld>;

} // namespace limner
