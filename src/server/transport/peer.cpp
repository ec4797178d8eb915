#include "transport/peer.hpp"

#include <array>

namespace limner::net {

Peer::Peer(Hub& hub, TcpSocket socket)
    : hub(hub), socket(std::move(socket)), alarm_(this->socket.get_executor()), list_(&hub.visitors),
      place_(list_->insert(list_->end(), this)) {}

Peer::~Peer() {
    if (list_) list_->erase(place_);
}

void Peer::enlist(Hub::Peers& list) {
    if (!list_) return;
    list.splice(list.end(), *list_, place_);
    list_ = &list;
}

void Peer::drop() {
    if (list_) std::exchange(list_, nullptr)->erase(place_);
    ending_ = true;
    ErrorCode ignored;
    std::ignore = socket.close(ignored);
    alarm_.cancel();
}

void Peer::flush() {
    if (blocked_ || !socket.is_open()) return;
    ErrorCode failure;
    if (queued() > 0) written_ += socket.write_some(asio::buffer(out_) + written_, failure);
    // After a failure there is nobody to write to, but what the client sent before it went is still to be read.
    if (failure && failure != asio::error::would_block) unheard_ = true;
    if (unheard_) written_ = out_.size();
    if (written_ >= queued()) out_.erase(0, std::exchange(written_, 0));

    if (queued() > 0) {
        blocked_ = true;
        socket.async_wait(TcpSocket::wait_write, [this, self = shared_from_this()](ErrorCode) {
            const std::size_t before = queued();
            blocked_ = false;
            flush();
            if (queued() < before && !ending_) progressed();
        });
    } else if (ending_) {
        std::ignore = socket.shutdown(TcpSocket::shutdown_send, failure);
        if (inputEnded_) drop();
    }
}

void Peer::shrink() {
    constexpr std::size_t kept = 4096;
    if (out_.empty() && out_.capacity() > kept) out_.shrink_to_fit();
}

void Peer::end() {
    if (std::exchange(ending_, true)) return;
    ErrorCode ignored;
    std::ignore = socket.cancel(ignored);
    enlist(hub.visitors);
    setAlarm(hub.limits.linger);
    flush();
    discardInput();
}

// Closing a socket that has unread input resets the connection, and the client may then never see our last words.
void Peer::discardInput() {
    socket.async_wait(TcpSocket::wait_read, [this, self = shared_from_this()](ErrorCode failure) {
        std::array<char, 64 << 10> waste;
        if (!failure) socket.read_some(asio::buffer(waste), failure);
        if (!failure || failure == asio::error::would_block) return discardInput();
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
