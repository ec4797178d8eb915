#include "match/running.hpp"

#include <csignal>

namespace limner::net::matching {
namespace {

TEST(MatchApi, AnswersWithARoomAndListsIt) {
    using testing::MatchesRegex;
    Running server;
    EXPECT_EQ(server.rooms(), "200 []");
    const std::string answer =
        server.postBody(R"({"game":"arena","roomSize":4.0,"mode":"<\"é>","code":null,"x":[{}]})");
    ASSERT_THAT(answer, MatchesRegex(R"(200 \{"room":"~[a-z2-7]{16}","url":"ws://a/play\?room=.{17}&seat=.{26}"\})"));
    EXPECT_THAT(server.postBody(R"({"game":"arena","private":true})"), MatchesRegex(R"(200 \{"code":".{8}",.*)"));
    EXPECT_EQ(server.rooms("game=arena"), R"(200 [{"game":"arena","mode":"<\"é>","players":1,"room":")" +
                                              answer.substr(13, 17) + R"(","roomSize":4}])");
    EXPECT_EQ(server.rooms("game=%ff"), R"(404 {"error":"there is no game \"\""})");
}

TEST(MatchApi, RateLimitsTheListForEachAddress) {
    Running server;
    const auto listFor = [&](const char* address) {
        return Running::await(
            [&](ApiAnswer answer) { getRooms(server.matchmaker, {.address = address}, std::move(answer)); });
    };
    int lists = 0;
    while (lists < 5000 && listFor("192.0.2.1") == "200 []") ++lists;
    EXPECT_TRUE(lists >= 200 && lists < 5000) << lists;
    EXPECT_EQ(listFor("192.0.2.2"), "200 []");
}

TEST(MatchApi, NamesWhatIsWrongWithABody) {
    Running server;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "not JSON at byte 1"},
        {std::string("{}\0x", 4), "zero byte"},
        {"{\"game\":\"\xff\"}", "not JSON at byte 10"},
        {"[]", "must be a JSON object"},
        {std::string(10'000, '['), "nested more than 16 deep"},
        {R"({"game":7})", R"(game\" must be a string, not a number)"},
        {R"({"roomSize":"4"})", R"(roomSize\" must be a number, not a string)"},
        {R"({"private":[]})", R"(private\" must be a boolean, not an array)"},
        {R"({"roomSize":0})", "1 or more"},
        {R"({"roomSize":2.5})", "a whole number"},
        {R"({"game":"arena","roomSize":1e300})", "from 1 to 16"},
        {R"({"rating":1e999})", "too large"}};
    for (const auto& [body, cause] : cases)
        EXPECT_THAT(server.postBody(body), testing::AllOf(StartsWith(R"(400 {"error":")"), HasSubstr(cause)));
    EXPECT_THAT(server.postBody(std::string(20'000, ' ')), StartsWith("413"));
    EXPECT_THAT(server.postBody(R"({"game":"arena"})", SignIn(std::string(32, 'k'))), StartsWith("401"));
    EXPECT_EQ(server.matchmaker.stats().rooms, 0U);
}

TEST(Matchmaker, ServesManyThreadsAtOnce) {
    Running server;
    const auto play = [&] {
        for (int i = 0; i < 100; ++i) {
            const auto ticket = server.redeem(server.post({.roomSize = 3}).get());
            ASSERT_TRUE(ticket);
            ticket->lockRoom(i % 7 == 0);
        }
    };
    std::array<std::thread, 4> threads;
    for (std::thread& thread : threads) thread = std::thread(play);
    for (std::thread& thread : threads) thread.join();
    const Matchmaker::Stats stats = server.matchmaker.stats();
    EXPECT_EQ(std::tuple(stats.matched, stats.refused, stats.rooms, stats.heldSeats), std::tuple(400, 0, 0, 0));
}

TEST(Matchmaker, AnswersWhatWaitsWhenItEndsAndItsTicketsOutliveIt) {
    auto server = std::make_unique<Running>();
    const auto ticket = server->redeem(server->post({.rating = 0}).get());
    std::future<MatchAnswer> waiter = server->post({.rating = 240});
    server.reset();
    EXPECT_EQ(waiter.wait_for(std::chrono::seconds(0)), std::future_status::ready);
    ticket->lockRoom(true);
}

TEST(Matchmaker, StartsWithoutRedisAndSharesItsRoomsWheneverThatIsBack) {
    RedisServer redis;
    Running a(redis.url(), "ws://a");
    Running b(redis.url(), "ws://b");
    const MatchAnswer host = a.post({.isPrivate = true}).get();
    const auto ticket = a.redeem(host);
    ASSERT_TRUE(ticket);
    EXPECT_FALSE(a.isUp());
    EXPECT_EQ(b.post({.code = host.code}).get().status, 503);

    for (int start = 0; start < 2; ++start) {
        redis.start();
        EXPECT_TRUE(
            comesTrue([&] { return redis.call({"HEXISTS", "limner:rooms", host.room})[0] == "1" && b.isUp(); }));
        MatchAnswer guest;
        EXPECT_TRUE(comesTrue([&] { return (guest = b.post({.code = host.code}).get()).status == 200; }));
        EXPECT_TRUE(a.redeem(guest));
    }
    EXPECT_THAT(a.logged(), HasSubstr("cannot connect to Redis"));
}

TEST(Matchmaker, AnswersWhileRedisHangs) {
    RedisServer redis;
    redis.start();
    Running server(redis.url());
    ASSERT_TRUE(comesTrue([&] { return server.isUp(); }));
    redis.process->signal(SIGSTOP);
    EXPECT_TRUE(comesTrue([&] { return server.redeem(server.post({}).get()) && !server.isUp(); }));
    redis.process->signal(SIGCONT);
    EXPECT_TRUE(comesTrue([&] { return server.isUp(); }));
    EXPECT_THAT(server.logged(), HasSubstr("Redis does not answer"));
}

TEST(Matchmaker, AnswersWhileRedisRefusesAndLogsNoPassword) {
    RedisServer redis;
    redis.start();
    Running server(redis.url("hush"));
    EXPECT_EQ(server.post({}).get().status, 200);
    EXPECT_THAT(server.logged(), HasSubstr("refuses the password"));
    EXPECT_THAT(server.logged(), testing::Not(HasSubstr("hush")));

    redis.call({"CONFIG", "SET", "maxmemory", "1"});
    Running other(redis.url());
    EXPECT_EQ(other.post({}).get().status, 200);
    EXPECT_THAT(other.logged(), HasSubstr("OOM"));
}

} // namespace
} // namespace limner::net::matching
