#include "auth/key_store.hpp"
#include "auth/sign_in.hpp"
#include "match/loopback_listener.hpp"
#include "match/waiting.hpp"
#include "server/signing_key.hpp"
#include "support/common.hpp"
#include "support/process.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <atomic>

namespace limner::net {
namespace {

using namespace std::chrono_literals;
using testing::Not;

/// Gives every request the same bytes. While they are empty, it never answers.
class KeyServer {
public:
    explicit KeyServer(std::string response) : response_(std::move(response)) {}
    KeyServer(const KeyServer&) = delete;
    KeyServer& operator=(const KeyServer&) = delete;
    ~KeyServer() { shutdown(listener_.descriptor, SHUT_RDWR); }

    std::string url() const { return "http://127.0.0.1:" + std::to_string(listener_.port) + "/keys?apikey=hush"; }
    void respond(std::string response) {
        const std::scoped_lock lock(mutex_);
        response_ = std::move(response);
    }

    std::atomic<int> requests = 0;

private:
    void serve() {
        for (int client = 0; (client = accept(listener_.descriptor, nullptr, nullptr)) >= 0; close(client)) {
            std::array<char, 1024> request{};
            recv(client, request.data(), request.size(), 0);
            std::unique_lock lock(mutex_);
            const std::string response = response_;
            lock.unlock();
            ++requests;
            if (response.empty()) recv(client, request.data(), 1, 0);
            send(client, response.data(), response.size(), MSG_NOSIGNAL);
        }
    }

    LoopbackListener listener_;
    std::mutex mutex_;
    std::string response_;
    std::jthread thread_{[this] { serve(); }};
};

std::string ok(const std::string& body, const std::string& headers = {}) {
    return "HTTP/1.1 200 OK\r\n" + headers + "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

struct KeyReloading : testing::Test, KeptLog {
    std::string jwks(const std::string& id) const { return R"({"keys":[)" + key.jwk(id) + "]}"; }
    void open(const std::string& setting, KeyReloadTimes times = {.fileCheck = 0.01, .betweenFetches = 0.01}) {
        store.reset();
        if (const auto source = KeySource::configuredBy({.jwtKey = setting}))
            store = std::make_unique<KeyStore>(*source, ClaimRules{"game"}, &log, times);
    }
    std::string errorOpening(const std::string& setting) try {
        open(setting);
        return store ? "none" : "no key is set";
    } catch (const Error& error) {
        return error.what();
    }
    bool has(const std::string& id) const { return store->keys()->keys.contains(id); }
    bool gets(const std::string& id) const {
        return comesTrue([&] { return has(id); });
    }
    /// Replaces the file in one step.
    std::string save(const std::string& text) const {
        std::filesystem::rename(scratch.write("next", text), scratch.path("key"));
        return scratch.path("key");
    }

    const SigningKey key = SigningKey::ecdsa();
    Scratch scratch;
    KeyServer server{ok(jwks("a"))};
    std::unique_ptr<KeyStore> store;
};

TEST_F(KeyReloading, AChangedFileReplacesTheKeysWhileOtherThreadsVerify) {
    const SignIn signIn({.jwtKey = save(jwks("a"))}, log);
    const auto accepts = [&](const std::string& token) {
        try {
            return signIn.identify(token).id == "u1";
        } catch (const Error&) {
            return false;
        }
    };
    const std::string first = key.token(claimsFor(600), "a");
    const std::string second = key.token(claimsFor(600), "b");
    EXPECT_TRUE(accepts(first) && !accepts(second));
    const std::jthread other([&] { EXPECT_TRUE(comesTrue([&] { return !accepts(first); })); });
    scratch.write("key", "\xef\xbb\xbf" + jwks("b") + "\r\n");
    EXPECT_TRUE(comesTrue([&] { return accepts(second); }));
    EXPECT_TRUE(logs("jwt_keys_reloaded"));
}

TEST_F(KeyReloading, ABadFileKeepsTheOldKeysAndIsLoggedOnce) {
    open(save(jwks("a")));
    const std::vector<std::pair<std::string, std::string>> cases{
        {jwks("b").substr(0, 50), "not valid JSON"},
        {"", "is empty"},
        {R"({"error":"quota"})", "neither a JWKS"},
        {"upstream connect error or disconnect before headers", "to change to a secret, restart"},
        {key.privatePem(), "a private one"}};
    for (const auto& [text, cause] : cases) {
        save(text);
        EXPECT_TRUE(logs(cause)) << cause;
        EXPECT_TRUE(has("a"));
    }
    std::filesystem::remove(scratch.path("key"));
    EXPECT_TRUE(logs("No such file or directory; the old keys stay in use"));
    const std::string before = logged();
    std::this_thread::sleep_for(100ms);
    EXPECT_EQ(logged(), before);
    save(jwks("b"));
    EXPECT_TRUE(gets("b"));
}

TEST_F(KeyReloading, AnEmptySetRevokesEveryKeyButCannotStartAServer) {
    open(save(jwks("a")));
    save(R"({"keys":[]})");
    EXPECT_TRUE(logs("nobody can sign in"));
    EXPECT_FALSE(has("a"));
    EXPECT_EQ(errorOpening(scratch.path("key")), "the JWT key set is empty");
}

TEST_F(KeyReloading, APipeIsReadOnce) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const std::string text = jwks("a");
    ASSERT_GT(write(ends[1], text.data(), text.size()), 0);
    close(ends[1]);
    open("/dev/fd/" + std::to_string(ends[0]));
    std::this_thread::sleep_for(100ms);
    EXPECT_TRUE(has("a"));
    EXPECT_EQ(logged(), "");
    close(ends[0]);
}

TEST_F(KeyReloading, AFileThatHangsHoldsUpNeitherPlayersNorStopping) {
    open(save(jwks("a")));
    ASSERT_EQ(mkfifo(scratch.path("pipe").c_str(), 0600), 0);
    std::filesystem::rename(scratch.path("pipe"), scratch.path("key"));
    int writer = -1; // it opens only once the store is reading
    ASSERT_TRUE(comesTrue([&] { return (writer = ::open(scratch.path("key").c_str(), O_WRONLY | O_NONBLOCK)) >= 0; }));
    EXPECT_TRUE(has("a"));
    store.reset();
    EXPECT_EQ(logged(), "");
    close(writer);
}

TEST_F(KeyReloading, AUrlIsFetchedAgainWhenItsMaxAgeIsUpAndNoSooner) {
    for (const char* headers : {"Cache-Control: public, max-age=19000, must-revalidate\r\n", ""}) {
        server.respond(ok(jwks("a"), headers));
        open(server.url());
        server.requests = 0;
        std::this_thread::sleep_for(100ms);
        EXPECT_EQ(server.requests, 0) << headers;
    }
    server.respond(ok(jwks("a"), "cache-control: s-maxage=9000\r\ncache-control: MAX-AGE=19000\r\nAge: 18999\r\n"));
    open(server.url());
    server.respond(ok(jwks("b")));
    EXPECT_TRUE(gets("b"));
    EXPECT_FALSE(has("a"));
}

TEST_F(KeyReloading, UnknownKeyIdsCauseFetchesAtABoundedRate) {
    constexpr double gap = 0.1;
    const double start = serverTime();
    open(server.url(), {.betweenFetches = gap});
    server.respond(ok(jwks("b")));
    store->reloadSoon();
    EXPECT_TRUE(gets("b")) << "a request that comes too soon is put off, and not dropped";
    EXPECT_TRUE(comesTrue([&] {
        store->reloadSoon();
        return server.requests >= 5;
    }));
    EXPECT_GE(serverTime() - start, 4 * gap);
}

TEST_F(KeyReloading, AFailedFetchKeepsTheOldKeysAndIsTriedAgain) {
    open(server.url());
    const std::vector<std::pair<std::string, std::string>> cases{
        {"HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n", "HTTP status 503"},
        {"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\n\r\n", "redirects are not followed"},
        {ok(jwks("b")).substr(0, 90), "not whole HTTP: partial message"},
        {"SSH-2.0-OpenSSH\r\n\r\n", "not whole HTTP: bad version"},
        {ok(std::string(300'000, ' ')), "larger than 256 kB"},
        {ok("<!DOCTYPE html><title>Sign in to the Wi-Fi</title>"), "a web page"},
        {ok(std::string(40, 's')), "public keys only"}};
    for (const auto& [response, cause] : cases) {
        server.respond(response);
        store->reloadSoon();
        EXPECT_TRUE(logs(cause)) << cause;
        EXPECT_TRUE(has("a"));
    }
    server.respond(ok(jwks("b")));
    EXPECT_TRUE(gets("b"));
    EXPECT_THAT(logged(), Not(HasSubstr("hush")));
}

TEST_F(KeyReloading, AnAnswerMayBeChunkedOrEndWithItsConnection) {
    const std::string body = jwks("a");
    std::string chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    for (const char c : body) chunked += std::string("1\r\n") + c + "\r\n";
    for (const std::string& response :
         {chunked + "0\r\n\r\n", "HTTP/1.0 200 OK\r\n\r\n" + body, ok(std::string(200'000, '\n') + body)}) {
        server.respond(response);
        EXPECT_EQ(errorOpening(server.url()), "none");
    }
    server.respond("HTTP/1.0 200 OK\r\n\r\n" + std::string(300'000, ' '));
    EXPECT_THAT(errorOpening(server.url()), HasSubstr("larger than 256 kB"));
}

TEST_F(KeyReloading, AKeyServerThatHangsHoldsUpNeitherPlayersNorStopping) {
    open(server.url());
    server.respond("");
    store->reloadSoon();
    ASSERT_TRUE(comesTrue([&] { return server.requests == 2; }));
    const double start = serverTime();
    EXPECT_TRUE(has("a"));
    store.reset();
    EXPECT_LT(serverTime() - start, 5) << "the fetch would give up after 10 seconds";
    EXPECT_EQ(logged(), "");
}

TEST_F(KeyReloading, AUrlNeverGivesASecret) {
    server.respond(ok(R"({"keys":[{"kty":"oct","k":")" + base64Url(std::string(32, 's')) + R"("}]})"));
    EXPECT_THAT(errorOpening(server.url()), HasSubstr("public keys only"));
    EXPECT_THAT(errorOpening(save(server.url() + "\n")), HasSubstr("give that to --jwt-key itself"));
}

TEST_F(KeyReloading, AUrlNeedsAnAudienceOrAnIssuer) {
    EXPECT_THAT([&] { SignIn({.jwtKey = server.url()}, log); },
                testing::ThrowsMessage<Error>(HasSubstr("need --jwt-audience or --jwt-issuer")));
    EXPECT_EQ(server.requests, 0);
    EXPECT_TRUE(SignIn({.jwtKey = server.url(), .jwtIssuer = "us"}, log).needsToken());
}

// These only parse, and connect to nothing.
TEST(KeyUrl, HasItsParts) {
    const auto parts = [](const char* text) {
        const HttpUrl url = HttpUrl::parse(text);
        return std::tuple(url.destination.host, url.destination.port, url.destination.tls != nullptr, url.target);
    };
    EXPECT_EQ(parts("HTTPS://keys.invalid/x509/a@b.c#top"), std::tuple("keys.invalid", 443, true, "/x509/a@b.c"));
    EXPECT_EQ(parts("http://[::1]:81?a=/b"), std::tuple("::1", 81, false, "/?a=/b"));
    EXPECT_EQ(parts("http://localhost"), std::tuple("localhost", 80, false, "/"));
}

TEST(KeyUrl, IsRefusedIfMalformedOrPlainHttpBeyondLoopback) {
    for (const char* url : {"http://keys.invalid/hush", "http://192.0.2.1/hush", "http://127.0.0.1.invalid/hush",
                            "http://localhost@keys.invalid/hush", "https://a:hush@keys.invalid", "https:///hush",
                            "https://keys.invalid:0/hush", "https://keys.invalid/hush\r\nX: y"})
        EXPECT_THAT([&] { HttpUrl::parse(url); }, testing::ThrowsMessage<Error>(Not(HasSubstr("hush")))) << url;
}

} // namespace
} // namespace limner::net
