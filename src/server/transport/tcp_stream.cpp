#include "transport/tcp_stream.hpp"

#include <utility>

namespace limner::net {

TcpStream::TcpStream(os::TcpSocket socket, const IpAddress& from) : address(from), socket_(std::move(socket)) {
    socket_.disableDelay();
    socket_.limitUnsentBytes(16 << 10); // or the system would hide megabytes of stale snapshots for a slow reader
}

void TcpStream::close() {
    lease.reset();
    socket_ = {};
}

TcpStream::Input TcpStream::read(ReadBuffer& buffer) {
    const auto [size, mustWait, error] = socket_.receive(buffer.wire);
    if (size == 0) return {.ended = !mustWait};

    // Accepts plain HTTP, so that a client which used http: for https: can be told. No TLS record starts with a letter.
    if (!std::exchange(begun_, true) && buffer.wire[0] >= 'A' && buffer.wire[0] <= 'Z') tls_.reset();
    if (!tls_) return {{buffer.wire.data(), size}, size};
    buffer.plain.clear();
    tls_->open({buffer.wire.data(), size}, buffer.plain, out_);
    return {buffer.plain, size, tls_->state() != TlsSession::State::Open};
}

bool TcpStream::discard(ReadBuffer& buffer) const {
    const os::TcpSocket::Transfer received = socket_.receive(buffer.wire);
    return received.size > 0 || received.mustWait;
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
    os::TcpSocket::Transfer sent;
    if (queued() > 0) sent = socket_.send({&out_[written_], queued()});
    // After a failure there is nobody to write to, but what the client sent before it went is still to be read.
    if (sent.error) writeFailed_ = true;
    written_ = writeFailed_ ? out_.size() : written_ + sent.size;
    if (written_ >= queued()) out_.erase(0, std::exchange(written_, 0));
    if (finished_ && out_.empty()) socket_.finishSending();
    return sent.size;
}

void TcpStream::shrink() {
    constexpr std::size_t kept = 4096;
    for (std::string* bytes : {&plain_, &out_})
        if (bytes->empty() && bytes->capacity() > kept) bytes->shrink_to_fit();
}

} // namespace limner::net
