#pragma once

#include "matching.hpp"
#include "protocol.hpp"

#include <limner/net/player.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// docs/protocol.md says what each of these means. One that has been decoded views the bytes that it came from.
namespace limner::net {

inline constexpr std::size_t tokenSize = 16;

/// A client's first packet.
struct Hello {
    std::uint32_t version = protocolVersion; ///< If it is another, the rest is not read.
    std::string_view game{};
    std::string_view name{};
    std::string_view credential{}; ///< A JWT, a guest's key, or nothing.
    std::string_view token{};      ///< To resume by.
    std::uint32_t attempt = 0;     ///< Grows with each connection, so that one which comes late is known.
    std::uint64_t received = 0;    ///< Bytes of letters.
    bool reloaded = false;         ///< It has the token of its seat, and has lost all that the room told it.
};

/// The server's first packet.
struct Welcome {
    std::string_view token; ///< That of the hello, if the player has resumed.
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
    /// Whatever the numbers, they are within what Controls promises.
    Controls controls(std::uint16_t buttonsBefore) const;
};

// What an Update's digest is when it is not that of a BodyState.
inline constexpr std::uint32_t notPredicting = 0;
inline constexpr std::uint32_t awaitingCorrection = 1;

/// Each later packet of a client's.
struct Update {
    struct Steering {
        std::vector<Input> inputs;
        std::uint32_t digest = notPredicting; ///< Of its body after the last of them.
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

    bool empty() const { return !steering && !ping && !received && !messages && !view && !upload; }
};

/// All that the steering and the motion of a body depend on, exactly.
struct BodyState {
    std::array<double, 12> numbers{};
    std::array<std::int32_t, 21> integers{};
};

/// How a player's body really is, after the inputs that its snapshot confirms.
struct Correction {
    std::uint64_t entity = 0;
    BodyState bodyState;
};

/// Each later packet of the server's.
struct Snapshot {
    struct Echo {
        std::uint32_t ping = 0;
        std::uint32_t held = 0; ///< Milliseconds that it waited for this snapshot.
    };

    std::uint64_t tick = 0;
    std::uint64_t confirmed = 0; ///< How many of this connection's inputs the room has had.
    bool fresh = false;          ///< Its actors are all that there are, and are not changes to those before.
    bool behind = false;         ///< More of the letters that were waiting for this connection are to come.
    std::optional<Echo> echo{};
    std::optional<std::uint64_t> received{};
    std::optional<std::string_view> messages{};
    std::optional<Correction> correction{};
    std::string_view entities{};
};

/// What must arrive once and in order, whatever becomes of the connection.
struct ReliableMessage {
    enum Kind : std::uint8_t { Chat, Message, Value, Name, Seat, Roster, Score, Left, Notice };

    Kind kind = Chat;
    PlayerId player = 0;
    std::string name{};
    std::string text{};
    std::vector<double> numbers{};

    static ReliableMessage of(const net::Message& message, PlayerId player);
    /// What is wrong with it, for the game's author, or nothing.
    std::string fault() const;
};

/// Appends one of the packets above, or a letter.
template <class Packet>
void encode(const Packet& packet, std::string& to);
/// False, unless the bytes are one such packet and no more.
template <class Packet>
bool decode(std::string_view bytes, Packet& packet);
/// Takes the first of a run of letters.
bool takeMessage(std::string_view& messages, ReliableMessage& reliable);

} // namespace limner::net
