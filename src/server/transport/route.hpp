#pragma once

#include "host/service.hpp"
#include "transport/peer.hpp"

#include <vector>

namespace limner::net {

/// A service at its address. This advances it while it is busy, and each time writes to the clients that are due any.
class Route {
public:
    Route(const Executor& executor, Service& service, const Terms& terms)
        : service(service), terms(terms), alarm_(executor) {}

    /// A line has opened, so the service may have become busy.
    void wake();
    void flushAfterAdvance(std::shared_ptr<Peer> peer) { due_.push_back(std::move(peer)); }
    /// For good.
    void stop();

    Service& service;
    const Terms terms;

private:
    void await(Clock::time_point time);
    void tick();

    Alarm alarm_;
    std::vector<std::shared_ptr<Peer>> due_;
    bool awake_ = false;
    bool stopped_ = false;
};

} // namespace limner::net
