#pragma once

#include "address/origins.hpp"
#include "http/endpoint.hpp"
#include "limits.hpp"
#include "log.hpp"
#include "transport/tcp_stream.hpp"

#include <boost/asio/basic_waitable_timer.hpp>
#include <boost/asio/io_context.hpp>

#include <chrono>
#include <list>
#include <map>
#include <vector>

namespace limner::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
// With the executor named, no operation pays for a type-erased one.
using Executor = asio::io_context::executor_type;
using Clock = std::chrono::steady_clock;
using SteadyTimer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;

inline Clock::duration toDuration(double seconds) {
    return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

class Worker;
class Peer;
class Route;

/// What all the threads share. It is set before they start, and no message on a WebSocket changes any of it.
struct ServerState {
    struct WebSocketPath {
        UpgradeCheck upgradeCheck;
        std::vector<Route*> routes; ///< One for each thread.
    };

    /// Counts a connection against its address, or else says why not.
    std::optional<Refusal> count(TcpStream& stream) {
        return limits.perAddress == 0 ? std::nullopt : addresses.connect(stream.address, stream.lease, serverTime());
    }

    Log& log;
    Limits limits;
    std::size_t threads;
    AddressLimits addresses{limits.perAddress, ServerTotals(limits.memory)};
    Proxies proxies{};
    Origins origins{};
    std::optional<Certificate> certificate{};
    Site* site = nullptr;
    std::map<std::string, Endpoint, std::less<>> endpoints{};
    std::map<std::string, WebSocketPath, std::less<>> socketPaths{};
    std::string authority{}; ///< Where it listens, for a request that names no host.

    std::atomic<std::size_t> sockets = 0;         ///< The open WebSockets.
    std::atomic<std::size_t> httpConnections = 0; ///< All other connections.
    std::atomic<std::size_t> busyRoutes = 0;
    std::function<void()> onIdle{}; ///< Called, on any thread, when `busyRoutes` falls to 0.
};

/// One thread of the server, and what its connections share.
class Worker {
public:
    using Peers = std::list<std::shared_ptr<Peer>>;

    explicit Worker(ServerState& server) : server(server) {}

    /// Serves until stop(), and then closes every connection.
    void run();
    /// Any thread may call these four.
    void stop();
    /// With a `refusal`, it only tells the client why.
    void addConnection(TcpStream stream, std::optional<Refusal> refusal);
    /// Seconds since the current tick began, or 0. A game's code runs only in a tick.
    double timeInTick() const {
        const double start = tickStart.load(std::memory_order_relaxed);
        return start == 0 ? 0 : serverTime() - start;
    }
    bool isStuck() const { return timeInTick() > server.limits.stuck; }

    /// Defers work until the address is within its time budget again. The order is kept.
    void postpone(AccountPtr account, std::function<void()> work);

    bool stopping() const { return stopping_; }
    /// Whether a new HTTP connection must displace an old one. A thread that has under its share of them is exempt, or
    /// idle connections on one thread could leave the others no room.
    bool isCrowded() const;
    /// Counts and logs a refusal.
    void refused(Refusal cause, const IpAddress& address, std::string_view reason);

    ServerState& server;
    ThreadCounters counters;
    ReadBuffer buffer;
    asio::io_context context{1};
    Peers httpConnections; ///< The connections that are not open WebSockets, the longest idle first.
    std::vector<std::shared_ptr<Route>> routes;
    std::atomic<double> tickStart = 0; ///< 0 between ticks.

private:
    void dropHttpConnections();
    void awaitPostponed();

    std::list<std::pair<AccountPtr, std::function<void()>>> postponed_;
    SteadyTimer postponedTimer_{context};
    std::atomic<bool> stopping_ = false;
};

} // namespace limner::net
