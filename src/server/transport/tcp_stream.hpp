#pragma once

#include "address/address_limits.hpp"
#include "host/prefetch.hpp"
#include "posix/descriptor.hpp"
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
    TcpStream(Descriptor socket, const IpAddress& from);

    int descriptor() const { return socket_.get(); }
    bool isOpen() const { return static_cast<bool>(socket_); }
    /// Closes it at once.
    void close();

    /// From now on it speaks TLS, unless the client turns out not to.
    void secure(std::unique_ptr<TlsSession> session) { tls_ = std::move(session); }
    bool isSecure() const { return tls_ != nullptr; }
    /// Empty unless TLS has failed.
    std::string_view tlsFailure() const { return tls_ ? tls_->failure() : ""; }

    /// One call of the system. TLS may queue an answer of its own.
    Input read(ReadBuffer& buffer);
    /// Lets what is next read be acknowledged by the next write. A packet of its own would cost as much as that write.
    void holdAcknowledgement() const;
    /// The same, for input that is no longer wanted. False at its end.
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
    /// Offers all that is queued in one call of the system. Returns how many bytes that took.
    std::size_t write();
    /// Whether a write has failed, because the client has gone.
    bool unheard() const { return unheard_; }
    /// Gives back the memory that a burst took.
    void shrink();

    IpAddress address; ///< Of the other end, or of the client for which that speaks.
    AddressLimits::Lease lease{nullptr, {}};

private:
    void seal();

    Descriptor socket_;
    std::unique_ptr<TlsSession> tls_;
    std::string plain_; // waits to be sealed, so that a tick's messages share a record
    std::string out_;
    std::size_t written_ = 0;
    bool begun_ = false;
    bool unheard_ = false;
    bool finished_ = false;
};

} // namespace limner::net
