#pragma once

#include "host/service.hpp"
#include "limits.hpp"
#include "log.hpp"

#include <memory>
#include <string>

namespace limner::net {

/// The server's sockets: HTTP, and WebSockets for services. It runs on one thread.
class Transport {
public:
    /// The log and the services must outlive it.
    explicit Transport(Log& log, const Limits& limits = {});
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    ~Transport();

    void route(std::string path, Service& service, const Terms& terms);
    /// These two throw an Error that gives the cause.
    void serve(const std::string& folder);
    /// Returns its address, such as "http://127.0.0.1:8080/".
    std::string listen(const std::string& host, int port);
    /// From now on SIGINT and SIGTERM do as stop().
    void heedSignals();
    /// Serves until stop(), and then closes every connection.
    void run();

    /// Any thread may call these two, at any time.
    void stop();
    int port() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::net
