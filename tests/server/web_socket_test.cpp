#include "server/loopback.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>

namespace limner::net {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

struct WebSockets : Loopback {
    std::unique_ptr<RawClient> connect(const std::string& target = "/") {
        auto client = std::make_unique<RawClient>(port != 0 ? port : start());
        EXPECT_EQ(client->upgrade(target).status, 101);
        return client;
    }
    static bool echoes(const RawClient& client) { return client.send("hello") && client.next() == "hello"; }
    static std::string times(int count, const std::string& bytes) {
        std::string all;
        while (count-- > 0) all += bytes;
        return all;
    }
};

TEST_F(WebSockets, AServiceGetsTheRoomNameTheMessagesAndTheCloseCode) {
    const auto client = connect("/?a=b&room=caf%C3%A9+100%");
    client->write(RawClient::frameOf("in ", Opcode::Text, false) + RawClient::frameOf("parts", Opcode{0}));
    EXPECT_EQ(client->next(), "in parts");
    client->send(closePayload(CloseCode::Abandoned, "bye"), Opcode::Close);
    EXPECT_EQ(client->next(), "close 4000 ");
    EXPECT_EQ(client->rest(), "");
    stop();
    EXPECT_THAT(scriptedServiceOf("café 100%").events(), ElementsAre("open café 100%", "close 4000"));
}

TEST_F(WebSockets, ACloseWithNoCodeIsLeavingAndNoCloseIsLost) {
    const auto polite = connect();
    polite->send("", Opcode::Close);
    EXPECT_TRUE(scripted.hears("close 1000"));
    connect();
    EXPECT_TRUE(scripted.hears("close 1006"));
}

TEST_F(WebSockets, ACloseFrameCountsThoughTheClientHangsUpAtOnce) {
    const auto leave = [](const RawClient& client) {
        client.send("stream 100");
        client.frame();
        client.send(closePayload(CloseCode::Leaving, ""), Opcode::Close);
    };
    leave(*connect());
    EXPECT_TRUE(scripted.hears("close 1000"));
}

TEST_F(WebSockets, NagleIsOffAtTheServersEnd) {
    const auto client = connect();
    int noDelay = 0;
    socklen_t size = sizeof noDelay;
    ASSERT_EQ(getsockopt(client->otherEnd(), IPPROTO_TCP, TCP_NODELAY, &noDelay, &size), 0);
    EXPECT_NE(noDelay, 0);
}

TEST_F(WebSockets, AllThatIsDueInATickLeavesInOneWrite) {
    const auto client = connect();
    const int before = socketWrites();
    for (int tick = 1; tick <= 5; ++tick) {
        client->send("send 100 60");
        for (int i = 0; i < 100; ++i) ASSERT_EQ(client->next().size(), 60U);
        EXPECT_EQ(socketWrites() - before, tick);
    }
}

TEST_F(WebSockets, AMessageCostsOneRead) {
    const auto client = connect();
    const int before = socketReads();
    for (int i = 0; i < 5; ++i) ASSERT_TRUE(echoes(*client));
    EXPECT_EQ(socketReads() - before, 5);
}

TEST_F(WebSockets, EachConnectionReachesItsRoomsThreadWhicheverAcceptedIt) {
    std::vector<std::unique_ptr<RawClient>> clients;
    for (int i = 0; i < 30; ++i) ASSERT_TRUE(echoes(*clients.emplace_back(connect("/?room=" + std::to_string(i / 3)))));
    for (int room = 0; room < 10; ++room) {
        const std::string name = std::to_string(room);
        EXPECT_THAT(scriptedServiceOf(name).events(), testing::Contains("open " + name).Times(3));
    }
    for (const ScriptedService& each : scriptedServices) EXPECT_FALSE(each.events().empty());
    std::vector<std::uint64_t> accepted;
    for (const ThreadCounters* thread : transport->allCounters().threads) accepted.push_back(thread->accepted.get());
    EXPECT_THAT(accepted, testing::ElementsAre(10, 10, 10, 0));
}

TEST_F(WebSockets, MessagesOfEverySizeArriveWhole) {
    const auto client = connect();
    for (const std::size_t size : {0, 125, 126, 65535, 65536, 4 << 20}) {
        client->send("send 2 " + std::to_string(size));
        for (int i = 0; i < 2; ++i) EXPECT_TRUE(client->next() == std::string(size, 'x')) << size;
    }
}

TEST_F(WebSockets, ASlowReaderShowsInTheBacklogSoonAndCanCatchUp) {
    const auto slow = connect();
    const auto other = connect();
    slow->send("stream 4000");
    ASSERT_TRUE(eventually([&] { return scripted.backlog > 32 << 10; }));
    EXPECT_LT(scripted.streamed, 400U << 10); // left alone, the system would hide megabytes
    EXPECT_TRUE(echoes(*other));

    slow->send("stream 0");
    slow->send("caught up");
    while (slow->next().size() == 4000) {
    }
    EXPECT_TRUE(echoes(*slow));
}

TEST_F(WebSockets, AReaderThatFallsTooFarBehindIsClosedAndToldWhy) {
    policy.backlog = 200 << 10;
    const auto slow = connect();
    const auto other = connect();
    slow->send("send 1000 4000");
    EXPECT_TRUE(scripted.hears("close 1013"));
    EXPECT_TRUE(echoes(*other));
    const std::string all = slow->rest();
    EXPECT_LT(all.size(), 210U << 10);
    EXPECT_TRUE(all.ends_with("too far behind in reading"));
}

TEST_F(WebSockets, ADeadLinkIsPingedAndThenGivenUp) {
    limits.heartbeat = 0.02;
    const auto dead = connect();
    EXPECT_TRUE(scripted.hears("close 1006"));
    EXPECT_EQ(dead->frame().opcode, Opcode::Ping);
}

TEST_F(WebSockets, AClientThatOnlyAnswersPingsStays) {
    limits.heartbeat = 0.01;
    limits.silentHeartbeats = 200;
    const auto hidden = connect();
    for (int pings = 0; pings < 110; ++pings) {
        ASSERT_EQ(hidden->frame().opcode, Opcode::Ping);
        hidden->send("", Opcode::Pong);
    }
    EXPECT_TRUE(echoes(*hidden));
}

TEST_F(WebSockets, APingGetsItsPong) {
    const auto client = connect();
    client->send("token", Opcode::Ping);
    const auto [opcode, payload] = client->frame();
    EXPECT_EQ(opcode, Opcode::Pong);
    EXPECT_EQ(payload, "token");
}

TEST_F(WebSockets, AServicesReasonIsCutToFitAndReachesAClientThatIsStillSending) {
    const auto client = connect();
    client->send("close 4004 " + times(100, "é"));
    EXPECT_TRUE(client->write(times(20'000, RawClient::frameOf(std::string(200, 'a')))));
    EXPECT_EQ(client->next(), "last words");
    EXPECT_EQ(client->next(), "close 4004 " + times(61, "é"));
    stop();
    EXPECT_THAT(scripted.events(), ElementsAre("open "));
}

TEST_F(WebSockets, AClientThatWillNotHangUpIsCutOff) {
    limits.linger = 0.05;
    const auto client = connect();
    client->send("close 4004 out");
    EXPECT_TRUE(eventually([&] { return !client->send("still here"); }));
}

TEST_F(WebSockets, EachKindOfBadInputClosesItsSenderAloneWithTheCause) {
    policy.messageRate = 10;
    policy.byteRate = 1000;
    const std::string part = RawClient::frameOf(std::string(400, 'a'), Opcode{0}, false);
    const std::string begun = RawClient::frameOf("a", Opcode::Text, false);
    const std::vector<std::pair<std::string, std::string>> cases{
        {RawClient::frameOf(std::string(4 << 20, 'a')), "1009 a message is larger than 1000 bytes"},
        {begun + times(3, part), "1009 a message is larger than 1000 bytes"},
        {RawClient::frameOf("\xc3\x28"), "1007 a message is not UTF-8"},
        {RawClient::frameOf("a", Opcode::Binary), "1003 messages here are text"},
        {"\x81\x01"
         "a",
         "1002 a frame is not masked"},
        {RawClient::frameOf("a", Opcode{3}), "1002 a frame has an unknown opcode"},
        {times(1000, RawClient::frameOf("a")), "1008 more than 10 messages a second"},
        {times(1000, RawClient::frameOf("", Opcode::Ping)), "1008 more than 10 messages a second"},
        {times(1000, RawClient::frameOf("", Opcode::Pong)), "1008 more than 10 messages a second"},
        {times(70, RawClient::frameOf(std::string(1000, 'a'))), "1008 more than 1000 bytes a second"},
        {begun + times(20'000, RawClient::frameOf("", Opcode{0}, false)), "1008 more than 1000 bytes a second"},
    };
    const auto other = connect();
    for (const auto& [bytes, cause] : cases) {
        const auto client = connect();
        EXPECT_TRUE(client->write(bytes));
        EXPECT_EQ(client->farewell(), "close " + cause);
        EXPECT_TRUE(scripted.hears("close " + cause.substr(0, 4)));
        EXPECT_TRUE(echoes(*other));
    }
    stop();
    ASSERT_EQ(logged.size(), cases.size());
    EXPECT_THAT(logged[2],
                HasSubstr(R"("cause":"bad_message","address":"127.0.0.1","message":"a message is not UTF-8")"));
}

TEST_F(WebSockets, EightSecondsOfAnHonestPlayersMessagesMayComeAtOnce) {
    policy = playPolicy;
    const auto client = connect();
    const std::string message(200'000 / 240, 'a');
    client->write(times(8 * 240, RawClient::frameOf(message, Opcode::Binary)));
    for (int i = 0; i < 8 * 240; ++i) ASSERT_EQ(client->next(), message);
    client->send(std::string(limit::clientPacket, 'a'), Opcode::Binary);
    EXPECT_EQ(client->next().size(), limit::clientPacket);
}

TEST_F(WebSockets, AFullServerSaysSoAndHasRoomWhenSomebodyLeaves) {
    limits.sockets = 2;
    auto first = connect();
    const auto second = connect("/?room=b");
    for (const std::string room : {"a", "b", "c", "d"})
        EXPECT_EQ(connect("/?room=" + room)->next(), "close 1013 the server is full");
    first.reset();
    ASSERT_TRUE(scripted.hears("close 1006"));
    EXPECT_TRUE(echoes(*connect()));
}

TEST_F(WebSockets, WhileDescriptorsAreShortItWaitsAndDoesNotSpin) {
    failAccepts(3);
    const double before = serverTime();
    EXPECT_TRUE(echoes(*connect()));
    EXPECT_GE(serverTime() - before, 0.3);
    stop();
    EXPECT_THAT(logged, testing::Contains(HasSubstr(R"("accept_failed","message":"Too many open files")")).Times(3));
}

TEST_F(WebSockets, ABadHandshakeIsRefusedWithTheCause) {
    start();
    EXPECT_EQ(RawClient(port).upgrade("/elsewhere").status, 404);
    const auto keyless = RawClient(port).get("/", "Connection: Upgrade\r\nUpgrade: websocket\r\n");
    EXPECT_EQ(keyless.status, 400);
    EXPECT_THAT(keyless.body, HasSubstr("Sec-WebSocket-Key"));
    const auto old = RawClient(port).upgrade("/", "Sec-WebSocket-Version: 8\r\n");
    EXPECT_EQ(old.status, 426);
    EXPECT_THAT(old.head, HasSubstr("Sec-WebSocket-Version: 13\r\n"));
    EXPECT_THAT(scripted.events(), ElementsAre());
}

TEST_F(WebSockets, AnIdleServiceIsNotAdvancedUntilAConnectionOpens) {
    EXPECT_TRUE(echoes(*connect()));
    ASSERT_TRUE(scripted.hears("close 1006"));
    const int before = scripted.advances;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    EXPECT_LE(scripted.advances, before + 1);
    EXPECT_TRUE(echoes(*connect()));
}

TEST_F(WebSockets, EachTickThatAStallMissesCountsAsLate) {
    const auto client = connect();
    const std::size_t thread = threadOfRoom("", scriptedServices.size());
    transport->post(thread, [] { std::this_thread::sleep_for(std::chrono::milliseconds(150)); });
    ASSERT_TRUE(echoes(*client) && echoes(*client));
    const Lateness& lateness = transport->allCounters().routes.at("/")[thread]->lateness;
    std::uint64_t late = 0;
    for (std::size_t i = 0; i < Lateness::bounds.size(); ++i)
        if (Lateness::bounds[i] >= 0.05) late += lateness.counts[i + 1].get();
    EXPECT_GE(late, 15U);
}

TEST_F(WebSockets, StoppingTellsEveryClientAndWaitsForNone) {
    limits.stopping = 0.05;
    const auto client = connect();
    const auto stuck = connect();
    const RawClient visitor(port);
    stuck->send("send 1 4000000");
    ASSERT_TRUE(eventually([&] { return stuck->hasInput(); }));
    stop();
    EXPECT_THAT(client->next(), StartsWith("close 1001 "));
    EXPECT_EQ(visitor.rest(), "");
    EXPECT_THAT(scripted.events(), ElementsAre("open ", "open ", "close 1001", "close 1001"));
}

} // namespace
} // namespace limner::net
