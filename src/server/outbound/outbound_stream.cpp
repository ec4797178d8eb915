#include "outbound/outbound_stream.hpp"

#include "outbound/detached.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <utility>

namespace limner::net {
namespace {

using Readiness = os::TcpSocket::Readiness;
using ReceiveBuffer = std::array<char, 16 << 10>;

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

void Destination::requireTls() {
    tls.reset(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
    if (!tls || SSL_CTX_set_default_verify_paths(tls.get()) != 1) throw Error("OpenSSL cannot start");
    SSL_CTX_set_verify(tls.get(), SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_min_proto_version(tls.get(), std::max<long>(SSL_CTX_get_min_proto_version(tls.get()), TLS1_2_VERSION));
}

OutboundStream::OutboundStream(const Destination& destination, Clock::duration timeout, std::stop_token stop)
    : timeout_(timeout), stop_(std::move(stop)) {
    if (destination.host.starts_with('/'))
        connectTo(destination.host, 0);
    else
        connectToHost(destination);
    if (destination.tls) startTls(destination);
}

void OutboundStream::connectToHost(const Destination& destination) {
    os::ResolvedHost host = runDetached(stop_, [name = destination.host] { return os::resolveHost(name); });
    if (host.addresses.empty()) throw Error(host.problem);
    for (const std::string& address : host.addresses) {
        try {
            connectTo(address, destination.port);
            break;
        } catch (const Error&) {
            if (&address == &host.addresses.back()) throw;
        }
    }
    socket_.disableDelay();
}

void OutboundStream::connectTo(const std::string& address, int port) {
    if (const std::error_code error = socket_.startConnecting(address, port)) throw Error(error.message());
    if (!waitFor(Readiness::Writable, Clock::now() + timeout_)) throw Timeout();
    if (const std::error_code error = socket_.connectError()) throw Error(error.message());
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
bool OutboundStream::waitFor(Readiness readiness, Clock::time_point deadline) const {
    using std::chrono::milliseconds;
    for (;;) {
        throwIfStopped(stop_);
        const auto left = std::chrono::ceil<milliseconds>(deadline - Clock::now());
        if (socket_.wait(readiness, std::clamp(left, milliseconds(0), stopCheckInterval))) return true;
        if (left <= milliseconds(0)) return false;
    }
}

void OutboundStream::send(std::string_view bytes) const {
    const Clock::time_point deadline = Clock::now() + timeout_;
    while (!bytes.empty()) {
        const auto [size, mustWait, error] = socket_.send(bytes);
        if (error) throw Error(error.message());
        if (mustWait && !waitFor(Readiness::Writable, deadline)) throw Timeout();
        bytes.remove_prefix(size);
    }
}

std::optional<std::string> OutboundStream::receive(Clock::time_point deadline) const {
    while (waitFor(Readiness::Readable, deadline)) {
        ReceiveBuffer buffer;
        const auto [size, mustWait, error] = socket_.receive(buffer);
        if (error) throw Error(error.message());
        if (!mustWait) return std::string(buffer.data(), size);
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
        ReceiveBuffer buffer;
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
