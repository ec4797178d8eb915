#pragma once

#include "protocol.hpp"

#include <algorithm>
#include <cstddef>

namespace limner::net {

/// How one WebSocket path is run, and its limits for each client. docs/server.md states these.
struct RoutePolicy {
    bool binary = false;      ///< Its messages are all binary, or all text.
    double advanceRate = 60;  ///< How often in a second its service advances, and its clients are read and written to.
    std::size_t message = 0;  ///< The largest, in bytes.
    double messageRate = 500; ///< Per second, including pings and pongs. A client sends at most one in each frame.
    double byteRate = 0;      ///< Per second, including the framing.
    double burst = 8;         ///< Seconds' worth of both that may come at once, as they do after a stall.
    std::size_t backlog = 0;  ///< The bytes that may wait for a client before it is given up.
    bool hasRooms = true;     ///< Whether a client must be on its room's thread.
};

/// Rooms tick by clocks of their own, so the lobby advances often enough for a tick to be 4 ms late at most.
inline constexpr RoutePolicy playPolicy{
    .binary = true, .advanceRate = 240, .message = limit::clientPacket, .byteRate = 512 << 10, .backlog = 8 << 20};

/// Writes are most of a world's cost. Its clients send a move every 50 ms and ease towards the others', so at 30 a
/// second no two of one player's moves share a write, and each waits 17 ms on average.
inline constexpr RoutePolicy jsonPolicy{
    .advanceRate = 30, .message = 16 << 10, .byteRate = 64 << 10, .backlog = 2 << 20};

/// A connection carries one request and its answer.
inline constexpr RoutePolicy matchPolicy{.binary = true,
                                         .advanceRate = 240,
                                         .message = 16 << 10,
                                         .messageRate = 10,
                                         .byteRate = 8 << 10,
                                         .backlog = 1 << 20,
                                         .hasRooms = false};

/// Times are in seconds, and sizes in bytes. docs/server.md and docs/fairness.md state these.
struct Limits {
    /// The factor for an address's other limits, given how many connections it may have.
    static double scaleFor(std::size_t perAddress) { return std::max(static_cast<double>(perAddress) / 400, 1.0); }

    std::size_t memory = 512 << 20; ///< For all the addresses' queues, shared components and values.
    std::size_t sockets = 10'000;   ///< WebSockets. Fewer, if the system allows too few descriptors.
    std::size_t httpConnections =
        1000; ///< All other connections. A new one displaces the one that has been idle longest.
    std::size_t header = 16 << 10;
    std::size_t body = 16 << 10;
    /// Open connections, or 0 for any number. A browser opens up to 7, so this is a class of 50 behind one router.
    std::size_t perAddress = 400;
    bool limitsLoopback = false; ///< Clients that a proxy on loopback forwards are limited in any case.
    /// The timeout for a whole request to arrive, including TLS, and for each part of a response to leave.
    double request = 10;
    double heartbeat = 1;     ///< A WebSocket that is silent for two heartbeats is pinged.
    int silentHeartbeats = 8; ///< After this many silent heartbeats, it is closed.
    double linger = 5;        ///< For a client to take the last bytes and hang up.
    double stopping = 1;      ///< The same, when the server stops.
    double drain = 0;         ///< How long matches may go on before the server stops.
    double stuck = 2;         ///< A thread that is in one tick for this long is taken to be in an endless loop.
};

} // namespace limner::net
