#include "match/loopback_listener.hpp"
#include "match/redis_directory.hpp"
#include "match/redis_script.hpp"
#include "match/running.hpp"
#include "server/credentials.hpp"

#include <cstdlib>

namespace limner::net::matching {
namespace {

/// The servers "a" and "b" on one real Redis. Each has a room, and "a" has a draft too.
struct Eviction : testing::Test {
    Eviction() {
        redis.start();
        directory = std::make_unique<RedisDirectory>(RedisAddress::parse(redis.url()), "a", [] {});
    }

    static Listing room(const std::string& name, const std::string& owner, int players) {
        return {.room = '~' + name, .owner = owner, .url = "ws://" + owner, .pool = pool, .players = players};
    }
    /// One heartbeat of a server. Returns whether it was told to list its rooms again.
    bool beat(const std::string& owner) const {
        if (directory->announce({owner, "ws://" + owner}, 600, 0)) return false;
        directory->update(owner, 1, std::array{Directory::Change{room(owner, owner, 1), true}}, 0);
        return true;
    }
    std::string vacancies() const {
        std::string names;
        for (const Listing& each : directory->under(vacancyKey(pool), 10, 0).rooms) names += each.room;
        return names;
    }

    static inline const Pool pool{"arena", "", 4};
    RedisServer redis;
    std::unique_ptr<RedisDirectory> directory;
};

TEST_F(Eviction, OfAnySetOfKeysIsNoticedByEveryServerAndLeavesNothingStale) {
    const std::string indexKey = vacancyKey(pool);
    const std::array<std::function<void()>, 5> nextCalls{
        [] {}, [&] { vacancies(); }, [&] { directory->removeListing(room("gone", "a", 1)); },
        [&] { directory->open(room("late", "a", 0), indexKey, "", 600, 0); },
        [&] { directory->update("a", 1, std::array{Directory::Change{room("a", "a", 2), true}}, 0); }};
    beat("a");
    beat("b");
    for (unsigned evicted = 1; evicted < 1U << redisKeys.size(); ++evicted) {
        SCOPED_TRACE(evicted);
        ASSERT_TRUE(directory->open(room("draft", "a", 0), indexKey, directory->under(indexKey, 0, 0).version, 600, 0));
        std::vector<std::string> command{"DEL"};
        for (std::size_t i = 0; i < redisKeys.size(); ++i)
            if ((evicted >> i & 1) != 0) command.emplace_back(redisKeys[i]);
        ASSERT_EQ(redis.call(command)[0], std::to_string(command.size() - 1));
        nextCalls[evicted % nextCalls.size()]();

        ASSERT_TRUE(beat("a") && beat("b"));
        ASSERT_FALSE(beat("a") || beat("b"));
        ASSERT_EQ(vacancies(), "~a~b");
        ASSERT_EQ(directory->members(0).size(), 2U);
        ASSERT_FALSE(directory->find("~draft", 0));
    }
}

TEST_F(Eviction, IsNotSuspectedWhenTheLastRoomCloses) {
    beat("a");
    directory->update("a", 0, std::array{Directory::Change{room("a", "a", 0)}}, 0);
    EXPECT_EQ(vacancies(), "");
    EXPECT_FALSE(beat("a"));
}

/// Whether a player who asks `other` gets into the private room that was made for `host`.
bool findsByCode(Running& other, const MatchAnswer& host) {
    return comesTrue([&] {
        const MatchAnswer guest = other.post({.code = host.code}).get();
        EXPECT_NE(guest.status, 404) << "the room is open";
        if (guest.status != 200)
            std::this_thread::sleep_for(std::chrono::milliseconds(100)); // wrong codes are rationed
        return guest.room == host.room;
    });
}

TEST_F(Eviction, ByRedisItselfLosesNoRoomOfARunningServer) {
    Running a(redis.url(), "ws://a");
    ASSERT_TRUE(comesTrue([&] { return a.isUp(); }));
    const MatchAnswer host = a.post({.isPrivate = true}).get();
    const auto ticket = a.redeem(host);
    Running b(redis.url(), "ws://b");
    ASSERT_TRUE(findsByCode(b, host));

    redis.call({"CONFIG", "SET", "maxmemory-policy", "allkeys-random", "maxmemory", "1"});
    ASSERT_TRUE(
        comesTrue([&] { return redis.call({"INFO", "stats"})[0].find("evicted_keys:0") == std::string::npos; }));
    redis.call({"CONFIG", "SET", "maxmemory", "0"});
    EXPECT_TRUE(findsByCode(b, host));
    redis.call({"DEL", "limner:index"});
    EXPECT_TRUE(findsByCode(b, host));
}

/// The words of the manual's line that starts with ACL SETUSER.
std::vector<std::string> documentedAcl() {
    const std::string page = contentsOf(CLUSTER_PAGE);
    std::string_view rest = std::string_view(page).substr(page.find("\nACL SETUSER") + 1);
    std::vector<std::string> words;
    for (std::string_view line = takeUntil(rest, "\n"); !line.empty();) words.emplace_back(takeUntil(line, " "));
    return words;
}

TEST(RedisUser, NeedsExactlyTheRightsInTheManual) {
    RedisServer redis;
    redis.start();
    const std::vector<std::string> acl = documentedAcl();
    redis.call(acl);
    redis.call({"CONFIG", "RESETSTAT"});
    const std::string url = redis.url("PASSWORD", "limner");
    {
        Running a(url, "ws://a");
        ASSERT_TRUE(comesTrue([&] { return a.isUp(); })) << a.logged();
        const MatchAnswer host = a.post({.isPrivate = true}).get();
        const auto ticket = a.redeem(host);
        Running b(url, "ws://b");
        EXPECT_TRUE(findsByCode(b, host));
        EXPECT_EQ(b.post({}).get().status, 200);
        EXPECT_THAT(a.rooms(), HasSubstr("arena"));
        RedisDirectory(RedisAddress::parse(url), "c", [] {}).removeListing({.room = host.room, .owner = "c"});
        redis.call({"DEL", "limner:rooms"});
        EXPECT_TRUE(findsByCode(b, host));
        for (const std::string& right : acl) {
            const auto wasUsed = [&] {
                return redis.call({"INFO", "commandstats"})[0].find("cmdstat_" + right.substr(1) + ':') !=
                       std::string::npos;
            };
            EXPECT_TRUE(!right.starts_with('+') || comesTrue(wasUsed)) << right;
        }
    }
    EXPECT_THAT(redis.call({"ACL", "LOG"}), IsEmpty()) << "something was denied";
}

TEST(RedisUser, WhoIsUnknownOrLacksARightIsNamedInTheLog) {
    RedisServer redis;
    redis.start();
    EXPECT_TRUE(Running(redis.url("PASSWORD", "limner")).logs("refuses the user or the password"));
    redis.call(documentedAcl());
    redis.call({"ACL", "SETUSER", "limner", "resetchannels"});
    EXPECT_TRUE(Running(redis.url("PASSWORD", "limner")).logs("NOPERM"));
}

/// A Redis that speaks TLS as "localhost", whose authority the process trusts.
struct RedisOverTls : testing::Test {
    RedisOverTls() { trust(credentials); }
    ~RedisOverTls() override { unsetenv("SSL_CERT_FILE"); }

    static void trust(const Credentials& whose) { setenv("SSL_CERT_FILE", whose.root.c_str(), 1); }
    void start(const char* clientCertificates = "no") {
        redis.start({"--bind", "127.0.0.1", "--tls-port", port, "--tls-cert-file", credentials.chain, "--tls-key-file",
                     credentials.key, "--tls-ca-cert-file", credentials.root, "--tls-auth-clients",
                     clientCertificates});
    }
    std::string url(const std::string& scheme = "rediss", const std::string& host = "localhost") const {
        return scheme + "://:" + percentEncoded(RedisServer::password) + '@' + host + ':' + port;
    }
    static std::string errorAt(const std::string& url) try {
        return RedisLink(RedisAddress::parse(url)).call({"PING"})[0];
    } catch (const DirectoryUnavailable& away) {
        return away.what();
    }

    RedisServer redis;
    const Credentials credentials{redis.scratch, "redis"};
    const std::string port = std::to_string(LoopbackListener().port);
};

TEST_F(RedisOverTls, CarriesTheDirectoryAndItsMessagesAcrossARestart) {
    start();
    Running a(url(), "ws://a");
    ASSERT_TRUE(comesTrue([&] { return a.isUp(); }));
    const MatchAnswer host = a.post({.isPrivate = true}).get();
    const auto ticket = a.redeem(host);
    Running b(url(), "ws://b");
    EXPECT_TRUE(findsByCode(b, host));
    start();
    EXPECT_TRUE(findsByCode(b, host));

    const std::string large(3 << 20, 'x');
    EXPECT_TRUE(RedisLink(RedisAddress::parse(url())).call({"ECHO", large})[0] == large);
}

TEST_F(RedisOverTls, IsRefusedWithACertificateForAnotherHostOrFromAnotherAuthority) {
    start();
    EXPECT_EQ(errorAt(url()), "PONG");
    EXPECT_THAT(errorAt(url("rediss", "127.0.0.1")), HasSubstr("IP address mismatch"));
    EXPECT_THAT(errorAt(url("redis")), HasSubstr("connection"));
    trust(Credentials(redis.scratch, "other"));
    EXPECT_THAT(errorAt(url()), testing::AllOf(HasSubstr("not trusted"), HasSubstr("SSL_CERT_FILE")));

    trust(Credentials(redis.scratch, "redis", "redis.invalid")); // in the same files
    start();
    EXPECT_THAT(errorAt(url()), HasSubstr("hostname mismatch"));
}

TEST_F(RedisOverTls, NeverFallsBackToPlainText) {
    redis.start({"--bind", "127.0.0.1", "--port", port});
    EXPECT_EQ(errorAt(url("redis")), "PONG");
    EXPECT_THAT(errorAt(url()), HasSubstr("TLS"));
}

} // namespace
} // namespace limner::net::matching
