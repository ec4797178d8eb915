#include "transport/peer.hpp"

namespace limner::net {

Peer::Peer(Hub& hub, TcpStream stream)
    : hub(hub), stream(std::move(stream)), watch_(hub.context.get_executor()), alarm_(hub.context.get_executor()) {}

Peer::~Peer() {
    unwatch();
}

void Peer::enlist(bool last) {
    if (!stream.isOpen()) return;
    const auto place = last ? hub.visitors.end() : hub.visitors.begin();
    if (place_) return hub.visitors.splice(place, hub.visitors, *place_);
    place_ = hub.visitors.insert(place, shared_from_this());
    hub.tally.visitors.set(hub.visitors.size());
    ++hub.commons.visitors;
}

TcpStream Peer::release() {
    ending_ = true;
    unwatch();
    alarm_.cancel();
    TcpStream released = std::exchange(stream, {});
    if (const auto place = std::exchange(place_, std::nullopt)) {
        --hub.commons.visitors;
        hub.tally.visitors.set(hub.visitors.size() - 1);
        hub.visitors.erase(*place); // last, since that may have been its only owner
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
    const TcpStream::Input input = stream.read(hub.buffer);
    hub.tally.bytesIn.add(input.received);
    if (input.ended && !stream.tlsFailure().empty()) hub.refused(Refusal::Tls, stream.address, stream.tlsFailure());
    return input;
}

void Peer::flush() {
    if (blocked_ || !stream.isOpen()) return;
    hub.tally.bytesOut.add(stream.write());
    if (stream.queued() > 0) {
        blocked_ = true;
        await(Watch::wait_write, [this] {
            const std::uint64_t before = hub.tally.bytesOut.get();
            blocked_ = false;
            flush();
            if (!ending_ && (!blocked_ || hub.tally.bytesOut.get() > before)) progressed();
        });
    } else if (ending_ && inputEnded_) {
        drop();
    }
}

void Peer::end() {
    if (std::exchange(ending_, true)) return;
    stream.finish();
    enlist();
    setAlarm(hub.commons.limits.linger);
    flush();
    discardInput();
}

// Closing a socket that has unread input resets the connection, and the client may then never see our last words.
void Peer::discardInput() {
    await(Watch::wait_read, [this] {
        if (stream.discard(hub.buffer)) return discardInput();
        inputEnded_ = true;
        if (!blocked_) drop();
    });
}

void Peer::setAlarm(double seconds) {
    alarm_.expires_after(lasting(seconds));
    alarm_.async_wait([weak = weak_from_this()](ErrorCode cancelled) {
        const auto self = weak.lock();
        // It may have been set again when it was too late to cancel.
        if (cancelled || !self || self->alarm_.expiry() > Clock::now()) return;
        if (self->ending_) return self->drop();
        self->alarm();
    });
}

} // namespace limner::net
