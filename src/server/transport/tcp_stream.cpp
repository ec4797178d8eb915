#include "transport/tcp_stream.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>

namespace limner::net {
namespace {

bool mustWait(ssize_t result) {
    return result < 0 && (errno == EAGAIN || errno == EINTR);
}

} // namespace

TcpStream::TcpStream(Descriptor socket, const IpAddress& from) : address(from), socket_(std::move(socket)) {
    // If the client has already gone, the first read will find that out.
    constexpr int on = 1;
    setsockopt(descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    // Or the system would hide megabytes of stale news for a slow reader. What is in flight does not count.
    constexpr int unsent = 16 << 10;
    setsockopt(descriptor(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &unsent, sizeof unsent);
}

void TcpStream::close() {
    lease.reset();
    socket_ = Descriptor();
}

TcpStream::Input TcpStream::read(ReadBuffer& buffer) {
    const ssize_t result = ::recv(descriptor(), buffer.wire.data(), buffer.wire.size(), MSG_DONTWAIT);
    if (result <= 0) return {.ended = !mustWait(result)};
    const auto size = static_cast<std::size_t>(result);

    // So that one who wrote http: for https: can be told. No TLS record starts with a letter.
    if (!std::exchange(begun_, true) && buffer.wire[0] >= 'A' && buffer.wire[0] <= 'Z') tls_.reset();
    if (!tls_) return {{buffer.wire.data(), size}, size};
    buffer.plain.clear();
    tls_->open({buffer.wire.data(), size}, buffer.plain, out_);
    return {buffer.plain, size, tls_->state() != TlsSession::State::Open};
}

// The system forgets this whenever an acknowledgement has had to go alone.
void TcpStream::holdAcknowledgement() const {
    constexpr int off = 0;
    setsockopt(descriptor(), IPPROTO_TCP, TCP_QUICKACK, &off, sizeof off);
}

bool TcpStream::discard(ReadBuffer& buffer) const {
    const ssize_t result = ::recv(descriptor(), buffer.wire.data(), buffer.wire.size(), MSG_DONTWAIT);
    return result > 0 || mustWait(result);
}

void TcpStream::seal() {
    if (plain_.empty()) return;
    tls_->seal(plain_, out_);
    plain_.clear();
}

void TcpStream::finish() {
    finished_ = true;
    seal();
    if (tls_) tls_->close(out_);
}

std::size_t TcpStream::write() {
    seal();
    ssize_t result = 0;
    if (queued() > 0) result = ::send(descriptor(), &out_[written_], queued(), MSG_DONTWAIT | MSG_NOSIGNAL);
    // After a failure there is nobody to write to, but what the client sent before it went is still to be read.
    if (result < 0 && !mustWait(result)) writeFailed_ = true;
    const std::size_t taken = std::max<ssize_t>(result, 0);
    written_ = writeFailed_ ? out_.size() : written_ + taken;
    if (written_ >= queued()) out_.erase(0, std::exchange(written_, 0));
    if (finished_ && out_.empty()) ::shutdown(descriptor(), SHUT_WR);
    return taken;
}

void TcpStream::shrink() {
    constexpr std::size_t kept = 4096;
    for (std::string* bytes : {&plain_, &out_})
        if (bytes->empty() && bytes->capacity() > kept) bytes->shrink_to_fit();
}

} // namespace limner::net
