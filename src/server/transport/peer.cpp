#include "transport/peer.hpp"

namespace limner::net {

Peer::Peer(Worker& worker, TcpStream stream)
    : worker(worker), stream(std::move(stream)), watch_(worker.context.get_executor()),
      timer_(worker.context.get_executor()) {}

Peer::~Peer() {
    unwatch();
}

void Peer::markIdleOrder(bool last) {
    if (!stream.isOpen()) return;
    const auto place = last ? worker.httpConnections.end() : worker.httpConnections.begin();
    if (place_) return worker.httpConnections.splice(place, worker.httpConnections, *place_);
    place_ = worker.httpConnections.insert(place, shared_from_this());
    worker.counters.httpConnections.set(worker.httpConnections.size());
    ++worker.server.httpConnections;
}

TcpStream Peer::release() {
    ending_ = true;
    unwatch();
    timer_.cancel();
    TcpStream released = std::exchange(stream, {});
    if (const auto place = std::exchange(place_, std::nullopt)) {
        --worker.server.httpConnections;
        worker.counters.httpConnections.set(worker.httpConnections.size() - 1);
        worker.httpConnections.erase(*place); // last, since that may have been its only owner
    }
    return released;
}

void Peer::drop() {
    release().close();
}

bool Peer::watch() {
    ErrorCode failure;
    if (!watch_.is_open()) std::ignore = watch_.assign(stream.descriptor(), failure);
    return !failure;
}

void Peer::unwatch() {
    if (watch_.is_open()) watch_.release();
}

TcpStream::Input Peer::read() {
    const TcpStream::Input input = stream.read(worker.buffer);
    worker.counters.bytesIn.add(input.received);
    if (input.ended && !stream.tlsFailure().empty()) worker.refused(Refusal::Tls, stream.address, stream.tlsFailure());
    return input;
}

void Peer::flush() {
    if (blocked_ || !stream.isOpen()) return;
    worker.counters.bytesOut.add(stream.write());
    if (stream.queued() > 0) {
        blocked_ = true;
        await(Watch::wait_write, [this] {
            const std::uint64_t before = worker.counters.bytesOut.get();
            blocked_ = false;
            flush();
            if (!ending_ && (!blocked_ || worker.counters.bytesOut.get() > before)) progressed();
        });
    } else if (ending_ && inputEnded_) {
        drop();
    }
}

void Peer::end() {
    if (std::exchange(ending_, true)) return;
    stream.finish();
    markIdleOrder();
    setTimeout(worker.server.limits.linger);
    flush();
    discardInput();
}

// Closing a socket that has unread input resets the connection, and the client may then lose our last bytes.
void Peer::discardInput() {
    await(Watch::wait_read, [this] {
        if (stream.discard(worker.buffer)) return discardInput();
        inputEnded_ = true;
        if (!blocked_) drop();
    });
}

void Peer::setTimeout(double seconds) {
    timer_.expires_after(toDuration(seconds));
    timer_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
        const auto self = weak.lock();
        // It may have been set again when it was too late to cancel.
        if (cancelled || !self || self->timer_.expiry() > Clock::now()) return;
        if (self->ending_) return self->drop();
        self->onTimeout();
    });
}

} // namespace limner::net
