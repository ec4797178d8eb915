#include "match/test_cluster.hpp"

namespace limner::net::matching {
namespace {

/// Has `interlude` run once, before the server's call of that number to the directory, while the server stands still.
void stallAt(TestCluster::Server& server, int call, std::function<void()> interlude) {
    server.tap.beforeCall = [&server, call, interlude = std::move(interlude)]() mutable {
        if (call-- != 0) return;
        server.isStopped = true;
        interlude();
        server.isStopped = false;
    };
}

std::map<std::string, int> seatsGiven(const TestCluster& testCluster) {
    std::map<std::string, int> rooms;
    for (const MatchAnswer& answer : testCluster.answers)
        if (answer.status == 200) ++rooms[answer.room];
    return rooms;
}

TEST(Cluster, FiftyAtOnceOnThreeServersFillThirteenRoomsHoweverTheyInterleave) {
    for (unsigned seed = 1; seed <= 20; ++seed) {
        TestCluster testCluster(3);
        Random random(seed);
        int interruptions = 0;
        for (TestCluster::Server& server : testCluster.servers)
            server.tap.beforeCall = [&] {
                if (random.range(0, 1) > 0.1) return;
                ++interruptions;
                server.isStopped = true;
                for (TestCluster::Server& other : testCluster.servers)
                    if (!other.isStopped) other.broker.advance(testCluster.now);
                server.isStopped = false;
            };
        for (int i = 0; i < 50; ++i) testCluster.post(i % 3, {"arena", {.roomSize = 4}});
        testCluster.pass(1);

        std::multiset<int> sizes;
        for (const auto& [room, players] : seatsGiven(testCluster)) sizes.insert(players);
        ASSERT_THAT(sizes, ElementsAre(2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4)) << seed;
        ASSERT_EQ(testCluster.listed(), seatsGiven(testCluster)) << seed;
        for (const TestCluster::Server& server : testCluster.servers) ASSERT_GE(server.seating->rooms(), 3U) << seed;
        ASSERT_GT(interruptions, 10);
    }
}

TEST(Cluster, OfFiftyForOneRoomOfFourExactlyFourGetIn) {
    TestCluster testCluster(3);
    const std::string code = testCluster.ask({.roomSize = 4, .isPrivate = true}).code;
    for (int i = 1; i < 50; ++i) testCluster.post(i % 3, {.match = {.code = code}});
    testCluster.pass(0.1);
    std::map<int, int> statuses;
    for (const MatchAnswer& answer : testCluster.answers) ++statuses[answer.status];
    EXPECT_THAT(statuses, ElementsAre(Pair(200, 4), Pair(409, 46)));
}

TEST(Cluster, NewRoomsGoToTheLeastLoadedAndABurstIsSpread) {
    TestCluster testCluster(3);
    testCluster.servers[0].players = 100;
    testCluster.pass(1.1);
    for (int i = 0; i < 20; ++i) testCluster.post(0, {"arena", {.isPrivate = true}});
    testCluster.pass(0.1);
    EXPECT_EQ(testCluster.servers[1].seating->rooms(), 10U);
    EXPECT_EQ(testCluster.servers[2].seating->rooms(), 10U);
    EXPECT_THAT(testCluster.answers[0].servers, UnorderedElementsAre("ws://b", "ws://c"));
}

TEST(Cluster, ARoomGoesToAServerThatHasItsGame) {
    TestCluster testCluster;
    testCluster.add({.games = {{"maze", 2}}}).players = 100;
    testCluster.pass(1.1);
    EXPECT_THAT(testCluster.await(testCluster.post(0, {"maze"})).url, StartsWith("ws://b/"));
    EXPECT_THAT(testCluster.ask({}, 1).url, StartsWith("ws://a/"));
}

/// The first request goes to one server and the room to another. Either stalls at each step in turn, for less than an
/// owner's time, for more, and for so long that it leaves the directory.
TEST(Cluster, AStallAtAnyStepOfMakingARoomLeavesExactlyOne) {
    int strikes = 0;
    for (const int staller : {0, 1})
        for (const double seconds : {0.5, 2.0, 8.0})
            for (int call = 0; call < 12; ++call) {
                SCOPED_TRACE(testing::Message() << staller << " for " << seconds << " s at " << call);
                TestCluster testCluster(3);
                testCluster.servers[0].players = testCluster.servers[2].players = 5;
                testCluster.pass(1.1);
                testCluster.post(0, {"arena", {.roomSize = 4}});
                stallAt(testCluster.servers[staller], call, [&] {
                    testCluster.post(2, {"arena", {.roomSize = 4}});
                    testCluster.pass(seconds);
                });
                testCluster.pass(0.2);
                testCluster.pass(2);

                ASSERT_EQ(testCluster.answers.size(), 2U) << "the stall did not happen";
                EXPECT_EQ(testCluster.answers[1].status, 200);
                ASSERT_TRUE(testCluster.answers[0].status == 200 || (staller == 0 && seconds > requestLife));
                std::map<std::string, int> given = seatsGiven(testCluster);
                // A seat that was given before its owner fell silent stands, though no other could be put beside it.
                const bool stranded =
                    given.size() == 2 && staller == 1 && testCluster.answers[0].url.starts_with("ws://b");
                EXPECT_TRUE(given.size() == 1 || (stranded && seconds > ownerTime));
                EXPECT_EQ(testCluster.rooms(), given.size());
                EXPECT_EQ(testCluster.listed().size(), 1U);
                strikes += !testCluster.servers[0].log.empty();
            }
    EXPECT_GT(strikes, 4);
}

TEST(Cluster, AServerThatStallsWhileMakingItsOwnRoomJoinsTheOneThatTookItsPlace) {
    int replaced = 0;
    for (int call = 0; call < 7; ++call) { // up to the one that lists it
        SCOPED_TRACE(call);
        TestCluster testCluster(2);
        testCluster.post(0, {"arena"});
        stallAt(testCluster.servers[0], call, [&] {
            testCluster.post(1, {"arena"});
            testCluster.pass(2);
        });
        testCluster.pass(0.2);
        testCluster.pass(2);
        EXPECT_THAT(seatsGiven(testCluster), ElementsAre(Pair(testing::_, 2)));
        EXPECT_EQ(testCluster.rooms(), 1U);
        replaced += !testCluster.servers[1].log.empty();
    }
    EXPECT_EQ(replaced, 3) << "the stalls that come after the draft is entered";
}

TEST(Cluster, AnOwnerThatWakesListsAgainARoomThatHasPlayers) {
    TestCluster testCluster(2);
    const std::string room = testCluster.join({}, 1).room;
    testCluster.servers[1].isStopped = true;
    const std::string other = testCluster.ask({}).room;
    EXPECT_THAT(testCluster.listed(), ElementsAre(Pair(other, 1)));
    testCluster.servers[1].isStopped = false;
    testCluster.pass(1.1);
    EXPECT_THAT(testCluster.listed(), UnorderedElementsAre(Pair(room, 1), Pair(other, 1)));
}

TEST(Cluster, AKilledServersRoomsLeaveAndItsPlayersAreMatchedAgain) {
    TestCluster testCluster(2);
    const MatchAnswer lost = testCluster.join({.roomSize = 4}, 1);
    const std::string code = testCluster.join({.isPrivate = true}, 0).code;
    const std::string lostCode = testCluster.join({.isPrivate = true}, 1).code;
    testCluster.servers[1].isStopped = true;
    EXPECT_EQ(testCluster.resume(lost.room).url, "ws://b/play?room=" + lost.room);
    EXPECT_EQ(testCluster.ask({.code = lostCode}).status, 503);

    testCluster.pass(serverLife - ownerTime);
    EXPECT_THAT(testCluster.listed(), IsEmpty());
    const MatchAnswer again = testCluster.resume(lost.room);
    EXPECT_THAT(again.url, StartsWith("ws://a/"));
    EXPECT_TRUE(testCluster.redeem(again));
    EXPECT_THAT(again.servers, IsEmpty());
    EXPECT_EQ(testCluster.ask({.code = lostCode}).status, 404);
    EXPECT_EQ(testCluster.ask({.code = code}).status, 200);
}

TEST(Cluster, AnEmptiedDirectoryIsRebuiltAndMeanwhileCallsNoRoomClosed) {
    TestCluster testCluster(2);
    testCluster.servers[0].players = 100;
    testCluster.pass(1.1);
    const std::string room = testCluster.join({.roomSize = 4}).room;
    const MatchAnswer den = testCluster.join({.isPrivate = true});
    testCluster.directory = MemoryDirectory();
    EXPECT_EQ(testCluster.resume(room).status, 503);
    EXPECT_EQ(testCluster.ask({.code = den.code}).status, 503);

    testCluster.pass(heartbeatTime);
    EXPECT_THAT(testCluster.listed(), ElementsAre(Pair(room, 1)));
    EXPECT_EQ(testCluster.resume(room).room, room);
    EXPECT_EQ(testCluster.ask({.code = den.code}).room, den.room);
}

TEST(Cluster, WhileTheDirectoryIsUnavailableAServerAnswersFromItsOwnRooms) {
    TestCluster testCluster(2);
    const std::string own = testCluster.join({.roomSize = 2}).room;
    const std::string far = testCluster.join({.mode = "far"}, 1).room;
    const std::string closing = testCluster.join({.mode = "closing"}).room;
    testCluster.servers[0].tap.isCut = true;
    testCluster.tickets.pop_back();

    const double start = testCluster.now;
    EXPECT_EQ(testCluster.join({.roomSize = 2}).room, own);
    const std::string fresh = testCluster.join({.roomSize = 2}).room;
    EXPECT_EQ(testCluster.ask({.code = testCluster.ask({.isPrivate = true}).code}).status, 200);
    EXPECT_EQ(testCluster.resume(own).status, 200);
    EXPECT_EQ(testCluster.resume(far).status, 503);
    EXPECT_LT(testCluster.now - start, 0.3);
    EXPECT_FALSE(testCluster.servers[0].broker.isDirectoryUp());
    EXPECT_TRUE(testCluster.listed(1).contains(closing));

    testCluster.servers[0].tap.isCut = false;
    testCluster.pass(heartbeatTime);
    EXPECT_THAT(testCluster.listed(1), UnorderedElementsAre(Pair(own, 2), Pair(fresh, 1), Pair(far, 1)));
    EXPECT_THAT(testCluster.servers[0].log, ElementsAre(HasSubstr("is away"), HasSubstr("is back")));
}

TEST(Cluster, ARequestIsSeatedAtWhicheverStepTheDirectoryGoes) {
    for (int call = 0; call < 12; ++call) {
        TestCluster testCluster(2);
        testCluster.servers[0].players = call % 2;
        testCluster.pass(1.1);
        stallAt(testCluster.servers[0], call / 2, [&] { testCluster.servers[0].tap.isCut = true; });
        const double start = testCluster.now;
        EXPECT_EQ(testCluster.ask({}).status, 200) << call;
        EXPECT_LT(testCluster.now - start, 0.1) << call;
        EXPECT_TRUE(testCluster.servers[0].tap.isCut) << call;
    }
}

TEST(Cluster, ADrainingServerSendsPlayersElsewhereButKeepsThoseItHas) {
    TestCluster testCluster(2);
    testCluster.servers[1].players = 100;
    testCluster.pass(1.1);
    const MatchAnswer held = testCluster.ask({.roomSize = 4});
    const std::string code = testCluster.ask({.isPrivate = true}).code;
    testCluster.servers[0].seating->drain();

    EXPECT_THAT(testCluster.ask({.roomSize = 4}, 0).url, StartsWith("ws://b/"));
    EXPECT_THAT(testCluster.ask({.mode = "new"}, 1).url, StartsWith("ws://b/"));
    EXPECT_THAT(testCluster.ask({.code = code}, 1).error, HasSubstr("shutting down"));
    EXPECT_EQ(testCluster.resume(held.room, 1).room, held.room);
    EXPECT_TRUE(testCluster.redeem(held));

    testCluster.servers[1].seating->drain();
    EXPECT_EQ(testCluster.ask({}).status, 503);
}

TEST(Cluster, AServerThatStopsAnswersWhoeverWaitsAndLeavesAtOnce) {
    TestCluster testCluster(2);
    testCluster.join({.rating = 0});
    const MatchAnswer& waiter = testCluster.post(0, {"arena", {.rating = 200}});
    testCluster.pass(0.1);
    testCluster.servers[0].broker.stop();
    EXPECT_EQ(waiter.status, 503);
    EXPECT_THAT(testCluster.listed(1), IsEmpty());
}

} // namespace
} // namespace limner::net::matching
