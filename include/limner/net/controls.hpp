#pragma once

#include <limner/geometry.hpp>

#include <cstdint>

namespace limner {
class World;
}

namespace limner::net {

/// A player's input in one tick. It is all that a client may say about how its body moves.
struct Controls {
    Point move{};              ///< A direction. It arrives no longer than 1, in steps of 1/127.
    double aim = 0;            ///< Radians. It arrives from -pi to pi, in 65,536 steps.
    std::uint16_t buttons = 0; ///< A bit for each of the game's buttons, set while it is down.
    std::uint16_t pressed = 0; ///< The buttons that went down in this tick. The engine fills it in.

    /// Reads the usual controls. WASD, the arrows or a gamepad move. The mouse or the right stick aims, from a point in
    /// the world. Button 1 is the left mouse button, Space, or the pad's A or right trigger.
    static Controls read(const World& world, Point from);
};

} // namespace limner::net
