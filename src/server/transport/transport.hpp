#pragma once

#include "address/ip_address.hpp"
#include "address/origins.hpp"
#include "host/service.hpp"
#include "http/endpoint.hpp"
#include "limits.hpp"
#include "log.hpp"

#include <memory>
#include <string>
#include <vector>

namespace limner::net {

/// Which of so many threads a room is on.
std::size_t threadOfRoom(std::string_view room, std::size_t threads);

/// The server's sockets: HTTP, and WebSockets for services, with or without TLS. The thread that calls run() only
/// accepts connections and handles signals. Workers take the connections in turn, and a WebSocket moves to its room's
/// worker. A spare worker has no rooms. It refuses clients that are over their limits, and answers while all the others
/// are held up.
class Transport {
public:
    struct Address {
        std::string host; ///< In numbers, and in brackets if it is IPv6.
        int port = 0;
        bool isWildcard = false;
    };
    struct AllCounters {
        std::vector<const ThreadCounters*> threads;                      ///< The spare is last.
        std::map<std::string, std::vector<const RouteCounters*>> routes; ///< By path, and then by thread.
    };

    /// The log must outlive it.
    Transport(Log& log, const Limits& limits, std::size_t threads);
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    ~Transport();

    // These come before run(), and throw an Error that gives the cause.
    void serve(const ServerOptions& options);
    void secure(const std::string& chainFile, const std::string& keyFile);
    void trust(Proxies proxies);
    void allow(Origins origins);
    Address listen(const std::string& host, int port);
    /// After listen(). There is a service for each thread, which must last until run() has returned.
    void route(const std::string& path, const std::vector<Service*>& services, const RoutePolicy& policy,
               UpgradeCheck upgradeCheck = {});
    void endpoint(const std::string& path, Endpoint endpoint);
    /// From now on SIGINT does as stop(), and SIGHUP reads any certificate again. SIGTERM calls `onDrain`, and stops it
    /// when no service is busy, when Limits::drain has passed, or when it comes again.
    void handleSignals(const std::function<void()>& onDrain);

    /// Serves until stop(), and then closes every connection. False if a thread is stuck, and was left running: the
    /// process must then exit without destroying anything that the thread may use.
    [[nodiscard]] bool run();

    // Any thread may call the rest.
    void stop();
    void post(std::size_t thread, std::function<void()> work);
    bool isStuck(std::size_t thread) const;
    /// They last as long as it does.
    AllCounters allCounters() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::net
