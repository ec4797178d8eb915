#include "address/address_limits.hpp"
#include "server/loopback.hpp"
#include "strings.hpp"

#include <deque>

namespace limner::net {
namespace {

using testing::HasSubstr;

IpAddress ip(std::string_view text) {
    return IpAddress::parse(text).value_or(IpAddress());
}

TEST(ClientAddress, IsTheLastThatNoTrustedProxyHas) {
    const Proxies proxies("10.0.0.7, 172.16.0.0/12,fd00::/8");
    for (const auto& [peer, hops, client] : std::vector<std::array<const char*, 3>>{
             {"192.0.2.1", "198.51.100.1", "192.0.2.1"},
             {"10.0.0.8", "198.51.100.1", "10.0.0.8"},
             {"172.32.0.1", "198.51.100.1", "172.32.0.1"},
             {"127.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"},
             {"::ffff:10.0.0.7", "203.0.113.9,198.51.100.1:4711, 172.31.0.1", "198.51.100.1"},
             {"::1", "[2001:db8::1]:4711, fd12::1", "2001:db8::1"},
             {"10.0.0.7", "203.0.113.9, unknown", "10.0.0.7"}})
        EXPECT_EQ(proxies.clientOf(ip(peer), hops).text(), client) << peer << " for " << hops;
    for (const char* list : {"proxy.example", "10.0.0.1/", "10.0.0.1/8x", "::/129", "10.0.0.1,,10.0.0.2"})
        EXPECT_THROW(Proxies{list}, Error) << list;
}

struct AddressLimit : testing::Test {
    std::optional<Refusal> connect(std::string_view address, double now = 1) {
        return limits.connect(ip(address), leases.emplace_back(), now);
    }

    AddressLimits limits{Limits().perAddress};
    std::deque<AddressLimits::Lease> leases;
};

TEST_F(AddressLimit, LetsAClassOfFiftyLoadAPageAndPlayAtOnceAndAgainEachMinute) {
    for (int minute = 1; minute <= 10; ++minute) {
        leases.clear();
        for (int pupil = 0; pupil < 50; ++pupil) {
            for (int i = 0; i < 8; ++i) ASSERT_EQ(connect("192.0.2.1", 60 * minute), std::nullopt);
            for (int i = 0; i < 2; ++i) ASSERT_TRUE(limits.upgrade(leases.back(), 60 * minute));
        }
    }
}

TEST_F(AddressLimit, CountsAnIpv6NetworkAsOneUntilItsConnectionsClose) {
    for (int i = 0; i < 400; ++i) ASSERT_EQ(connect("2001:db8:0:1::" + std::to_string(i)), std::nullopt);
    EXPECT_EQ(connect("2001:db8:0:1:ffff::"), Refusal::AddressConnections);
    EXPECT_EQ(connect("2001:db8:0:2::"), std::nullopt);
    leases.pop_front();
    EXPECT_EQ(connect("2001:db8:0:1:ffff::"), std::nullopt);
}

TEST_F(AddressLimit, LimitsTheSeatsOfAnAddressThatKeepsReconnecting) {
    int seats = 0;
    for (int ms = 0; ms < 1000 * resumeTime; ms += 2) {
        const double now = 1 + ms / 1000.0;
        if (!connect("192.0.2.1", now) && limits.upgrade(leases.back(), now)) ++seats;
        leases.clear();
    }
    EXPECT_NEAR(seats, 400 + 4 * resumeTime, 1);
    EXPECT_EQ(connect("192.0.2.2", 31), std::nullopt);
}

TEST_F(AddressLimit, ForgetsIdleAddresses) {
    for (int i = 0; i < 5000; ++i) {
        ASSERT_EQ(connect("2001:db8:" + std::to_string(i) + "::", 1 + i), std::nullopt);
        leases.clear();
    }
    EXPECT_LE(limits.size(), 1024U);
}

struct Crowding : Loopback {
    ~Crowding() override { seemToComeFrom(nullptr); }

    RawClient::Response join(const std::string& headers = "") {
        return clients.emplace_back(port != 0 ? port : start())
            .upgrade("/?room=" + std::to_string(clients.size()), headers);
    }

    std::deque<RawClient> clients;
};

TEST_F(Crowding, LoopbackIsLimitedOnlyInWhatItForwards) {
    limits.perAddress = 2;
    for (int i = 0; i < 5; ++i) EXPECT_EQ(join().status, 101);
    for (int i = 0; i < 2; ++i) EXPECT_EQ(join("X-Forwarded-For: 192.0.2.1\r\n").status, 101);
    const auto refused = join("X-Forwarded-For: 192.0.2.2\r\nX-Forwarded-For: 192.0.2.1\r\n");
    EXPECT_EQ(refused.status, 429);
    EXPECT_THAT(refused.body, HasSubstr("too many connections"));
    EXPECT_EQ(join("X-Forwarded-For: 192.0.2.2\r\n").status, 101);
}

TEST_F(Crowding, ALimitThatIsAskedForHoldsLoopbackTooButNotAgainstThoseItForwards) {
    limits.perAddress = 2;
    limits.limitsLoopback = true;
    for (const int status : {101, 101, 429}) EXPECT_EQ(join().status, status);
    EXPECT_EQ(join("X-Forwarded-For: 192.0.2.1\r\n").status, 101);
    clients.clear();
    EXPECT_TRUE(eventually([&] { return RawClient(port).upgrade("/").status == 101; }));
}

TEST_F(Crowding, AStrangerIsCountedAsItConnectsWhateverItClaimsUnlessItIsAProxy) {
    limits.perAddress = 2;
    prepare = [this] { transport->trust(Proxies("10.0.0.7")); };
    const auto claim = [](int i) { return "X-Forwarded-For: 198.51.100." + std::to_string(i) + "\r\n"; };
    seemToComeFrom("192.0.2.1");
    for (int i = 0; i < 2; ++i) EXPECT_EQ(join(claim(i)).status, 101);
    EXPECT_EQ(RawClient(port).response().status, 429);
    seemToComeFrom("10.0.0.7");
    for (int i = 0; i < 5; ++i) EXPECT_EQ(join(claim(i)).status, 101);
}

TEST_F(Crowding, AnAddressThatReconnectsTooOftenIsRefused) {
    limits.perAddress = 20;
    seemToComeFrom("192.0.2.1");
    start();
    EXPECT_TRUE(eventually([&] { return RawClient(port).upgrade("/").body.find("too often") != std::string::npos; }));
}

TEST_F(Crowding, AnAddressThatLeavesTooMuchUnreadLosesItsOwnConnectionsAlone) {
    const std::string greedy = "X-Forwarded-For: 192.0.2.1\r\n";
    for (int i = 0; i < 20; ++i) ASSERT_EQ(join(greedy).status, 101);
    ASSERT_EQ(join("X-Forwarded-For: 192.0.2.2\r\n").status, 101);
    for (const RawClient& client : clients) client.send("send 5 1000000");
    for (int i = 0; i < 5; ++i) ASSERT_EQ(clients.back().next().size(), 1000000U);
    const auto dropped = [this] {
        std::uint64_t count = 0;
        for (const ThreadCounters* thread : transport->allCounters().threads)
            count += thread->refusals[static_cast<std::size_t>(Refusal::AddressMemory)].get();
        return count;
    };
    EXPECT_TRUE(eventually([&] { return dropped() >= 7; })); // 64 MB cannot hold 14 of them
}

TEST_F(Crowding, AnOverspentAddressIsLeftUnreadAndLosesNothing) {
    std::mutex mutex;
    AccountPtr account;
    upgradeCheck = [&](const ApiCall& /*call*/, Handshake& handshake) {
        const std::scoped_lock lock(mutex);
        if (!account) account = handshake.account;
        return std::nullopt;
    };
    for (const char* address : {"192.0.2.1", "192.0.2.1", "192.0.2.2"})
        ASSERT_EQ(join("X-Forwarded-For: " + std::string(address) + "\r\n").status, 101);
    const std::scoped_lock lock(mutex);
    const double start = serverTime();
    account->socketTime.spend(0.1, start);
    account->httpTime.spend(0.1, start);
    for (const RawClient& client : clients) client.send("echo");
    const RawClient request(port);
    request.write("GET / HTTP/1.1\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n");

    EXPECT_EQ(clients[2].next(), "echo");
    const bool early = clients[0].hasInput() || clients[1].hasInput() || request.hasInput();
    EXPECT_TRUE(!early || serverTime() > start + 0.375); // a tenth of a second, less its burst, at a fifth
    EXPECT_EQ(clients[0].next(), "echo");
    EXPECT_EQ(clients[1].next(), "echo");
    EXPECT_EQ(request.response().status, 200);
    stop();
}

TEST(Origins, AreComparedAsBrowsersWriteThem) {
    const Origins origins("HTTPS://Example.com:443/ , http://localhost:5173,https://*.games.example.net,null");
    for (const char* origin : {"https://example.com", "http://localhost:5173", "https://a.b.games.example.net", "null",
                               "", "https://own.example.org:8443"})
        EXPECT_TRUE(origins.allow(origin, "own.example.org:8443")) << origin;
    for (const char* origin :
         {"http://example.com", "https://example.com.example.org", "https://example.com:444", "http://localhost",
          "https://games.example.net", "https://othergames.example.net", "https://own.example.org"})
        EXPECT_FALSE(origins.allow(origin, "own.example.org:8443")) << origin;
    EXPECT_TRUE(Origins().allow("https://example.org", ""));
    for (const char* list :
         {"example.com", "https://example.com/game", "*", "https://", "https://a*.com", "https://a.com,,"})
        EXPECT_THROW(Origins{list}, Error) << list;
}

TEST_F(Crowding, AHandshakeHasTheClientAndServerAddressesFromAProxy) {
    upgradeCheck = [](const ApiCall& /*call*/, Handshake& handshake) {
        return Denial{Refusal::Seat, 403, handshake.address + ' ' + handshake.origin};
    };
    EXPECT_EQ(join().body, "127.0.0.1 ws://test\n");
    EXPECT_EQ(join("X-Forwarded-For: 2001:db8::7\r\nX-Forwarded-Proto: https\r\n").body, "2001:db8:: wss://test\n");
    seemToComeFrom("192.0.2.1");
    EXPECT_EQ(join("X-Forwarded-For: 2001:db8::7\r\nX-Forwarded-Proto: https\r\n").body, "192.0.2.1 ws://test\n");
    seemToComeFrom(nullptr);
    const RawClient odd(port);
    odd.write("GET / HTTP/1.1\r\nHost: a/\"b\r\nConnection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\n"
              "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n\r\n");
    EXPECT_EQ(odd.response().body, "127.0.0.1 ws://127.0.0.1:" + std::to_string(port) + '\n');
}

} // namespace
} // namespace limner::net
