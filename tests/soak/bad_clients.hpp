#pragma once

#include "event_log.hpp"
#include "tcp.hpp"

#include <limner/random.hpp>

#include <list>

namespace limner::soak {

/// Connections that send garbage to each of a server's addresses. One counts once the server has answered it or hung
/// up.
class BadClients {
public:
    BadClients(std::uint64_t seed, EventLog& eventLog) : random_(seed), eventLog_(eventLog) {}

    void add(int port, double now);
    void update(double now);
    bool empty() const { return badClients_.empty(); }

private:
    struct BadClient {
        Tcp socket;
        Event kind;
        std::string afterUpgrade;
        double leavesAt = 0;
    };

    std::string noise();
    std::string badRequest();
    std::string badFrames(bool text);

    Random random_;
    EventLog& eventLog_;
    std::list<BadClient> badClients_;
};

} // namespace limner::soak
