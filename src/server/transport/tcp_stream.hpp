#pragma once

#include "address/address_limits.hpp"
#include "host/prefetch.hpp"
#include "tcp_socket.hpp"
#include "transport/tls.hpp"

#include <span>

namespace limner::net {

/// Where a thread's reads land, whichever connection they are for.
struct ReadBuffer {
    std::array<char, 64 << 10> wire;
    std::string plain;
};

/// A client's socket, its TLS if it has any, and what waits to be written to it. It never blocks, and belongs to no
/// thread.
class TcpStream {
public:
    struct Input {
        std::span<char> bytes{};  ///< In the ReadBuffer.
        std::size_t received = 0; ///< How many the system gave for those.
        bool ended = false;       ///< No more will come.
    };

    TcpStream() = default;
    TcpStream(os::TcpSocket socket, const IpAddress& from);

    os::TcpSocket::Handle descriptor() const { return socket_.handle(); }
    bool isOpen() const { return socket_.isOpen(); }
    /// Closes it at once.
    void close();

    /// Uses TLS from now on, unless the client's first bytes are plain HTTP.
    void secure(std::unique_ptr<TlsSession> session) { tls_ = std::move(session); }
    bool isSecure() const { return tls_ != nullptr; }
    /// Empty unless TLS has failed.
    std::string_view tlsFailure() const { return tls_ ? tls_->failure() : ""; }

    /// Reads with one system call. TLS may queue a reply of its own.
    Input read(ReadBuffer& buffer);
    /// Lets the next write carry the acknowledgement of the next read. A separate packet would cost as much as that
    /// write.
    void delayAcknowledgement() const { socket_.delayAcknowledgement(); }
    /// Reads and discards input. False at the end of the stream.
    bool discard(ReadBuffer& buffer) const;

    void queue(std::string_view bytes) {
        const std::string& to = (tls_ ? plain_ : out_).append(bytes);
        // A broadcast writes to more buffers in turn than a processor can follow by itself.
        prefetch(to.data() + to.size(), 192);
    }
    /// Nothing more will be queued. The client is told so once all has been written.
    void finish();
    std::size_t queued() const { return plain_.size() + out_.size() - written_; }
    /// The memory that its queues take.
    std::size_t capacity() const { return plain_.capacity() + out_.capacity(); }
    /// Writes what is queued with one system call. Returns how many bytes were written.
    std::size_t write();
    /// Whether a write has failed, because the client has gone.
    bool writeFailed() const { return writeFailed_; }
    /// Gives back the memory that a burst took.
    void shrink();

    IpAddress address; ///< The other end's address or, behind a proxy, the client's.
    AddressLimits::Lease lease{nullptr, {}};

private:
    void seal();

    os::TcpSocket socket_;
    std::unique_ptr<TlsSession> tls_;
    std::string plain_; // waits to be encrypted, so that a tick's messages share a record
    std::string out_;
    std::size_t written_ = 0;
    bool begun_ = false;
    bool writeFailed_ = false;
    bool finished_ = false;
};

} // namespace limner::net
