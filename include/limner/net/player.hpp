#pragma once

#include <limner/component.hpp>
#include <limner/net/controls.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace limner::net {

/// Counts from 1 in each room, and is never used again there. 0 is nobody, or the room itself.
using PlayerId = std::uint32_t;

/// One of a room's players. The room may write its name, score and body, and every client then has them too.
struct Player {
    PlayerId id = 0;
    std::string name; ///< One line of up to 32 characters.
    int score = 0;
    bool connected = true; ///< False while its connection is down and the room keeps its seat.
    bool bot = false;
    /// The component that its controls steer. It is shared, and is destroyed when the player leaves. A client has
    /// only those that are in sight.
    Ref<> body;
    // These two are in the room alone.
    Controls controls; ///< Its latest controls. Only the room has them.
    /// Who it is in every room: its JWT's subject, or "guest:" and a hash of its guest key. Only the room has it.
    std::string identity;
};

/// A game's own message. Each arrives once and in order, across a dropped connection too.
struct Message {
    std::string type;              ///< Up to 64 bytes.
    std::string text{};            ///< Up to 8 kB, of any bytes.
    std::vector<double> numbers{}; ///< Up to 256, all finite.
    PlayerId to = 0;               ///< In a relay room, the player that it is for, or 0 for all the others.
    PlayerId from = 0;             ///< The sender, or 0 for the room. The engine fills it in.
};

} // namespace limner::net
