#pragma once

#include "matching.hpp"
#include "protocol.hpp"

#include <limner/net/player.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// docs/protocol.md defines these packets. A decoded packet's string views point into the bytes that it came from.
namespace limner::net {

inline constexpr std::size_t tokenSize = 16;

/// A client's first packet.
struct Hello {
    std::uint32_t version = protocolVersion; ///< For any other version, the rest is not read.
    std::string_view game{};
    std::string_view name{};
    std::string_view credential{}; ///< A JWT, a guest's key, or nothing.
    std::string_view token{};      ///< The resume token.
    std::uint32_t attempt = 0;     ///< Grows with each connection, so that a delayed older one can be refused.
    std::uint64_t received = 0;    ///< Bytes of messages.
    bool reloaded = false;         ///< The client has its resume token, but has lost all its other state.
    bool spectates = false;
};

/// The server's first packet.
struct Welcome {
    std::string_view token; ///< Equal to the hello's token if the player has resumed.
    std::uint32_t tickRate = 0;
    bool trustsClients = false;
    std::uint64_t received = 0;
    std::string_view identity{};
    std::string_view guestKey{}; ///< For a new guest to show from now on.
};

/// A client's one packet at /match. The server's is a MatchAnswer or a RoomsAnswer.
struct MatchQuery {
    std::uint32_t version = protocolVersion;
    bool listsRooms = false;
    std::string_view credential{};
    MatchRequest request{};
};

/// One tick's Controls, and the moment that was on screen.
struct Input {
    enum Index : std::uint8_t { MoveX, MoveY, Aim, Buttons, Moment, Count };
    static constexpr int momentsInTick = 16;

    std::array<std::int32_t, Count> numbers{};

    static Input of(const Controls& controls, std::int32_t moment);
    /// Clamps the numbers to the ranges that Controls promises.
    Controls controls(std::uint16_t buttonsBefore) const;
};

// Special values of an Update's digest.
inline constexpr std::uint32_t notPredicting = 0;
inline constexpr std::uint32_t awaitingCorrection = 1;

/// Every packet from a client after its hello.
struct Update {
    struct Steering {
        std::vector<Input> inputs;
        std::uint32_t digest = notPredicting; ///< The digest of the predicted body after the last input.
    };
    struct Upload {
        std::uint64_t clock = 0; ///< Milliseconds of the client's ticks.
        std::string_view entities;
    };

    std::optional<Steering> steering;
    std::optional<std::uint32_t> ping;
    std::optional<std::uint64_t> received;
    std::optional<std::string_view> messages;
    std::optional<std::array<std::int32_t, 4>> view; ///< x, y, width and height.
    std::optional<Upload> upload;
    /// The inputs of the client's second, third and fourth players, for the same ticks as `steering`.
    std::optional<std::vector<std::vector<Input>>> companions;

    bool empty() const { return !steering && !ping && !received && !messages && !view && !upload; }
};

/// The exact state that the steering and motion of a body depend on.
struct BodyState {
    std::array<double, 12> numbers{};
    std::array<std::int32_t, 21> integers{};
    std::uint32_t carrier = 0;      ///< The shared component that carries it, or 0.
    std::array<Fields, 3> fields{}; ///< For each Audience.

    /// Whether it has either of the last two.
    bool hasDetails() const { return carrier != 0 || !fields[0].empty() || !fields[1].empty() || !fields[2].empty(); }
};

/// The room's state of a player's body, after the inputs that the snapshot confirms.
struct Correction {
    std::uint64_t entity = 0;
    BodyState bodyState;
};

/// Every packet from the server after its welcome.
struct Snapshot {
    struct Echo {
        std::uint32_t ping = 0;
        std::uint32_t held = 0; ///< Milliseconds that the ping waited for this snapshot.
    };

    std::uint64_t tick = 0;
    std::uint64_t confirmed = 0; ///< How many of this connection's inputs the room has had.
    bool fresh = false;          ///< The entities are a complete list, and not a delta.
    bool behind = false;         ///< More of the messages that were waiting for this connection are to come.
    std::optional<Echo> echo{};
    std::optional<std::uint64_t> received{};
    std::optional<std::string_view> messages{};
    std::vector<Correction> corrections{}; ///< For all of the client's bodies, or for none.
    std::string_view entities{};
};

/// A message that arrives exactly once and in order, even across a resume.
struct ReliableMessage {
    enum Kind : std::uint8_t {
        Chat,
        Message,
        Value,
        Name,
        Seat,
        Roster,
        Score,
        Left,
        Notice,
        Companion,
        PassedOn,
        Query
    };

    Kind kind = Chat;
    PlayerId player = 0;
    std::string name{};
    std::string text{};
    std::vector<double> numbers{};
    Fields fields{};

    /// One of its numbers as an integer, or 0.
    int whole(std::size_t index) const;
    static ReliableMessage of(const net::Message& message, PlayerId player);
    /// An error message for the game's author if this is over a limit, or else empty.
    std::string fault() const;
};

/// Appends one of the packets above, or a ReliableMessage.
template <class Packet>
void encode(const Packet& packet, std::string& to);
/// False, unless the bytes are one such packet and no more.
template <class Packet>
bool decode(std::string_view bytes, Packet& packet);
/// Decodes and removes the first message in `messages`.
bool takeMessage(std::string_view& messages, ReliableMessage& reliable);

} // namespace limner::net
