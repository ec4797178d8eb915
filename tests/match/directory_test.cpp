#include "log.hpp"
#include "match/records.hpp"
#include "match/redis_directory.hpp"
#include "match/redis_server.hpp"
#include "match/test_cluster.hpp"

namespace limner::net::matching {
namespace {

/// The server "a" is announced, and "b" may be. Redis keeps its own time, so these use the real clock.
struct Directories : testing::TestWithParam<const char*> {
    Directories() {
        if (std::string_view(GetParam()) == "Redis") {
            redis.start();
            directory = std::make_unique<RedisDirectory>(RedisAddress::parse(redis.url()), "a", [] {});
        }
        EXPECT_FALSE(announce("a"));
    }

    static Listing room(const std::string& name, int players, const std::string& owner = "a") {
        return {.room = '~' + name, .owner = owner, .url = "ws://" + owner, .pool = pool, .players = players};
    }
    bool announce(const std::string& id, double life = 600) const {
        return directory->announce({id, "ws://" + id, {{"two words", 12}}, 7}, life, serverTime());
    }
    bool put(const Listing& listing, bool revives = true) const {
        return directory->update(listing.owner, 7, std::array{Directory::Change{listing, revives}}, serverTime())
            .empty();
    }
    bool open(const Listing& draft, const std::string& version, double life = 600) const {
        return directory->open(draft, vacancies, version, life, serverTime());
    }
    std::string version() const { return directory->under(vacancies, 0, serverTime()).version; }
    std::string under(const std::string& indexKey, std::size_t most = 100) const {
        const Directory::Page page = directory->under(indexKey, most, serverTime());
        std::string names;
        for (const Listing& each : page.rooms) names += each.room;
        return names + (page.hasMore ? "..." : "");
    }

    static inline const Pool pool{"two words", "é & %=/", 12};
    const std::string vacancies = vacancyKey(pool);
    RedisServer redis;
    std::unique_ptr<Directory> directory = std::make_unique<MemoryDirectory>();
};

TEST_P(Directories, GiveBackWhatWasPut) {
    Listing given = room("r", 3);
    given.code = "ACDE3467";
    given.rating = -1234.5;
    given.changed = serverTime() - 20;
    given.locked = true;
    put(given);
    const Listing got = directory->find("~r", serverTime()).value_or(Listing{});
    const auto fields = [](const Listing& l) {
        return std::tie(l.room, l.owner, l.url, l.pool, l.code, l.players, l.rating, l.locked);
    };
    EXPECT_TRUE(fields(got) == fields(given));
    EXPECT_NEAR(got.changed, given.changed, 0.001);
    EXPECT_EQ(under(codeKey(given.code)), "~r");
    EXPECT_FALSE(directory->find("~s", serverTime()));

    const std::vector<ServerInfo> members = directory->members(serverTime());
    ASSERT_EQ(members.size(), 1U);
    EXPECT_EQ(members[0].url, "ws://a");
    EXPECT_EQ(members[0].load, 7U);
    EXPECT_THAT(members[0].games, ElementsAre(Pair("two words", 12)));
}

TEST_P(Directories, ListVacanciesFullestFirstAndFullRoomsLast) {
    for (const auto& [name, players] : {std::pair{"a", 12}, {"b", 1}, {"c", 10}, {"d", 5}}) put(room(name, players));
    EXPECT_EQ(under(vacancies), "~c~d~b");
    EXPECT_EQ(under(vacancies, 2), "~c~d...");
    EXPECT_EQ(under(vacancyKey({pool.game, pool.mode, 1})), "");
    EXPECT_EQ(under(publicRoomsKey(pool.game)), "~b~c~d~a");
    put(room("a", 11));
    put(room("c", 12));
    put(room("d", 0));
    EXPECT_EQ(under(vacancies), "~a~b");
    EXPECT_EQ(under(publicRoomsKey("")), "~a~b~c");
}

TEST_P(Directories, OpenARoomOnlyIfNoVacancyHasComeSinceTheReading) {
    EXPECT_FALSE(open(room("r", 0, "b"), "")) << "its owner is not there";
    EXPECT_TRUE(open(room("r", 0), ""));
    EXPECT_FALSE(open(room("s", 0), ""));
    EXPECT_EQ(directory->members(serverTime())[0].load, 8U);
    EXPECT_EQ(under(publicRoomsKey("")), "") << "a draft is not shown";

    const std::string seen = version();
    put(room("r", 2));
    EXPECT_TRUE(open(room("s", 0), seen));
    EXPECT_FALSE(open(room("t", 0), seen));
    put(room("r", 12));
    put(room("s", 12));
    EXPECT_EQ(version(), "");
}

TEST_P(Directories, TellAnOwnerOfARemovedListingAndListItAgainOnlyIfItRevives) {
    put(room("r", 1));
    EXPECT_TRUE(announce("a"));
    directory->removeListing(room("r", 1));
    EXPECT_FALSE(put(room("r", 1), false));
    EXPECT_EQ(under(vacancies), "");
    EXPECT_FALSE(announce("a"));
    EXPECT_TRUE(put(room("r", 1)));
    EXPECT_TRUE(put(room("r", 2), false));
}

TEST_P(Directories, ForgetSilentServersAndDraftsThatAreNeverMade) {
    announce("b");
    put(room("kept", 1));
    put(room("lost", 1, "b"));
    ASSERT_TRUE(open(room("made", 0), version(), 0.02));
    put(room("made", 1));
    ASSERT_TRUE(open(room("draft", 0), version(), 0.02));
    announce("b", 0.02);
    EXPECT_TRUE(comesTrue([&] { return under(vacancies) == "~kept~made"; }));
    EXPECT_EQ(directory->members(serverTime()).size(), 1U);
    EXPECT_FALSE(put(room("lost", 1, "b")));
    EXPECT_FALSE(announce("b"));

    directory->leave("a");
    directory->leave("b");
    EXPECT_EQ(under(publicRoomsKey("")), "");
    if (redis.process) {
        EXPECT_THAT(redis.call({"KEYS", "*"}), IsEmpty());
    }
}

TEST_P(Directories, CarryMessagesToServersThatListen) {
    const ServerMessage sent{ServerMessage::Kind::Ask, "b", 42, "~r", "", "ACDE", "red & co", "::1", 1500, true,
                             serverTime() + 30};
    EXPECT_FALSE(directory->send("b", sent));
    EXPECT_TRUE(directory->send("a", sent));
    std::vector<ServerMessage> got;
    ASSERT_TRUE(comesTrue([&] { return !(got = directory->receive("a")).empty(); }));
    const auto fields = [](const ServerMessage& n) {
        return std::tie(n.kind, n.from, n.serial, n.room, n.code, n.identity, n.address, n.rating, n.keepsToBand);
    };
    EXPECT_TRUE(fields(got[0]) == fields(sent));
    EXPECT_NEAR(got[0].expires, sent.expires, 0.001);
}

INSTANTIATE_TEST_SUITE_P(, Directories, testing::Values("Memory", "Redis"), [](auto& info) { return info.param; });

struct DirectoryInRedis : Directories {};

TEST_P(DirectoryInRedis, PassesOverWhatIsMalformed) {
    put(room("good", 1));
    put(room("bad", 1));
    const std::string sound = recordOf(room("bad", 1), 0);
    for (const char* flaw : {"players=13", "players=-1", "size=1e30", "rating=nan", "changed=soon", "room=den",
                             "owner=%00", "url=javascript:1", "url=ws://a%0d%0a", "size"}) {
        redis.call({"HSET", "limner:rooms", "~bad", flaw + ('&' + sound)}); // of two, the first counts
        EXPECT_EQ(under(vacancies), "~good") << flaw;
    }
    announce("b");
    redis.call({"HSET", "limner:loads", "b", "many"});
    EXPECT_EQ(directory->members(serverTime()).size(), 1U);

    for (const char* junk : {"", "\xff", "kind=99&from=b&serial=1&room=~r", "kind=2&from=b&serial=1&room=~r&seat=%26"})
        redis.call({"PUBLISH", "limner:post:a", junk});
    directory->send("a", {.kind = ServerMessage::Kind::Full, .from = "b", .room = "~r"});
    std::vector<ServerMessage> got;
    ASSERT_TRUE(comesTrue([&] { return !(got = directory->receive("a")).empty(); }));
    EXPECT_EQ(got[0].kind, ServerMessage::Kind::Full);

    redis.call({"SET", "limner:index", "no sorted set"});
    EXPECT_THROW(under(vacancies), DirectoryUnavailable);
}

TEST_P(DirectoryInRedis, KeepsNoKeyForEver) {
    put(room("r", 1));
    open(room("s", 0), version());
    const RedisLink::Reply keys = redis.call({"KEYS", "*"});
    EXPECT_EQ(keys.size(), 9U);
    for (const std::string& key : keys) EXPECT_NE(redis.call({"TTL", key})[0], "-1") << key;
}

INSTANTIATE_TEST_SUITE_P(, DirectoryInRedis, testing::Values("Redis"), [](auto& info) { return info.param; });

TEST(RedisAddress, HasEachPartOfTheUrl) {
    const auto parts = [](const char* url) {
        const RedisAddress a = RedisAddress::parse(url);
        return std::tuple(a.destination.host, a.destination.port, a.user, a.password, a.database);
    };
    EXPECT_EQ(parts("redis://store"), std::tuple("store", 6379, "", "", 0));
    EXPECT_EQ(parts("redis://:p@s/s%25@store:7000/2"), std::tuple("store", 7000, "", "p@s/s%", 2));
    EXPECT_EQ(parts("redis://red:pass@[::1]/"), std::tuple("::1", 6379, "red", "pass", 0));
    EXPECT_EQ(parts("redis://%2Frun%2Fredis.sock/3"), std::tuple("/run/redis.sock", 6379, "", "", 3));
    EXPECT_EQ(parts("rediss://store:6380"), std::tuple("store", 6380, "", "", 0));
}

TEST(RedisAddress, IsRefusedWithoutBeingQuoted) {
    for (const char* url : {"http://:hush@store", "rediss://:hush@%2Fsocket", "redis://:hush@", "redis://:hush",
                            "redis://:hush@store:0", "redis://:hush@store/x", "redis://:hush%@store"})
        EXPECT_THAT([&] { RedisAddress::parse(url); }, testing::ThrowsMessage<Error>(testing::Not(HasSubstr("hush"))));
}

} // namespace
} // namespace limner::net::matching
