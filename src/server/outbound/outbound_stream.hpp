#pragma once

#include "strings.hpp"
#include "tcp_socket.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the libraries' names
struct ssl_ctx_st;
struct ssl_st;
// NOLINTEND(readability-identifier-naming)

namespace limner::net {

/// Another server that this one connects to.
struct Destination {
    std::string host{}; ///< A name, an IP address, or the path of a Unix socket, which starts with a slash.
    int port = 0;
    std::shared_ptr<ssl_ctx_st> tls{}; ///< Null for no TLS.

    /// Requires TLS, with a certificate for `host` from an authority that the system trusts. This reads the system's
    /// certificates, or those that SSL_CERT_FILE and SSL_CERT_DIR name, so that no connection has to.
    void requireTls();
};

/// A blocking connection to a Destination, for one thread at a time and never a room's thread. Any method may throw an
/// Error that gives the cause, after which the stream is unusable.
class OutboundStream {
public:
    using Clock = std::chrono::steady_clock;
    struct Timeout : Error {
        Timeout() : Error("it does not answer") {}
    };

    /// `timeout` is for connecting to each of the host's addresses, for the handshake, and for each write.
    OutboundStream(const Destination& destination, Clock::duration timeout, std::stop_token stop = {});

    void write(std::string_view bytes);
    /// The bytes that come next. Empty if the other side has closed, and nothing if none have come by the deadline.
    std::optional<std::string> read(Clock::time_point deadline);

private:
    void connectToHost(const Destination& destination);
    void connectTo(const std::string& address, int port);
    void startTls(const Destination& destination);
    bool waitFor(os::TcpSocket::Readiness readiness, Clock::time_point deadline) const;
    void send(std::string_view bytes) const;
    std::optional<std::string> receive(Clock::time_point deadline) const;
    void flushTls() const;
    void requireTlsWantsInput(int result) const;

    Clock::duration timeout_;
    std::stop_token stop_;
    os::TcpSocket socket_;
    std::shared_ptr<ssl_st> tls_;
};

} // namespace limner::net
