#pragma once

#include <limner/geometry.hpp>

#include <cstdint>

namespace limner {
class World;
}

namespace limner::net {

/// What a player asks of its body in one tick. This is all that a client may say about where it is.
struct Controls {
    Point move{};              ///< It arrives no longer than 1, and in steps of 1/127.
    double aim = 0;            ///< Radians. It arrives from -pi to pi, in 65,536 steps.
    std::uint16_t buttons = 0; ///< A bit for each of the game's own, while it is down.
    std::uint16_t pressed = 0; ///< Those that were up in the tick before. The engine fills it in.

    /// The usual ones. WASD, the arrows or a gamepad move. The mouse or the right stick aims, from a point in the
    /// world. Button 1 is the left mouse button, Space, or the pad's A or right trigger.
    static Controls read(const World& world, Point from);
};

} // namespace limner::net
