#pragma once

#include "host/service.hpp"
#include "poller.hpp"
#include "transport/work_clock.hpp"
#include "transport/worker.hpp"

#include <unordered_map>

namespace limner::net {

class WebSocketPeer;

/// A service at its path on one thread, and its WebSockets. While it is busy it ticks: it reads those that have sent
/// anything, advances the service, and writes to those that are due anything.
///
/// Nothing leaves between ticks, so nothing is gained by waking for a packet as it comes. The sockets are therefore in
/// a Poller of the route's own, which is asked once in a tick, and a message costs one read and no wake-up.
/// A socket whose address is overspent is left unread, so that TCP slows its sender.
class Route {
public:
    /// Throws std::system_error if the system has no descriptor for it.
    Route(Worker& worker, Service& service, const RoutePolicy& policy);

    /// False if the system will not watch its socket.
    bool add(const std::shared_ptr<WebSocketPeer>& peer, os::TcpSocket::Handle socket);
    /// Has the socket reported again, because one read has not emptied it.
    void rearm(WebSocketPeer& peer, os::TcpSocket::Handle socket);
    /// Stops reading the peer, and releases it at the end of the tick.
    void remove(WebSocketPeer& peer, os::TcpSocket::Handle socket);
    void flushAfterAdvance(WebSocketPeer& peer) { due_.push_back(&peer); }
    /// Lets the service finish its work, as in a tick.
    void finish();
    /// Closes them all, and ticks no more.
    void stop();

    Worker& worker;
    Service& service;
    const RoutePolicy policy;
    RouteCounters counters;

private:
    void await();
    void tick();
    void readSockets(WorkClock& clock);
    void noteLateness();
    void notifyClosed();
    void finishTick(WorkClock& clock);

    os::Poller poller_;
    SteadyTimer timer_;
    std::unordered_map<WebSocketPeer*, std::shared_ptr<WebSocketPeer>> peers_;
    std::vector<WebSocketPeer*> unread_; // the longest waiting first
    std::vector<WebSocketPeer*> due_;
    std::vector<WebSocketPeer*> leaving_;
    std::size_t notified_ = 0; // how many of those the service knows of
    Clock::time_point nextTick_;
    double nextHeartbeat_ = 0;
    bool awake_ = false;
};

} // namespace limner::net
