#include "native/tls.hpp"

#include "strings.hpp"

#include <boost/asio/ssl/stream.hpp>
#include <openssl/x509v3.h>

namespace limner::net {

namespace ssl = boost::asio::ssl;

TrustStore loadTrustStore() {
    return std::async(std::launch::async, []() -> std::shared_ptr<SSL_CTX> {
        std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
        if (!context || SSL_CTX_set_default_verify_paths(context.get()) != 1) return nullptr;
        if (SSL_CTX_get_min_proto_version(context.get()) < TLS1_2_VERSION)
            SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION);
        SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
        return context;
    });
}

struct ClientTls::Impl {
    Impl(TcpSocket& socket, SSL* session) : stream(socket, session) {}

    ssl::stream<TcpSocket&> stream;
    std::string leaving;
};

ClientTls::ClientTls(TcpSocket& socket, SSL_CTX* trust, const std::string& host) {
    SSL* session = trust ? SSL_new(trust) : nullptr;
    if (!session) throw Error("OpenSSL cannot start");
    impl_ = std::make_unique<Impl>(socket, session);

    // An IP address is checked against the certificate's addresses, and must not be sent as the server's name.
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host.c_str()) == 1) return;
    std::string name = host.ends_with('.') ? host.substr(0, host.size() - 1) : host;
    SSL_set_hostflags(session, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    // To OpenSSL an empty name means no check, and one that starts with a dot any name beneath it.
    if (name.empty() || name.starts_with('.') || SSL_set1_host(session, name.c_str()) != 1 ||
        SSL_ctrl(session, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data()) != 1)
        throw Error("that is no name for a certificate to have");
}

ClientTls::~ClientTls() = default;

void ClientTls::startHandshake(Completion done) {
    impl_->stream.async_handshake(ssl::stream_base::client, std::move(done));
}

std::string ClientTls::certificateProblem() const {
    switch (const long result = SSL_get_verify_result(impl_->stream.native_handle())) {
    case X509_V_OK: return {};
    case X509_V_ERR_CERT_HAS_EXPIRED: return "it has expired";
    case X509_V_ERR_CERT_NOT_YET_VALID: return "it is not valid yet, by this machine's clock";
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT: return "it is self-signed";
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY: return "it is from no authority that this system knows";
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH: return "it is for another host";
    default: return X509_verify_cert_error_string(result);
    }
}

void ClientTls::read(boost::asio::mutable_buffer into, Completion done) {
    impl_->stream.async_read_some(
        into, [done = std::move(done)](boost::system::error_code fault, std::size_t size) mutable {
            // A WebSocket has its own close handshake, so it does not need TLS's to detect truncation.
            done(fault == ssl::error::stream_truncated ? boost::asio::error::eof : fault, size);
        });
}

void ClientTls::write(std::string bytes, Completion done) {
    impl_->leaving = std::move(bytes);
    impl_->stream.async_write_some(boost::asio::buffer(impl_->leaving), std::move(done));
}

} // namespace limner::net
