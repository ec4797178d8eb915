#pragma once

#include <limner/component.hpp>
#include <limner/net/controls.hpp>
#include <limner/net/fields.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace limner::net {

/// Counts from 1 in each room, and is never used again there. 0 is nobody, or the room itself.
using PlayerId = std::uint32_t;

/// One of a room's players. The room may write its name, score, team and body, and every client then has them too.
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
    int team = 0; ///< 0 is none. See Shared::teamFields.
};

/// A game's own message. Each arrives once and in order, across a dropped connection too.
struct Message {
    std::string type;              ///< Up to 64 bytes.
    std::string text{};            ///< Up to 8 kB, of any bytes.
    std::vector<double> numbers{}; ///< Up to 256, all finite.
    PlayerId to = 0;               ///< In a relay room, the player that it is for, or 0 for all the others.
    PlayerId from = 0;             ///< The sender, or 0 for the room. The engine fills it in.
    Fields fields{};               ///< Named values, which Room::accept() can check.
};

/// What one field of a message must be.
struct FieldRule {
    enum class Type : std::uint8_t { Number, Integer, Flag, Text };

    Type type = Type::Number;
    std::optional<double> min{};      ///< The least number, or the fewest characters.
    std::optional<double> max{};      ///< The greatest number, or the most characters.
    std::vector<std::string> oneOf{}; ///< The texts that are allowed, if not all are.
    bool isOptional = false;
};

/// The fields of a type of message, by their names.
using MessageShape = std::map<std::string, FieldRule, std::less<>>;

} // namespace limner::net
