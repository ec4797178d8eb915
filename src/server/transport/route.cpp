#include "transport/route.hpp"

#include "host/prefetch.hpp"
#include "transport/web_socket_peer.hpp"

namespace limner::net {

Route::Route(Worker& worker, Service& service, const RoutePolicy& policy)
    : worker(worker), service(service), policy(policy), timer_(worker.context.get_executor()) {}

void Route::rearm(WebSocketPeer& peer, os::TcpSocket::Handle socket) {
    poller_.rearm(socket, &peer);
}

bool Route::add(const std::shared_ptr<WebSocketPeer>& peer, os::TcpSocket::Handle socket) {
    if (!poller_.add(socket, peer.get())) return false;
    peers_.emplace(peer.get(), peer);
    counters.sockets.add(1);
    if (!std::exchange(awake_, true)) {
        ++worker.server.busyRoutes;
        nextTick_ = Clock::now();
        nextHeartbeat_ = serverTime() + worker.server.limits.heartbeat;
        await();
    }
    return true;
}

void Route::remove(WebSocketPeer& peer, os::TcpSocket::Handle socket) {
    poller_.remove(socket);
    leaving_.push_back(&peer);
    counters.sockets.set(counters.sockets.get() - 1);
    --worker.server.sockets;
}

void Route::finish() {
    worker.tickStart.store(serverTime(), std::memory_order_relaxed);
    notifyClosed();
    service.finish();
    worker.tickStart.store(0, std::memory_order_relaxed);
}

void Route::stop() {
    timer_.cancel();
    for (const auto& [peer, owner] : peers_) peer->stop();
    WorkClock clock;
    finishTick(clock);
}

void Route::await() {
    timer_.expires_at(nextTick_);
    timer_.async_wait([this](ErrorCode) {
        if (!worker.stopping()) tick();
    });
}

void Route::readSockets(WorkClock& clock) {
    const std::span<const os::Poller::Event> events = poller_.poll();
    for (const os::Poller::Event& event : events) prefetch(event.owner, sizeof(WebSocketPeer));
    for (const os::Poller::Event& event : events) {
        auto* peer = static_cast<WebSocketPeer*>(event.owner);
        if (peer->noteInput(event.hungUp)) unread_.push_back(peer);
    }
    clock.lap();
    std::erase_if(unread_, [&](WebSocketPeer* peer) { return peer->readInput(clock); });
}

void Route::tick() {
    WorkClock clock;
    const double now = clock.now();
    worker.tickStart.store(now, std::memory_order_relaxed);
    readSockets(clock);
    if (now >= nextHeartbeat_) {
        nextHeartbeat_ = now + worker.server.limits.heartbeat;
        for (const auto& [peer, owner] : peers_) peer->heartbeat();
    }

    notifyClosed();
    noteLateness();
    service.advance(serverTime());
    finishTick(clock);
    worker.tickStart.store(0, std::memory_order_relaxed);

    awake_ = service.busy() || !peers_.empty();
    if (awake_) return await();
    if (--worker.server.busyRoutes == 0) worker.server.onIdle();
}

// A late tick does not move the next. Those that were missed are not made up, but each counts, or a long stall would
// look like one late tick among many.
void Route::noteLateness() {
    const Clock::time_point now = Clock::now();
    for (; nextTick_ <= now; nextTick_ += toDuration(1 / policy.advanceRate))
        counters.lateness.note(std::chrono::duration<double>(now - nextTick_).count());
}

// By index, since telling the service of one close may close other connections.
void Route::notifyClosed() {
    while (notified_ < leaving_.size()) leaving_[notified_++]->notifyService();
}

void Route::finishTick(WorkClock& clock) {
    // Telling the service of a close can queue more writes, and a write can close a connection.
    do {
        notifyClosed();
        for (WebSocketPeer* peer : due_) peer->flushDue(clock);
        due_.clear();
    } while (notified_ < leaving_.size());
    if (!leaving_.empty()) std::erase_if(unread_, [](const WebSocketPeer* peer) { return !peer->isRouted(); });
    for (WebSocketPeer* peer : leaving_) peers_.erase(peer);
    notified_ = 0;
    leaving_.clear();
}

} // namespace limner::net
