#include "transport/route.hpp"

#include "host/prefetch.hpp"
#include "native/disk.hpp"
#include "transport/web_socket_peer.hpp"
#include "words.hpp"

namespace limner::net {

Route::Route(Worker& worker, Service& service, const RoutePolicy& policy)
    : worker(worker), service(service), policy(policy), epoll_(epoll_create1(EPOLL_CLOEXEC)),
      timer_(worker.context.get_executor()) {
    if (!epoll_) throw Error("cannot watch sockets: " + lastSystemError());
}

// By edges, or the system would look at each socket that was ready a second time, in the next tick.
bool Route::watch(int operation, WebSocketPeer& peer, int socket) {
    epoll_event wanted{.events = EPOLLIN | EPOLLRDHUP | EPOLLET, .data = {.ptr = &peer}};
    return epoll_ctl(epoll_.get(), operation, socket, &wanted) == 0;
}

void Route::rearm(WebSocketPeer& peer, int socket) {
    watch(EPOLL_CTL_MOD, peer, socket);
}

bool Route::add(const std::shared_ptr<WebSocketPeer>& peer, int socket) {
    if (!watch(EPOLL_CTL_ADD, *peer, socket)) return false;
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

void Route::remove(WebSocketPeer& peer, int socket) {
    epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, socket, nullptr);
    leaving_.push_back(&peer);
    counters.sockets.set(counters.sockets.get() - 1);
    --worker.server.sockets;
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
    ready_.resize(peers_.size() + 1);
    const int count = epoll_wait(epoll_.get(), ready_.data(), static_cast<int>(ready_.size()), 0);
    const auto events = std::span(ready_).first(std::max(count, 0));
    for (const epoll_event& event : events) prefetch(event.data.ptr, sizeof(WebSocketPeer));
    for (const epoll_event& event : events) {
        auto* peer = static_cast<WebSocketPeer*>(event.data.ptr);
        if (peer->noteInput(event.events != EPOLLIN)) unread_.push_back(peer);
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

// By index, since telling the service of one may end others.
void Route::notifyClosed() {
    while (notified_ < leaving_.size()) leaving_[notified_++]->notifyService();
}

void Route::finishTick(WorkClock& clock) {
    // Telling the service of a leaver can make others due, and writing can make others leave.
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
