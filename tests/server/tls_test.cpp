#include "server/credentials.hpp"
#include "server/loopback.hpp"
#include "strings.hpp"
#include "transport/tls.hpp"

#include <openssl/prov_ssl.h>

#include <csignal>

namespace limner::net {
namespace {

using testing::HasSubstr;

struct ServerTls : Loopback {
    void SetUp() override {
        prepare = [this] { transport->secure(files.chain, files.key); };
    }
    std::unique_ptr<RawClient> connect(const std::string& target = "/", int version = 0) {
        auto client = std::make_unique<RawClient>(port != 0 ? port : start());
        EXPECT_TRUE(client->secure(files.root, version));
        EXPECT_EQ(client->upgrade(target).status, 101);
        return client;
    }

    Scratch scratch;
    Credentials files{scratch, "first"};
};

TEST_F(ServerTls, SendsItsChainAndSpeaksVersion12AndUpOnEveryThread) {
    for (const int version : {TLS1_2_VERSION, TLS1_3_VERSION}) {
        for (const std::string room : {"a", "b", "c", "d"}) {
            const auto client = connect("/?room=" + room, version);
            client->send("close 4004 " + room);
            EXPECT_EQ(client->farewell(), "close 4004 " + room);
            EXPECT_EQ(client->rest(), "");
        }
    }
    EXPECT_FALSE(RawClient(port).secure(files.root, TLS1_1_VERSION));
    stop();
    EXPECT_THAT(logged, testing::ElementsAre(HasSubstr(R"("cause":"tls")")));
}

TEST_F(ServerTls, AllThatIsDueInATickStillLeavesInOneWrite) {
    const auto client = connect();
    const int before = socketWrites();
    for (int tick = 1; tick <= 5; ++tick) {
        client->send("send 100 60");
        for (int i = 0; i < 100; ++i) ASSERT_EQ(client->next().size(), 60U);
        EXPECT_EQ(socketWrites() - before, tick);
    }
}

TEST_F(ServerTls, LongMessagesAndFilesArriveWhole) {
    std::string bytes;
    for (int i = 0; bytes.size() < 1 << 20; ++i) bytes += std::to_string(i);
    scratch.write("index.html", "<a href=large>");
    scratch.write("large", bytes);
    policy.message = bytes.size();
    start(scratch.path(""));
    const auto client = connect();
    client->send(bytes);
    EXPECT_TRUE(client->next() == bytes);

    RawClient browser(port);
    ASSERT_TRUE(browser.secure(files.root));
    for (int i = 0; i < 2; ++i) EXPECT_TRUE(browser.get("/large").body == bytes);
}

TEST_F(ServerTls, AReaderThatFallsTooFarBehindIsClosedAndToldWhy) {
    policy.backlog = 200 << 10;
    const auto slow = connect();
    slow->send("send 1000 4000");
    EXPECT_TRUE(scripted.hears("close 1013"));
    EXPECT_THAT(slow->farewell(), HasSubstr("too far behind"));
}

TEST_F(ServerTls, AStalledHandshakeIsCutOff) {
    limits.request = 0.1;
    const RawClient stalled(start());
    stalled.write("\x16\x03\x01\x02");
    EXPECT_EQ(stalled.rest(), "");
}

TEST_F(ServerTls, PlainHttpIsToldOfItsMistakeAndGetsNothingElse) {
    const auto answer = RawClient(start()).get("/");
    EXPECT_EQ(answer.status, 400);
    EXPECT_THAT(answer.body, HasSubstr("speaks TLS"));
    EXPECT_EQ(RawClient(port).upgrade("/").status, 400);
}

TEST_F(ServerTls, NamesWhatIsWrongWithItsFiles) {
    const Credentials other(scratch, "other");
    for (const auto& [chain, key, cause] : std::vector<std::array<std::string, 3>>{
             {scratch.path("none"), files.key, "none\": No such file or directory"},
             {files.chain, scratch.path("none"), "none\": No such file or directory"},
             {files.key, files.key, "expected PEM, with the server's own certificate first"},
             {files.chain, files.chain, "it holds no private key"},
             {files.chain, other.key, "it does not match the certificate"},
             {files.chain, files.encryptedKey, "it is encrypted"}}) {
        const auto load = [chain = chain, key = key] { return Certificate(chain, key).newSession(); };
        EXPECT_THAT(load, testing::ThrowsMessage<Error>(HasSubstr(cause)));
    }
}

TEST_F(ServerTls, SighupRenewsTheCertificateAndDropsNobody) {
    const Process server(
        {LIMNER_SERVER, "--port=0", "--threads=2", "--drain=0", "--cert", files.chain, "--key", files.key});
    port = portOf(server);
    EXPECT_THAT(server.output(), HasSubstr("Listening on https://"));
    const auto player = connect();
    const auto reloadLogs = [&](const char* event) {
        server.signal(SIGHUP);
        return eventually([&] {
            player->send("", Opcode::Pong);
            return server.output().find(event) != std::string::npos;
        });
    };

    const Credentials renewed(scratch, "second");
    std::filesystem::rename(renewed.chain, files.chain);
    ASSERT_TRUE(reloadLogs("certificate_kept"));
    EXPECT_TRUE(RawClient(port).secure(files.root));
    std::filesystem::rename(renewed.key, files.key);
    ASSERT_TRUE(reloadLogs("certificate_reloaded"));

    RawClient newcomer(port);
    ASSERT_TRUE(newcomer.secure(renewed.root));
    EXPECT_THAT(newcomer.post("/match", R"({"game":"relay"})").body, HasSubstr("wss://test/play?"));
    player->send(R"({"type":"chat","message":"still here"})");
    for (std::string news; news.find("still here") == std::string::npos; news = player->next())
        ASSERT_FALSE(news.starts_with("close"));
}

} // namespace
} // namespace limner::net
