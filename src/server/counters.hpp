#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

// What the server counts for /metrics.
namespace limner::net {

/// A number that one thread writes and any may read. Adding to it takes no locked instruction.
class AtomicCounter {
public:
    void set(std::uint64_t value) { value_.store(value, std::memory_order_relaxed); }
    void add(std::uint64_t more) { set(get() + more); }
    std::uint64_t get() const { return value_.load(std::memory_order_relaxed); }

private:
    std::atomic<std::uint64_t> value_ = 0;
};

/// Why a connection or a request was turned away.
enum class Refusal : std::uint8_t {
    AddressConnections,
    AddressMemory,
    AddressRate,
    BadMessage,
    BadRequest,
    Draining,
    Flood,
    Full,
    Origin,
    RoomFull,
    Seat,
    SlowReader,
    Timeout,
    Tls,
    Token,
    TryLater,
};

inline constexpr auto refusalNames = std::to_array<std::string_view>(
    {"address_connections", "address_memory", "address_rate", "bad_message", "bad_request", "draining", "flood", "full",
     "origin", "room_full", "seat", "slow_reader", "timeout", "tls", "token", "try_later"});
static_assert(refusalNames.size() == static_cast<std::size_t>(Refusal::TryLater) + 1);

/// A histogram of how late a service's advances began.
struct Lateness {
    /// In seconds. The fifth is a room's tick.
    static constexpr std::array bounds{0.001, 0.002, 0.004, 0.008, 0.0167, 0.0333, 0.05, 0.1, 0.25, 1.0};

    void note(double seconds) {
        counts[std::lower_bound(bounds.begin(), bounds.end(), seconds) - bounds.begin()].add(1);
        microseconds.add(static_cast<std::uint64_t>(seconds * 1e6));
    }

    /// Each counts the samples up to its bound and above the previous one.
    std::array<AtomicCounter, bounds.size() + 1> counts;
    AtomicCounter microseconds;
};

/// For one WebSocket path on one thread.
struct RouteCounters {
    AtomicCounter sockets;
    Lateness lateness;
};

/// For one thread, on cache lines that no other thread writes.
struct alignas(64) ThreadCounters {
    AtomicCounter accepted;
    AtomicCounter httpConnections;
    AtomicCounter bytesIn;
    AtomicCounter bytesOut;
    std::array<AtomicCounter, refusalNames.size()> refusals;
};

/// What one thread's rooms hold, for other threads to read. It is a tenth of a second old at most.
struct alignas(64) RoomStats {
    AtomicCounter rooms;
    AtomicCounter seats;
    AtomicCounter players;
    AtomicCounter ticks;
    AtomicCounter lateTicks;
};

} // namespace limner::net
