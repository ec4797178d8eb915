#pragma once

#include "protocol.hpp"

#include <limner/net/player.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// A recorded match is a header, and then all that the room was told, in order.
namespace limner::net {

struct MatchHeader {
    static constexpr std::string_view magic = "LIMNER MATCH";
    static constexpr std::uint32_t version = 1;

    std::string game{};
    std::string name{}; ///< The file's.
    std::uint64_t seed = 0;

    void writeTo(std::string& bytes) const;
    /// Removes the header from the bytes. Throws an Error that gives the cause.
    static MatchHeader take(std::string_view& bytes);
};

struct MatchEvent {
    enum class Kind : std::uint8_t {
        Time,    ///< `time` holds for the events that follow.
        Ticket,  ///< The next player has one, for the mode `text` and `number` seats.
        Admit,   ///< A player named `text` of that `identity` and address `number`. `player` is 1 if the name is fixed.
        Connect, ///< `number` is the count of bytes that it has received.
        Reload,
        Packet,     ///< `text` is the packet.
        Disconnect, ///< `number` is the close code.
        Backlog,    ///< `number` is the connection's unread bytes.
        Answer,     ///< `text` is the StorageResult for the request `number`.
        Ticks,      ///< `player` is how many were run, and `number` the hash of the room after them.
        Dismiss,    ///< The server stops.
    };

    Kind kind = Kind::Time;
    PlayerId player = 0;
    std::uint64_t number = 0;
    std::string_view text{};
    std::string_view identity{};
    double time = 0;

    void writeTo(std::string& bytes) const;
    /// Removes the next event from the bytes. False if they do not start with a whole one.
    bool take(std::string_view& bytes);
};

} // namespace limner::net
