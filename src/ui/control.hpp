#pragma once

#include <limner/world.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// One thing that a player can press or push, which an action may be bound to.
struct Control {
    enum class Kind : std::uint8_t { KeyPlace, MouseButton, Wheel, PadButton, PadAxis };
    struct Reading {
        double strength = 0;
        bool pressed = false; ///< In this tick. A stick or a trigger has no such edge.
    };

    Kind kind;
    std::uint8_t code = 0; ///< The Key, MouseButton, PadButton or PadAxis.
    std::int8_t sign = 1;  ///< Which way along an axis, or which way the wheel turns.

    static std::optional<Control> named(std::string_view name);
    /// The control that an input presses, if it does.
    static std::optional<Control> pressedBy(const InputEvent& input, const World& world);

    std::string name() const;
    /// What a player would call it.
    std::string_view label(const World& world) const;
    Device device() const { return kind >= Kind::PadButton ? Device::Gamepad : Device::Keyboard; }
    Reading read(const World& world, const Gamepad& pad) const;

    friend bool operator==(const Control&, const Control&) = default;
};

/// A name in camel case as words: "moveLeft" gives "Move left".
std::string inWords(std::string_view name);

} // namespace limner
