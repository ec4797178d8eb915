#pragma once

#include "host/quota.hpp"

namespace limner::net {

/// What the whole server may hold for its clients. docs/fairness.md states these, and an Account's.
struct ServerTotals {
    explicit ServerTotals(std::size_t bytes = 512 << 20) : memory(std::make_shared<Quota>(bytes)) {}

    std::shared_ptr<Quota> memory;
    std::shared_ptr<Quota> seats = std::make_shared<Quota>(50'000);
    std::shared_ptr<Quota> rooms = std::make_shared<Quota>(10'000);
};

/// What one client address is using of the server, on all threads and routes together.
struct Account : std::enable_shared_from_this<Account> {
    /// Each limit is multiplied by `scale`.
    explicit Account(const ServerTotals& totals, double scale = 1)
        : scale(scale), memory(scaled(64 << 20, scale), totals.memory), seats(scaled(400, scale), totals.seats),
          rooms(scaled(100, scale), totals.rooms), socketTime(0.2 * scale, 0.025 * scale),
          httpTime(0.2 * scale, 0.025 * scale), messageBytes((256 << 10) * scale, (1 << 20) * scale),
          jsonBytes((256 << 10) * scale, (64 << 10) * scale) {}

    /// The account lasts for as long as any of its charges.
    Charge charge(Quota Account::* quota, std::size_t amount = 0) {
        return Charge({shared_from_this(), &(this->*quota)}, amount);
    }
    /// Whether its WebSockets should be left unread for now.
    bool isThrottled(double now) const { return socketTime.isOverspent(now) || messageBytes.isOverspent(now); }

    const double scale;
    Quota memory; ///< Bytes of queues, shared components and values.
    Quota seats;  ///< Includes the seats that are kept for a resume.
    Quota rooms;
    Throttle socketTime; ///< Seconds of the server's work on its WebSockets.
    /// The same for its requests and joins. They are counted apart, so that they do not slow its players.
    Throttle httpTime;
    Throttle messageBytes; ///< Of the messages that it sends to rooms.
    Throttle jsonBytes;    ///< Of the broadcasts that it causes on the JSON protocol.

private:
    static std::size_t scaled(double limit, double scale) { return static_cast<std::size_t>(limit * scale); }
};

using AccountPtr = std::shared_ptr<Account>;

} // namespace limner::net
