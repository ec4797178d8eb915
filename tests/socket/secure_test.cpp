#include "client/network.hpp"
#include "eventually.hpp"
#include "support/process.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <gmock/gmock.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <array>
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

/// The server's end of a WebSocket over TLS. It is by hand, since Beast would take long to compile once more.
struct SecurePeer {
    SSL* session;

    /// Fewer, if the connection ends.
    std::string read(std::size_t size) const {
        std::string bytes(size, '\0');
        std::size_t done = 0;
        for (std::size_t got = 0; done < size && SSL_read_ex(session, &bytes[done], size - done, &got) == 1;)
            done += got;
        return bytes.substr(0, done);
    }
    void write(const std::string& bytes) const { SSL_write(session, bytes.data(), static_cast<int>(bytes.size())); }

    void upgrade() const {
        std::string request;
        for (std::string byte; !request.ends_with("\r\n\r\n") && !(byte = read(1)).empty();) request += byte;
        const std::string header = "Sec-WebSocket-Key: ";
        const std::string key =
            request.substr(request.find(header) + header.size(), 24) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        std::array<unsigned char, 20> digest{};
        std::array<unsigned char, 29> accept{};
        EVP_Digest(key.data(), key.size(), digest.data(), nullptr, EVP_sha1(), nullptr);
        EVP_EncodeBlock(accept.data(), digest.data(), digest.size());
        write(
            "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: " +
            std::string(accept.begin(), accept.end() - 1) + "\r\n\r\n");
    }

    /// Sends each frame back, and gives the body of the close frame.
    std::string echo() const {
        for (std::string head; (head = read(2)).size() == 2;) {
            head[1] &= 127; // a server masks nothing
            std::size_t size = static_cast<unsigned char>(head[1]);
            if (size > 125) {
                head += read(size == 126 ? 2 : 8);
                size = 0;
                for (const char byte : head.substr(2)) size = size << 8 | static_cast<unsigned char>(byte);
            }
            const std::string mask = read(4);
            std::string body = read(size);
            for (std::size_t i = 0; i < body.size(); ++i) body[i] = static_cast<char>(body[i] ^ mask[i % 4]);
            write(head + body);
            if ((head[0] & 15) == 8) return body;
        }
        return "no goodbye";
    }
};

class SecureSockets : public testing::Test {
protected:
    struct Visit {
        bool secured = false;
        std::string serverName{};
        std::string goodbye{};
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
        if (visit.valid()) visit.wait();
        unsetenv("SSL_CERT_FILE");
    }
    // NOLINTEND(concurrency-mt-unsafe)

    void dial(const std::string& host) {
        socket = network->dial("wss://" + host + ":" + std::to_string(listener.local_endpoint().port()) +
                               "/play?seat=SECRET");
    }

    void dial(const std::string& host, const Certificate& shown) {
        Owned<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
        SSL_CTX_use_certificate(context.get(), shown.x509.get());
        SSL_CTX_use_PrivateKey(context.get(), shown.key.get());
        visit = std::async(std::launch::async, [this, context = std::move(context)]() -> Visit {
            auto accepted = listener.accept();
            const Owned<SSL> session(SSL_new(context.get()), SSL_free);
            SSL_set_fd(session.get(), accepted.native_handle());
            if (SSL_accept(session.get()) != 1) return {};
            const char* name = SSL_get_servername(session.get(), TLSEXT_NAMETYPE_host_name);
            const SecurePeer peer{session.get()};
            peer.upgrade();
            return {true, name ? name : "", peer.echo()};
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
        EXPECT_EQ(end().reason, "the certificate of " + host + ":" + std::to_string(listener.local_endpoint().port()) +
                                    " is not trusted: " + cause);
        socket.reset();
        EXPECT_FALSE(visit.get().secured);
    }

    Scratch scratch;
    Certificate authority{"", nullptr};
    boost::asio::io_context io;
    boost::asio::ip::tcp::acceptor listener{io, {boost::asio::ip::address_v4::loopback(), 0}};
    std::future<Visit> visit;
    std::unique_ptr<Network> network = openNetwork();
    std::unique_ptr<Socket> socket;
};

TEST_F(SecureSockets, NameTheirHostCarryMessagesAndSayGoodbye) {
    dial("localhost", {"DNS:localhost", &authority});
    std::string large(limit::clientPacket, '\0');
    for (std::size_t i = 0; i < large.size(); ++i) large[i] = static_cast<char>(i % 251);
    const std::array<std::string, 4> sent{"one", "", large, "last"};
    for (const std::string& message : sent) socket->send(message);
    for (const std::string& message : sent) EXPECT_TRUE(next() == message);
    socket->close(CloseCode::Leaving);
    EXPECT_EQ(end().code, CloseCode::Leaving);
    const Visit seen = visit.get();
    EXPECT_EQ(seen.serverName, "localhost");
    EXPECT_EQ(seen.goodbye, "\x03\xe8");
}

TEST_F(SecureSockets, CheckANumberAgainstTheCertificatesAddressesAndSendNoName) {
    dial("127.0.0.1", {"IP:127.0.0.1", &authority});
    socket->send("hello");
    EXPECT_EQ(next(), "hello");
    socket.reset();
    EXPECT_EQ(visit.get().serverName, "");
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
    visit = std::async(std::launch::async, [this] {
        auto accepted = listener.accept();
        accepted.send(boost::asio::buffer("HTTP/1.1 400 Bad Request\r\n\r\n"));
        std::array<char, 4096> ignored{};
        for (boost::system::error_code fault; !fault;) accepted.read_some(boost::asio::buffer(ignored), fault);
        return Visit();
    });
    dial("127.0.0.1");
    EXPECT_EQ(end().code, CloseCode::Lost);
    EXPECT_THAT(end().reason, testing::HasSubstr("did not answer in TLS"));
}

TEST_F(SecureSockets, MayEndWhileTheStoreIsReadOrTheHandshakeWaits) {
    dial("127.0.0.1");
    EXPECT_FALSE(socket->ending());
    dial("127.0.0.1");
    listener.non_blocking(true);
    boost::asio::ip::tcp::socket accepted(io);
    ASSERT_TRUE(eventually([&] {
        boost::system::error_code fault;
        if (!accepted.is_open()) accepted = listener.accept(fault);
        return socket->ending() || accepted.is_open();
    }));
    EXPECT_FALSE(socket->ending());
}

} // namespace
} // namespace limner::net
