#include "client/network.hpp"
#include "eventually.hpp"
#include "support/process.hpp"
#include "test_server.hpp"

#include <gmock/gmock.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <csignal>
#include <future>

namespace limner::net {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Certificate {
    Owned<EVP_PKEY> key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
    Owned<X509> x509{X509_new(), X509_free};

    /// `hosts` is such as "DNS:localhost", or empty for an authority. With no issuer it signs itself.
    Certificate(const std::string& hosts, const Certificate* issuer, int daysLeft = 1) {
        if (!issuer) issuer = this;
        const std::string name = hosts.empty() ? "Authority" : "Server";
        X509_set_version(x509.get(), X509_VERSION_3);
        X509_NAME_add_entry_by_txt(X509_get_subject_name(x509.get()), "O", MBSTRING_ASC,
                                   reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
        X509_set_issuer_name(x509.get(), X509_get_subject_name(issuer->x509.get()));
        X509_time_adj_ex(X509_getm_notBefore(x509.get()), -10, 0, nullptr);
        X509_time_adj_ex(X509_getm_notAfter(x509.get()), daysLeft, 0, nullptr);
        X509_set_pubkey(x509.get(), key.get());
        const Owned<X509_EXTENSION> extension(
            hosts.empty() ? X509V3_EXT_conf_nid(nullptr, nullptr, NID_basic_constraints, "critical,CA:TRUE")
                          : X509V3_EXT_conf_nid(nullptr, nullptr, NID_subject_alt_name, hosts.c_str()),
            X509_EXTENSION_free);
        X509_add_ext(x509.get(), extension.get(), -1);
        X509_sign(x509.get(), issuer->key.get(), EVP_sha256());
    }
};

class SecureSockets : public testing::Test {
protected:
    struct Outcome {
        bool secured = false;
        std::string serverName{};
        int closeCode = 0;
    };

    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs at these times
    SecureSockets() {
        const Owned<BIO> file(BIO_new_file(scratch.path("authority.pem").c_str(), "w"), BIO_vfree);
        PEM_write_bio_X509(file.get(), authority.x509.get());
        setenv("SSL_CERT_FILE", scratch.path("authority.pem").c_str(), 1);
        std::signal(SIGPIPE, SIG_IGN);
    }
    ~SecureSockets() override {
        socket.reset();
        network.reset();
        if (outcome.valid()) outcome.wait();
        unsetenv("SSL_CERT_FILE");
    }
    // NOLINTEND(concurrency-mt-unsafe)

    void dial(const std::string& host) {
        socket = network->dial("wss://" + host + ":" + std::to_string(listener.port()) + "/play?seat=SECRET");
    }

    void dial(const std::string& host, const Certificate& shown) {
        Owned<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
        SSL_CTX_use_certificate(context.get(), shown.x509.get());
        SSL_CTX_use_PrivateKey(context.get(), shown.key.get());
        outcome = std::async(std::launch::async, [this, context = std::move(context)]() -> Outcome {
            Peer peer(listener);
            const Owned<SSL> session(SSL_new(context.get()), SSL_free);
            SSL_set_fd(session.get(), peer.descriptor());
            if (SSL_accept(session.get()) != 1) return {};
            const char* name = SSL_get_servername(session.get(), TLSEXT_NAMETYPE_host_name);
            peer.tls = session.get();
            peer.accept();
            while (const auto message = peer.read()) peer.write(*message);
            return {true, name ? name : "", peer.closeCode};
        });
        dial(host);
    }

    std::string next() {
        std::optional<std::string> message;
        EXPECT_TRUE(eventually([&] { return (message = socket->receive()) || socket->ending(); }));
        return message.value_or(socket->ending().value_or(Socket::CloseReason()).reason);
    }
    Socket::CloseReason end() {
        EXPECT_TRUE(eventually([&] { return socket->ending(); }));
        return socket->ending().value_or(Socket::CloseReason());
    }

    void expectRefusal(const std::string& host, const Certificate& shown, const std::string& cause) {
        dial(host, shown);
        socket->send("a token");
        EXPECT_EQ(end().code, CloseCode::Broken);
        EXPECT_EQ(end().reason,
                  "the certificate of " + host + ":" + std::to_string(listener.port()) + " is not trusted: " + cause);
        socket.reset();
        EXPECT_FALSE(outcome.get().secured);
    }

    Scratch scratch;
    Certificate authority{"", nullptr};
    Listener listener;
    std::future<Outcome> outcome;
    std::unique_ptr<Network> network = openNetwork();
    std::unique_ptr<Socket> socket;
};

TEST_F(SecureSockets, NameTheirHostCarryMessagesAndClose) {
    dial("localhost", {"DNS:localhost", &authority});
    std::string large(limit::clientPacket, '\0');
    for (std::size_t i = 0; i < large.size(); ++i) large[i] = static_cast<char>(i % 251);
    const std::array<std::string, 4> sent{"one", "", large, "last"};
    for (const std::string& message : sent) socket->send(message);
    for (const std::string& message : sent) EXPECT_TRUE(next() == message);
    socket->close(CloseCode::Leaving);
    EXPECT_EQ(end().code, CloseCode::Leaving);
    const Outcome seen = outcome.get();
    EXPECT_EQ(seen.serverName, "localhost");
    EXPECT_EQ(seen.closeCode, 1000);
}

TEST_F(SecureSockets, CheckAnIpAddressAgainstTheCertificateAndSendNoName) {
    dial("127.0.0.1", {"IP:127.0.0.1", &authority});
    socket->send("hello");
    EXPECT_EQ(next(), "hello");
    socket.reset();
    EXPECT_EQ(outcome.get().serverName, "");
}

TEST_F(SecureSockets, RefuseASelfSignedCertificate) {
    expectRefusal("localhost", {"DNS:localhost", nullptr}, "it is self-signed");
}

TEST_F(SecureSockets, RefuseAnExpiredCertificate) {
    expectRefusal("localhost", {"DNS:localhost", &authority, -1}, "it has expired");
}

TEST_F(SecureSockets, RefuseAnotherHostsCertificate) {
    expectRefusal("localhost", {"DNS:example.com", &authority}, "it is for another host");
    expectRefusal("127.0.0.1", {"DNS:localhost,IP:127.0.0.2", &authority}, "it is for another host");
}

TEST_F(SecureSockets, RefuseAnAuthorityThatTheSystemDoesNotKnow) {
    unsetenv("SSL_CERT_FILE"); // NOLINT(concurrency-mt-unsafe): no other thread runs yet
    expectRefusal("localhost", {"DNS:localhost", &authority}, "it is from no authority that this system knows");
}

TEST_F(SecureSockets, SayThatAServerHasNoTls) {
    outcome = std::async(std::launch::async, [this] {
        Peer peer(listener);
        peer.writeBytes("HTTP/1.1 400 Bad Request\r\n\r\n");
        peer.readRequest(); // until the client hangs up
        return Outcome();
    });
    dial("127.0.0.1");
    EXPECT_EQ(end().code, CloseCode::Lost);
    EXPECT_THAT(end().reason, testing::HasSubstr("did not answer in TLS"));
}

TEST_F(SecureSockets, MayEndWhileTheStoreIsReadOrTheHandshakeWaits) {
    dial("127.0.0.1");
    EXPECT_FALSE(socket->ending());
    dial("127.0.0.1");
    ASSERT_TRUE(eventually([&] { return socket->ending() || listener.hasConnection(); }));
    EXPECT_FALSE(socket->ending());
}

} // namespace
} // namespace limner::net
