#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <functional>
#include <future>
#include <memory>
#include <string>

struct ssl_ctx_st;

namespace limner::net {

// With an executor of a known type, Beast has far less to compile.
using TcpSocket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// The authorities that the system trusts. Null if OpenSSL cannot start.
using TrustStore = std::shared_future<std::shared_ptr<ssl_ctx_st>>;
/// Reading them takes several frames' time, so it has a thread.
TrustStore loadTrustStore();

/// A client's TLS, on a socket that outlives it. Its handlers are plain functions, so that OpenSSL's stream is compiled
/// once and not for each of Beast's operations.
class ClientTls {
public:
    using Done = std::function<void(boost::system::error_code, std::size_t)>;
    static constexpr std::size_t longestWrite = 16 << 10; ///< One record.

    /// The server must show a certificate for `host`, which is a name or a number. Throws a std::runtime_error.
    ClientTls(TcpSocket& socket, ssl_ctx_st* trust, const std::string& host);
    ~ClientTls();

    void startHandshake(Done done);
    /// What is wrong with the server's certificate, if that is why the handshake failed.
    std::string certificateProblem() const;

    void read(boost::asio::mutable_buffer into, Done done);
    void write(std::string bytes, Done done);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner::net
