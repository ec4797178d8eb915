#pragma once

#include <limner/input_event.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace limner {

class InputQueue;

/// What a player plays with. The mouse counts as Keyboard.
enum class Device : std::uint8_t { Keyboard, Gamepad, Touch };

/// A set of buttons as one tick sees them. A press shorter than a tick is held for one tick, so none is missed.
template <class Button>
class Buttons {
public:
    /// True while the button is down. Write false to consume the press.
    bool& operator[](Button button) { return at(button).held; }
    bool operator[](Button button) const { return at(button).held; }
    /// True while the button is down.
    bool held(Button button) const { return at(button).held; }
    /// True only in the tick in which the button went down.
    bool pressed(Button button) const { return at(button).pressed; }
    /// True only in the tick in which the button came up.
    bool released(Button button) const { return at(button).released; }
    /// Like pressed(), and again and again while a key or a pad's button is held: for menus and Backspace.
    bool repeated(Button button) const { return at(button).repeated; }

private:
    friend class InputQueue;

    struct State {
        bool down = false; // on the device, whatever the game wrote to `held`
        bool held = false;
        bool pressed = false;
        bool released = false;
        bool repeated = false;
    };

    State& at(Button button) { return states_[static_cast<std::size_t>(button)]; }
    const State& at(Button button) const { return states_[static_cast<std::size_t>(button)]; }

    std::array<State, 256> states_{};
};

/// The keys, as this tick sees them.
struct Keyboard : Buttons<Key> {
    /// The UTF-8 text typed since the last tick, after the layout, dead keys and input method.
    std::string typed;
};

/// The mouse, or the first finger on a touch screen.
struct Mouse : Buttons<MouseButton> {
    double x = 0; ///< Its position in the world.
    double y = 0;
    Point screen;      ///< Its position on the canvas.
    bool down = false; ///< Whether any button is down.
    double wheel = 0;  ///< Notches turned since the last tick, positive away from the player.
};

/// A finger on a touch screen.
struct Touch {
    std::int64_t id = 0; ///< The same for as long as the finger is down.
    double x = 0;        ///< Its position in the world.
    double y = 0;
    Point screen;          ///< Its position on the canvas.
    bool primary = false;  ///< Whether this finger also acts as the mouse.
    bool pressed = false;  ///< Whether it touched down in this tick.
    bool released = false; ///< Whether it lifted in this tick. It is gone in the next.
};

/// A gamepad, as this tick sees it.
struct Gamepad : Buttons<PadButton> {
    bool connected = false;
    Point leftStick; ///< From -1 to 1 on each axis, and exactly 0 inside the dead zone.
    Point rightStick;
    double leftTrigger = 0; ///< From 0 to 1.
    double rightTrigger = 0;
};

} // namespace limner
