#pragma once

#include <limner/geometry.hpp>
#include <limner/input.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

class ActionSet;
class Display;

struct ActionOptions {
    std::optional<int> pad{}; ///< The player's gamepad, from 0 to 3. By default, any.
    std::string player{};     ///< Keeps one player's saved bindings apart from another's.
};

/// One player's input by name, such as "jump", whatever control it comes from. A control is a key ("space", "w"), a
/// mouse button ("mouse.left") or a part of a gamepad ("pad.a", "pad.leftStick.up"). Keys go by their places on a US
/// keyboard, so WASD is the same cluster on any other.
///
///     Actions input(display);
///     input.bind("jump", {"space", "pad.a"});
///     if (input.pressed("jump")) hero.gravitySpeed = -11;
class Actions {
public:
    explicit Actions(Display& display, const ActionOptions& options = {});
    Actions(const Actions&) = delete;
    Actions& operator=(const Actions&) = delete;
    ~Actions();

    /// Names an action, and gives it its usual controls. If the player has rebound it, the saved ones apply instead.
    void bind(std::string_view name, const std::vector<std::string>& controls);
    /// Binds "left", "right", "up" and "down" to the arrows, WASD, the d-pad and the left stick.
    void bindMovement();

    /// True while any of its controls is down, or a stick is pushed half way.
    bool held(std::string_view name) const;
    /// True only in the tick in which it began.
    bool pressed(std::string_view name) const;
    /// True only in the tick in which it ended.
    bool released(std::string_view name) const;
    /// Like pressed(), and again and again while it is held.
    bool repeated(std::string_view name) const;
    /// From 0 to 1. A key is either, and a stick or a trigger anything between.
    double strength(std::string_view name) const;
    /// From -1 to 1: the strength of one action, less that of another.
    double axis(std::string_view negative, std::string_view positive) const;
    /// Two axes, as a vector that is never longer than 1, so that a diagonal is no faster.
    Point direction(std::string_view left = "left", std::string_view right = "right", std::string_view up = "up",
                    std::string_view down = "down") const;
    /// Holds an action with a strength until the next call, as an on-screen button does. 0 lets go.
    void hold(std::string_view name, double withStrength = 1);

    /// Gives an action one control in place of all that it has on that device, and saves that. An action that had the
    /// control loses it, and gets this one's old control if it would have none left.
    void rebind(std::string_view name, std::string_view control);
    /// Puts back the usual controls, and forgets the saved ones.
    void reset();

    /// In the order in which they were bound.
    std::vector<std::string> names() const;
    std::vector<std::string> controls(std::string_view name) const;
    /// What to call its first control in a hint, such as "Space" or "A", on the device in use or another. A key is
    /// named as the player's own keyboard labels it.
    std::string label(std::string_view name, std::optional<Device> device = {}) const;
    /// The same for "up", "left", "down" and "right" together, as far as they are bound: "Arrows", "Stick" or
    /// "W/A/S/D".
    std::string movementLabel(std::optional<Device> device = {}) const;

    /// Shakes the player's gamepad, if that is what they are playing with.
    void rumble(double withStrength = 1, double ms = 200);

    /// For the engine's own use.
    const std::shared_ptr<ActionSet>& internals() const { return set_; }

private:
    std::shared_ptr<ActionSet> set_;
};

} // namespace limner
