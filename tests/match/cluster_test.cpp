#include "match/fleet.hpp"

namespace limner::net::matching {
namespace {

/// Has `interlude` run once, before the server's call of that number to the directory, while the server stands still.
void stallAt(Fleet::Server& server, int call, std::function<void()> interlude) {
    server.tap.beforeCall = [&server, call, interlude = std::move(interlude)]() mutable {
        if (call-- != 0) return;
        server.isStopped = true;
        interlude();
        server.isStopped = false;
    };
}

std::map<std::string, int> seatsGiven(const Fleet& fleet) {
    std::map<std::string, int> rooms;
    for (const MatchAnswer& answer : fleet.answers)
        if (answer.status == 200) ++rooms[answer.room];
    return rooms;
}

TEST(Cluster, FiftyAtOnceOnThreeServersFillThirteenRoomsHoweverTheyInterleave) {
    for (unsigned seed = 1; seed <= 20; ++seed) {
        Fleet fleet(3);
        Random random(seed);
        int interruptions = 0;
        for (Fleet::Server& server : fleet.servers)
            server.tap.beforeCall = [&] {
                if (random.range(0, 1) > 0.1) return;
                ++interruptions;
                server.isStopped = true;
                for (Fleet::Server& other : fleet.servers)
                    if (!other.isStopped) other.broker.advance(fleet.now);
                server.isStopped = false;
            };
        for (int i = 0; i < 50; ++i) fleet.post(i % 3, {"arena", {.roomSize = 4}});
        fleet.pass(1);

        std::multiset<int> sizes;
        for (const auto& [room, players] : seatsGiven(fleet)) sizes.insert(players);
        ASSERT_THAT(sizes, ElementsAre(2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4)) << seed;
        ASSERT_EQ(fleet.listed(), seatsGiven(fleet)) << seed;
        for (const Fleet::Server& server : fleet.servers) ASSERT_GE(server.seating->rooms(), 3U) << seed;
        ASSERT_GT(interruptions, 10);
    }
}

TEST(Cluster, OfFiftyForOneRoomOfFourExactlyFourGetIn) {
    Fleet fleet(3);
    const std::string code = fleet.ask({.roomSize = 4, .isPrivate = true}).code;
    for (int i = 1; i < 50; ++i) fleet.post(i % 3, {.match = {.code = code}});
    fleet.pass(0.1);
    std::map<int, int> statuses;
    for (const MatchAnswer& answer : fleet.answers) ++statuses[answer.status];
    EXPECT_THAT(statuses, ElementsAre(Pair(200, 4), Pair(409, 46)));
}

TEST(Cluster, NewRoomsGoToTheLeastLoadedAndABurstIsSpread) {
    Fleet fleet(3);
    fleet.servers[0].players = 100;
    fleet.pass(1.1);
    for (int i = 0; i < 20; ++i) fleet.post(0, {"arena", {.isPrivate = true}});
    fleet.pass(0.1);
    EXPECT_EQ(fleet.servers[1].seating->rooms(), 10U);
    EXPECT_EQ(fleet.servers[2].seating->rooms(), 10U);
    EXPECT_THAT(fleet.answers[0].servers, UnorderedElementsAre("ws://b", "ws://c"));
}

TEST(Cluster, ARoomGoesToAServerThatHasItsGame) {
    Fleet fleet;
    fleet.add({.games = {{"maze", 2}}}).players = 100;
    fleet.pass(1.1);
    EXPECT_THAT(fleet.await(fleet.post(0, {"maze"})).url, StartsWith("ws://b/"));
    EXPECT_THAT(fleet.ask({}, 1).url, StartsWith("ws://a/"));
}

/// The first request goes to one server and the room to another. Either stalls at each step in turn, for less than an
/// owner's time, for more, and for so long that it leaves the directory.
TEST(Cluster, AStallAtAnyStepOfMakingARoomLeavesExactlyOne) {
    int strikes = 0;
    for (const int staller : {0, 1})
        for (const double seconds : {0.5, 2.0, 8.0})
            for (int call = 0; call < 12; ++call) {
                SCOPED_TRACE(testing::Message() << staller << " for " << seconds << " s at " << call);
                Fleet fleet(3);
                fleet.servers[0].players = fleet.servers[2].players = 5;
                fleet.pass(1.1);
                fleet.post(0, {"arena", {.roomSize = 4}});
                stallAt(fleet.servers[staller], call, [&] {
                    fleet.post(2, {"arena", {.roomSize = 4}});
                    fleet.pass(seconds);
                });
                fleet.pass(0.2);
                fleet.pass(2);

                ASSERT_EQ(fleet.answers.size(), 2U) << "the stall did not happen";
                EXPECT_EQ(fleet.answers[1].status, 200);
                ASSERT_TRUE(fleet.answers[0].status == 200 || (staller == 0 && seconds > requestLife));
                std::map<std::string, int> given = seatsGiven(fleet);
                // A seat that was given before its owner fell silent stands, though no other could be put beside it.
                const bool stranded = given.size() == 2 && staller == 1 && fleet.answers[0].url.starts_with("ws://b");
                EXPECT_TRUE(given.size() == 1 || (stranded && seconds > ownerTime));
                EXPECT_EQ(fleet.rooms(), given.size());
                EXPECT_EQ(fleet.listed().size(), 1U);
                strikes += !fleet.servers[0].log.empty();
            }
    EXPECT_GT(strikes, 4);
}

TEST(Cluster, AServerThatStallsWhileMakingItsOwnRoomJoinsTheOneThatTookItsPlace) {
    int replaced = 0;
    for (int call = 0; call < 7; ++call) { // up to the one that lists it
        SCOPED_TRACE(call);
        Fleet fleet(2);
        fleet.post(0, {"arena"});
        stallAt(fleet.servers[0], call, [&] {
            fleet.post(1, {"arena"});
            fleet.pass(2);
        });
        fleet.pass(0.2);
        fleet.pass(2);
        EXPECT_THAT(seatsGiven(fleet), ElementsAre(Pair(testing::_, 2)));
        EXPECT_EQ(fleet.rooms(), 1U);
        replaced += !fleet.servers[1].log.empty();
    }
    EXPECT_EQ(replaced, 3) << "the stalls that come after the draft is entered";
}

TEST(Cluster, AnOwnerThatWakesListsAgainARoomThatHasPlayers) {
    Fleet fleet(2);
    const std::string room = fleet.join({}, 1).room;
    fleet.servers[1].isStopped = true;
    const std::string other = fleet.ask({}).room;
    EXPECT_THAT(fleet.listed(), ElementsAre(Pair(other, 1)));
    fleet.servers[1].isStopped = false;
    fleet.pass(1.1);
    EXPECT_THAT(fleet.listed(), UnorderedElementsAre(Pair(room, 1), Pair(other, 1)));
}

TEST(Cluster, AKilledServersRoomsLeaveAndItsPlayersAreMatchedAgain) {
    Fleet fleet(2);
    const MatchAnswer lost = fleet.join({.roomSize = 4}, 1);
    const std::string code = fleet.join({.isPrivate = true}, 0).code;
    const std::string lostCode = fleet.join({.isPrivate = true}, 1).code;
    fleet.servers[1].isStopped = true;
    EXPECT_EQ(fleet.resume(lost.room).url, "ws://b/play?room=" + lost.room);
    EXPECT_EQ(fleet.ask({.code = lostCode}).status, 503);

    fleet.pass(serverLife - ownerTime);
    EXPECT_THAT(fleet.listed(), IsEmpty());
    const MatchAnswer again = fleet.resume(lost.room);
    EXPECT_THAT(again.url, StartsWith("ws://a/"));
    EXPECT_TRUE(fleet.redeem(again));
    EXPECT_THAT(again.servers, IsEmpty());
    EXPECT_EQ(fleet.ask({.code = lostCode}).status, 404);
    EXPECT_EQ(fleet.ask({.code = code}).status, 200);
}

TEST(Cluster, AnEmptiedDirectoryIsRebuiltAndMeanwhileCallsNoRoomClosed) {
    Fleet fleet(2);
    fleet.servers[0].players = 100;
    fleet.pass(1.1);
    const std::string room = fleet.join({.roomSize = 4}).room;
    const MatchAnswer den = fleet.join({.isPrivate = true});
    fleet.directory = MemoryDirectory();
    EXPECT_EQ(fleet.resume(room).status, 503);
    EXPECT_EQ(fleet.ask({.code = den.code}).status, 503);

    fleet.pass(beatTime);
    EXPECT_THAT(fleet.listed(), ElementsAre(Pair(room, 1)));
    EXPECT_EQ(fleet.resume(room).room, room);
    EXPECT_EQ(fleet.ask({.code = den.code}).room, den.room);
}

TEST(Cluster, WhileTheDirectoryIsAwayAServerAnswersFromItsOwnRooms) {
    Fleet fleet(2);
    const std::string own = fleet.join({.roomSize = 2}).room;
    const std::string far = fleet.join({.mode = "far"}, 1).room;
    const std::string closing = fleet.join({.mode = "closing"}).room;
    fleet.servers[0].tap.isCut = true;
    fleet.tickets.pop_back();

    const double start = fleet.now;
    EXPECT_EQ(fleet.join({.roomSize = 2}).room, own);
    const std::string fresh = fleet.join({.roomSize = 2}).room;
    EXPECT_EQ(fleet.ask({.code = fleet.ask({.isPrivate = true}).code}).status, 200);
    EXPECT_EQ(fleet.resume(own).status, 200);
    EXPECT_EQ(fleet.resume(far).status, 503);
    EXPECT_LT(fleet.now - start, 0.3);
    EXPECT_FALSE(fleet.servers[0].broker.isDirectoryUp());
    EXPECT_TRUE(fleet.listed(1).contains(closing));

    fleet.servers[0].tap.isCut = false;
    fleet.pass(beatTime);
    EXPECT_THAT(fleet.listed(1), UnorderedElementsAre(Pair(own, 2), Pair(fresh, 1), Pair(far, 1)));
    EXPECT_THAT(fleet.servers[0].log, ElementsAre(HasSubstr("is away"), HasSubstr("is back")));
}

TEST(Cluster, ARequestIsSeatedAtWhicheverStepTheDirectoryGoes) {
    for (int call = 0; call < 12; ++call) {
        Fleet fleet(2);
        fleet.servers[0].players = call % 2;
        fleet.pass(1.1);
        stallAt(fleet.servers[0], call / 2, [&] { fleet.servers[0].tap.isCut = true; });
        const double start = fleet.now;
        EXPECT_EQ(fleet.ask({}).status, 200) << call;
        EXPECT_LT(fleet.now - start, 0.1) << call;
        EXPECT_TRUE(fleet.servers[0].tap.isCut) << call;
    }
}

TEST(Cluster, ADrainingServerSendsPlayersElsewhereButKeepsThoseItHas) {
    Fleet fleet(2);
    fleet.servers[1].players = 100;
    fleet.pass(1.1);
    const MatchAnswer held = fleet.ask({.roomSize = 4});
    const std::string code = fleet.ask({.isPrivate = true}).code;
    fleet.servers[0].seating->drain();

    EXPECT_THAT(fleet.ask({.roomSize = 4}, 0).url, StartsWith("ws://b/"));
    EXPECT_THAT(fleet.ask({.mode = "new"}, 1).url, StartsWith("ws://b/"));
    EXPECT_THAT(fleet.ask({.code = code}, 1).error, HasSubstr("shutting down"));
    EXPECT_EQ(fleet.resume(held.room, 1).room, held.room);
    EXPECT_TRUE(fleet.redeem(held));

    fleet.servers[1].seating->drain();
    EXPECT_EQ(fleet.ask({}).status, 503);
}

TEST(Cluster, AServerThatStopsAnswersWhoeverWaitsAndLeavesAtOnce) {
    Fleet fleet(2);
    fleet.join({.rating = 0});
    const MatchAnswer& waiter = fleet.post(0, {"arena", {.rating = 200}});
    fleet.pass(0.1);
    fleet.servers[0].broker.stop();
    EXPECT_EQ(waiter.status, 503);
    EXPECT_THAT(fleet.listed(1), IsEmpty());
}

} // namespace
} // namespace limner::net::matching
