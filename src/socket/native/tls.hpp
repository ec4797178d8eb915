#pragma once

#include "native/completion.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <future>
#include <memory>
#include <string>

struct ssl_ctx_st;

namespace limner::net {

// With an executor of a known type, Beast has far less to compile.
using TcpSocket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// The authorities that the system trusts. Null if OpenSSL cannot start.
using TrustStore = std::shared_future<std::shared_ptr<ssl_ctx_st>>;
/// Loading the certificates takes several frames' time, so it runs on its own thread.
TrustStore loadTrustStore();

/// A client's TLS, on a socket that outlives it. Its handlers' types are erased, so that OpenSSL's stream is compiled
/// once and not for each of Beast's operations.
class ClientTls {
public:
    static constexpr std::size_t longestWrite = 16 << 10; ///< One record.

    /// The server must show a certificate for `host`, which is a name or an IP address. Throws a std::runtime_error.
    ClientTls(TcpSocket& socket, ssl_ctx_st* trust, const std::string& host);
    ~ClientTls();

    void startHandshake(Completion done);
    /// What is wrong with the server's certificate, if that is why the handshake failed.
    std::string certificateProblem() const;

    void read(boost::asio::mutable_buffer into, Completion done);
    void write(std::string bytes, Completion done);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::net
