#include "packets.hpp"
#include "server/loopback.hpp"
#include "support/common.hpp"
#include "support/process.hpp"

#include <limner/net/server.hpp>

#include <csignal>
#include <deque>

namespace limner::net {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(ServerProgram, PrintsItsAddressAndClosesCleanlyOnEitherSignal) {
    for (const int signal : {SIGTERM, SIGINT}) {
        Process server({LIMNER_SERVER, "--port", "0", "--drain", "0"});
        const int port = portOf(server);
        {
            const RawClient client(port);
            ASSERT_EQ(client.upgrade("/").status, 101);
            EXPECT_THAT(client.next(), StartsWith(R"({"type":"init")"));
            server.signal(signal);
            EXPECT_EQ(client.farewell(), "close 1001 the server is stopping");
        }
        EXPECT_EQ(server.wait(), 0);
        EXPECT_THAT(server.output(), StartsWith("Listening on http://127.0.0.1:" + std::to_string(port) + "/\n"));
    }
}

TEST(ServerProgram, ListensOnIpv6) {
    Process server({LIMNER_SERVER, "--host", "::1", "--port", "0"});
    ASSERT_TRUE(eventually([&] { return server.output().ends_with('\n'); }));
    if (server.output().find("cannot listen on [::1]:0") != std::string::npos) GTEST_SKIP() << server.output();
    EXPECT_THAT(server.output(), StartsWith("Listening on http://[::1]:"));
    EXPECT_EQ(RawClient(portOf(server), "::1").get("/").status, 200);
}

TEST(ServerProgram, NamesTheCauseWhenItCannotStart) {
    const Process first({LIMNER_SERVER, "--port", "0"});
    const std::string taken = std::to_string(portOf(first));
    const Scratch scratch;
    const std::vector<std::tuple<std::string, std::string, int, std::string>> cases{
        {"--port", taken, 1, "cannot listen on 127.0.0.1:" + taken + ": Address already in use"},
        {"--serve", scratch.path("none"), 1, "none\": No such file or directory"},
        {"--serve", scratch.write("file", ""), 1, "file\": it is not a folder"},
        {"--port", "65536", 2, "expected a whole number from 0 to 65535"},
        {"--lag", "-1", 2, "expected a whole number from 0 to"},
        {"--cert", "a.pem", 2, "TLS needs both --cert and --key"},
        {"--jwt-key", "", 2, "--jwt-key is empty"},
        {"--jwt-key", scratch.path("none"), 1, "the file that --jwt-key names: No such file or directory"},
        {"--jwt-key", scratch.write("blank", "\xef\xbb\xbf\r\n"), 1, "the file that --jwt-key names is empty"},
        {"--proxy", "10.0.0.0/33", 1, "expected an address or a range"},
        {"--public-url", "example.com", 2, "--public-url is malformed"},
        {"--seats", "1001", 2, "expected a whole number from 1 to 1000"},
        {"--prot", "80", 2, "unknown argument \"--prot\""},
        {"--reddis=redis://:hunter2@x", "80", 2, "unknown argument \"--reddis\""},
        {"redis://:hunter2@x", "80", 2, "unknown argument \"...@x\""},
        {"--help", "", 0, "--serve DIR"},
    };
    for (const auto& [flag, value, status, words] : cases) {
        Process server({LIMNER_SERVER, "--port", "0", flag, value});
        EXPECT_EQ(server.wait(), status) << flag;
        EXPECT_THAT(server.output(), HasSubstr(words));
    }
}

TEST(ServerProgram, LagDelaysEachRoundTripAndTheClose) {
    const Process server({LIMNER_SERVER, "--port", "0", "--lag", "200", "--drain", "0"});
    const RawClient client(portOf(server));
    ASSERT_EQ(client.upgrade("/").status, 101);
    client.next();
    client.next();
    double start = serverTime();
    client.send(R"({"type":"chat","message":"late"})");
    EXPECT_THAT(client.next(), HasSubstr("late"));
    EXPECT_GE(serverTime() - start, 0.16);

    const RawClient player(portOf(server));
    ASSERT_EQ(player.upgrade("/play").status, 101);
    start = serverTime();
    player.send("", Opcode::Binary);
    EXPECT_THAT(player.farewell(), testing::MatchesRegex("close [0-9]{4} .+"));
    EXPECT_GE(serverTime() - start, 0.16);
}

TEST(ServerProgram, WithFewDescriptorsItTurnsPlayersAwayAndGoesOn) {
    const Process server({"sh", "-c", R"(ulimit -n 64 && exec "$0" --port 0 --threads 1)", LIMNER_SERVER});
    const int port = portOf(server);
    EXPECT_THAT(server.output(), HasSubstr("enough for 16 players"));
    std::deque<RawClient> clients;
    for (int i = 0; i < 100; ++i) {
        ASSERT_EQ(clients.emplace_back(port).upgrade("/?room=" + std::to_string(i)).status, 101);
        if (i == 16) {
            EXPECT_EQ(clients.back().next(), "close 1013 the server is full");
        }
    }
    EXPECT_EQ(RawClient(port).get("/").status, 200);
}

TEST(ServerLibrary, TakesAProgramsOwnFlagsAndStopsFromAnotherThread) {
    const std::array arguments{"game", "--bots", "3", "--port=0"};
    Server server({.port = 1}, arguments.size(), arguments.data());
    EXPECT_EQ(server.option("--bots", 0, 0, 9, "how many"), 3);
    EXPECT_EQ(server.option("--seats", 4, 0, 9, "how many"), 4);
    EXPECT_EQ(server.port(), 0);
    int status = -1;
    std::jthread thread([&] { status = server.run(); });
    EXPECT_TRUE(eventually([&] { return server.port() != 0; }));
    EXPECT_EQ(RawClient(server.port()).get("/").status, 200);
    server.stop();
    thread.join();
    EXPECT_EQ(status, 0);
}

TEST(ServerLibrary, SpeaksTheJsonProtocolOnlyIfAsked) {
    for (const bool asks : {false, true}) {
        Server server({.port = 0, .jsonProtocol = asks});
        const std::jthread thread([&] { server.run(); });
        EXPECT_TRUE(eventually([&] { return server.port() != 0; }));
        EXPECT_EQ(RawClient(server.port()).upgrade("/").status, asks ? 101 : 404);
        server.stop();
    }
}

/// Has a room loop for ever on a server's only thread, and stops the server once that has failed /healthz.
void stopAStuckServer() {
    static std::atomic<bool> looping = false;
    struct Stuck : Room {
        void update(double /*dt*/) override {
            for (looping = true; looping;) std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    };
    Server server({.port = 0, .threads = 1});
    server.host<Stuck>("stuck");
    const std::jthread thread([&] { server.run(); });
    std::ignore = eventually([&] { return server.port() != 0; });
    const RawClient player(server.port());
    player.upgrade("/play");
    std::string hello;
    encode(Hello{.game = "stuck"}, hello);
    player.send(hello, Opcode::Binary);

    std::ignore = eventually([] { return looping.load(); });
    std::this_thread::sleep_for(std::chrono::milliseconds(300)); // until new connections pass its thread by
    std::ignore = eventually([&] { return RawClient(server.port()).get("/healthz").body == "stuck\n"; });
    std::fprintf(stderr, "health %d, join %d\n", RawClient(server.port()).get("/healthz").status,
                 RawClient(server.port()).upgrade("/play").status);
    server.stop();
}

TEST(ServerLibraryDeathTest, AStuckRoomFailsTheHealthCheckAndCannotKeepTheServerFromStopping) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(stopAStuckServer(), testing::ExitedWithCode(1), "health 503, join 503\n.*thread_stuck");
}

TEST(ServerLibrary, AStopThatComesFirstIsNotLost) {
    Server server({.port = 0});
    server.stop();
    EXPECT_EQ(server.run(), 0);
}

TEST(ServerLibrary, ARoomHasAMapsWallsAndObjectsWithoutItsImages) {
    const Scratch scratch;
    scratch.write("set.tsx", R"(<tileset name="s" tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="absent.png" width="16" height="16"/>
        <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>)");
    const std::string path = scratch.write("a.tmx", R"(
        <map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="set.tsx"/>
        <layer name="walls" width="4" height="1"><data encoding="csv">0,0,0,1</data></layer>
        <objectgroup name="things"><object id="1" name="start" x="2" y="3"/></objectgroup></map>)");
    const Reports reports;
    Room room;
    TileMap map = loadMap(room, path);
    const MapObject* start = map.object("start");
    ASSERT_NE(start, nullptr) << map.error;
    Component& body = room.spawn(8, 8, "red", start->x, start->y);
    body.collide = Collide::Slide;
    body.speedX = 100;
    room.step();
    EXPECT_EQ(at(body), (Point{40, 3}));
    EXPECT_THAT(reports.all, ElementsAre());

    EXPECT_THAT(loadMap(room, scratch.path("b.tmx")).error, HasSubstr("b.tmx\": there is no such file"));
    EXPECT_EQ(reports.all.size(), 1U);
}

} // namespace
} // namespace limner::net
