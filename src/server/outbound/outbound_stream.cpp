#include "outbound/outbound_stream.hpp"

#include "native/disk.hpp"
#include "outbound/detached.hpp"

#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

namespace limner::net {
namespace {

using ReadBuffer = std::array<char, 16 << 10>;

std::shared_ptr<addrinfo> resolve(const std::string& host, int port) {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found);
    if (error != 0) throw Error(gai_strerror(error));
    return {found, freeaddrinfo};
}

/// False if no certificate can be checked against that host.
bool expectHost(SSL* tls, std::string host) {
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls), host.c_str()) == 1) return true;
    if (host.ends_with('.')) host.pop_back();
    if (host.empty() || host.starts_with('.')) return false; // OpenSSL would accept any name, or any subdomain
    SSL_set_hostflags(tls, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return SSL_set1_host(tls, host.c_str()) == 1 &&
           SSL_ctrl(tls, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data()) == 1;
}

} // namespace

bool Destination::readAuthority(std::string_view authority) {
    if (const std::size_t colon = authority.rfind(':'); colon != std::string_view::npos && !authority.ends_with(']')) {
        const std::string_view digits = authority.substr(colon + 1);
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
        if (error != std::errc() || end != digits.data() + digits.size() || port < 1 || port > 65535) return false;
        authority = authority.substr(0, colon);
    }
    const bool inBrackets = authority.starts_with('[') && authority.ends_with(']');
    host = inBrackets ? authority.substr(1, authority.size() - 2) : authority;
    return true;
}

void Destination::requireTls() {
    tls.reset(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    if (!tls || SSL_CTX_set_default_verify_paths(tls.get()) != 1) throw Error("OpenSSL cannot start");
    SSL_CTX_set_verify(tls.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_min_proto_version(tls.get(), std::max<long>(SSL_CTX_get_min_proto_version(tls.get()), TLS1_2_VERSION));
}

void OutboundStream::Socket::reset(int next) {
    if (descriptor >= 0) close(descriptor);
    descriptor = next;
}

OutboundStream::OutboundStream(const Destination& destination, Clock::duration timeout, std::stop_token stop)
    : timeout_(timeout), stop_(std::move(stop)) {
    if (destination.host.starts_with('/')) {
        sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
        if (destination.host.size() >= sizeof address.sun_path) throw Error("the socket's path is too long");
        destination.host.copy(address.sun_path, destination.host.size());
        connectTo(reinterpret_cast<const sockaddr&>(address), sizeof address);
    } else {
        connectToHost(destination);
    }
    if (destination.tls) startTls(destination);
}

void OutboundStream::connectToHost(const Destination& destination) {
    const std::shared_ptr<addrinfo> addresses =
        runDetached(stop_, [host = destination.host, port = destination.port] { return resolve(host, port); });
    for (const addrinfo* address = addresses.get(); address; address = address->ai_next) {
        try {
            connectTo(*address->ai_addr, address->ai_addrlen);
            break;
        } catch (const Error&) {
            if (!address->ai_next) throw;
        }
    }
    const int on = 1;
    setsockopt(socket_.descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

void OutboundStream::connectTo(const sockaddr& address, unsigned size) {
    socket_.reset(socket(address.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (socket_.descriptor < 0) throw Error(lastSystemError());
    if (connect(socket_.descriptor, &address, size) == 0) return;
    if (errno != EINPROGRESS) throw Error(lastSystemError());
    if (!waitFor(POLLOUT, Clock::now() + timeout_)) throw Timeout();
    int error = 0;
    socklen_t length = sizeof error;
    getsockopt(socket_.descriptor, SOL_SOCKET, SO_ERROR, &error, &length);
    if (error != 0) throw Error(std::generic_category().message(error));
}

// OpenSSL works on buffers and not on the socket, since its own write() would raise SIGPIPE.
void OutboundStream::startTls(const Destination& destination) {
    tls_.reset(SSL_new(destination.tls.get()), SSL_free);
    if (!tls_) throw Error("OpenSSL cannot start");
    SSL_set_bio(tls_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    if (!expectHost(tls_.get(), destination.host)) throw Error("its host is not a name that a certificate can have");

    const Clock::time_point deadline = Clock::now() + timeout_;
    for (;;) {
        ERR_clear_error();
        const int result = SSL_connect(tls_.get());
        if (result != 1) requireTlsWantsInput(result);
        flushTls();
        if (result == 1) return;
        const std::optional<std::string> bytes = receive(deadline);
        if (!bytes) throw Error("it does not answer the TLS handshake");
        if (bytes->empty()) throw Error("it closed the connection during the TLS handshake");
        BIO_write(SSL_get_rbio(tls_.get()), bytes->data(), static_cast<int>(bytes->size()));
    }
}

/// Throws unless an OpenSSL call gave that result only because it needs more input.
void OutboundStream::requireTlsWantsInput(int result) const {
    if (SSL_get_error(tls_.get(), result) == SSL_ERROR_WANT_READ) return;
    const char* reason = ERR_reason_error_string(ERR_get_error());
    ERR_clear_error();
    const long verified = SSL_get_verify_result(tls_.get());
    if (verified == X509_V_OK) throw Error(std::string("TLS has failed: ") + (reason ? reason : "an unknown error"));
    const bool unknownAuthority =
        verified == X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY || verified == X509_V_ERR_CERT_SIGNATURE_FAILURE ||
        verified == X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN || verified == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT;
    throw Error(std::string("its certificate is not trusted: ") + X509_verify_cert_error_string(verified) +
                (unknownAuthority ? ". For a private authority, name its certificate in SSL_CERT_FILE" : ""));
}

void OutboundStream::flushTls() const {
    char* pending = nullptr;
    const long size = BIO_get_mem_data(SSL_get_wbio(tls_.get()), &pending);
    send({pending, static_cast<std::size_t>(size)});
    BIO_ctrl(SSL_get_wbio(tls_.get()), BIO_CTRL_RESET, 0, nullptr);
}

// The socket is polled before the clock is read, so that a stall of this process is not blamed on the other side.
bool OutboundStream::waitFor(short event, Clock::time_point deadline) const {
    using std::chrono::milliseconds;
    for (;;) {
        throwIfStopped(stop_);
        const auto left = std::chrono::ceil<milliseconds>(deadline - Clock::now());
        pollfd wanted{socket_.descriptor, event, 0};
        if (poll(&wanted, 1, static_cast<int>(std::clamp(left, milliseconds(0), stopCheckInterval).count())) > 0)
            return true;
        if (left <= milliseconds(0)) return false;
    }
}

void OutboundStream::send(std::string_view bytes) const {
    const Clock::time_point deadline = Clock::now() + timeout_;
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket_.descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0)
            bytes.remove_prefix(sent);
        else if (errno != EAGAIN)
            throw Error(lastSystemError());
        else if (!waitFor(POLLOUT, deadline))
            throw Timeout();
    }
}

std::optional<std::string> OutboundStream::receive(Clock::time_point deadline) const {
    while (waitFor(POLLIN, deadline)) {
        ReadBuffer buffer;
        const ssize_t size = recv(socket_.descriptor, buffer.data(), buffer.size(), 0);
        if (size >= 0) return std::string(buffer.data(), size);
        if (errno != EAGAIN) throw Error(lastSystemError());
    }
    return std::nullopt;
}

void OutboundStream::write(std::string_view bytes) {
    if (!tls_) return send(bytes);
    std::size_t written = 0;
    ERR_clear_error();
    if (SSL_write_ex(tls_.get(), bytes.data(), bytes.size(), &written) != 1) throw Error("TLS has failed");
    flushTls();
}

std::optional<std::string> OutboundStream::read(Clock::time_point deadline) {
    if (!tls_) return receive(deadline);
    for (;;) {
        ReadBuffer buffer;
        ERR_clear_error();
        const int size = SSL_read(tls_.get(), buffer.data(), buffer.size());
        if (size > 0) return std::string(buffer.data(), size);
        if (SSL_get_error(tls_.get(), size) == SSL_ERROR_ZERO_RETURN) return std::string();
        requireTlsWantsInput(size);
        std::optional<std::string> bytes = receive(deadline);
        if (!bytes || bytes->empty()) return bytes;
        BIO_write(SSL_get_rbio(tls_.get()), bytes->data(), static_cast<int>(bytes->size()));
    }
}

} // namespace limner::net
