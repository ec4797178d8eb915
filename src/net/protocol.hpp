#pragma once

#include <cstddef>
#include <cstdint>

// The numbers that both ends of docs/protocol.md agree on. Times are in seconds, and sizes in bytes.
namespace limner::net {

inline constexpr std::uint32_t protocolVersion = 1;

inline constexpr int snapshotRate = 20;
inline constexpr double longestRewind = 0.25;
/// How far back a player's body meets the solids that move. Unlike a shot, that harms nobody else.
inline constexpr double longestSceneryRewind = 0.5;
inline constexpr double resumeTime = 30;

constexpr int ticksInSnapshot(int tickRate) {
    return tickRate < snapshotRate ? 1 : tickRate / snapshotRate;
}

namespace limit {
inline constexpr std::size_t nameLength = 32;  ///< In characters.
inline constexpr std::size_t chatLength = 256; ///< In characters.
inline constexpr std::size_t key = 64;         ///< A game's or a room's name, a message's type, or a value's key.
inline constexpr std::size_t text = 8192;      ///< A message's, or a value.
inline constexpr std::size_t numbers = 256;
inline constexpr std::size_t credential = 8192;
inline constexpr std::size_t listedRooms = 1000;
inline constexpr std::size_t values = 1024; ///< These two are for all that one address, or the room itself, has set.
inline constexpr std::size_t valueBytes = 1 << 20;
inline constexpr std::size_t sharedText = 512;
inline constexpr std::size_t fields = 64;
inline constexpr std::size_t fieldName = 32;
inline constexpr std::size_t fieldBytes = 4096; ///< Of one record's names and values.
inline constexpr std::size_t localPlayers = 4;  ///< At one client.
inline constexpr std::size_t shots = 256;       ///< That one player has in flight.
inline constexpr std::size_t ownedEntities = 256;
inline constexpr std::size_t entitiesInSight = 1 << 16;
inline constexpr std::size_t inputsInUpdate = 64;
inline constexpr std::size_t clientPacket = 256 << 10;
inline constexpr std::size_t serverPacket = 16 << 20;
inline constexpr std::size_t reliableByteRate = 32 << 10; ///< Per second, from each client.
} // namespace limit

/// Added to each message's size for the rate limit, since passing on a tiny message is work too.
inline constexpr std::size_t messageOverhead = 24;

/// The WebSocket close codes in use.
enum class CloseCode : std::uint16_t {
    Leaving = 1000,
    GoingAway = 1001, ///< A page closes, or the server stops.
    Broken = 1002,    ///< A breach of the WebSocket protocol or of ours.
    WrongData = 1003, ///< Text where binary is due, or the reverse.
    Lost = 1006,      ///< Never sent: the connection failed or ended without a code.
    BadText = 1007,
    Flood = 1008,
    TooBig = 1009,
    Fault = 1011,     ///< The room's code threw.
    TryLater = 1013,  ///< The server is full, or the client is too far behind.
    Abandoned = 4000, ///< The client gives this connection up, and means to resume on another.
    Version = 4001,
    NoSuchGame = 4002,
    RoomFull = 4003,
    Kicked = 4004,
    Replaced = 4005, ///< Its player has resumed on another connection.
    Unknown = 4006,  ///< Its credential is refused.
    NoSeat = 4007,   ///< The room is the matchmaker's, and it has no seat there.
};

} // namespace limner::net
