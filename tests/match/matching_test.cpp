#include "match/test_cluster.hpp"

#include "match/secrets.hpp"

namespace limner::net::matching {
namespace {

TEST(Matching, FillsARoomBeforeItOpensAnother) {
    TestCluster testCluster;
    const MatchAnswer first = testCluster.ask({.roomSize = 2});
    EXPECT_TRUE(isMatchedRoom(first.room));
    EXPECT_THAT(first.url, StartsWith("ws://a/play?room=" + first.room + "&seat="));
    EXPECT_EQ(testCluster.ask({.roomSize = 2}).room, first.room);
    EXPECT_THAT(testCluster.listed(), ElementsAre(Pair(first.room, 2)));
    EXPECT_NE(testCluster.ask({.roomSize = 2}).room, first.room);
}

TEST(Matching, FillsTheFullestRoomFirst) {
    TestCluster testCluster;
    std::vector<std::string> rooms(12);
    for (std::string& room : rooms) room = testCluster.join({.roomSize = 4}).room;
    for (const int leaver : {0, 1, 4, 8, 9, 10}) testCluster.tickets[leaver].reset();
    for (const int next : {4, 0, 0, 8}) EXPECT_EQ(testCluster.join({.roomSize = 4}).room, rooms[next]);
}

TEST(Matching, KeepsGamesModesAndSizesApart) {
    TestCluster testCluster(0);
    testCluster.add({.games = {{"arena", 16}, {"maze", 16}}});
    const std::string room = testCluster.ask({}).room;
    EXPECT_EQ(testCluster.ask({.roomSize = 16}).room, room);
    testCluster.ask({.roomSize = 15});
    testCluster.ask({.mode = "flags"});
    testCluster.await(testCluster.post(0, {"maze"}));
    EXPECT_EQ(testCluster.listed().size(), 4U);
    EXPECT_EQ(testCluster.servers[0].broker.list("maze", testCluster.now).rooms.size(), 1U);
    EXPECT_EQ(testCluster.servers[0].broker.list("chess", testCluster.now).status, 404);
}

TEST(Matching, NamesWhatIsWrongWithARequest) {
    TestCluster testCluster;
    const auto refusal = [&](MatchRequest request) {
        const MatchAnswer answer = testCluster.await(testCluster.post(0, std::move(request)));
        return std::to_string(answer.status) + ' ' + answer.error;
    };
    EXPECT_EQ(refusal({}), R"(400 "game" is missing)");
    EXPECT_EQ(refusal({"ch\ness"}), R"(404 there is no game "ch ess")");
    EXPECT_EQ(refusal({"arena", {.roomSize = 17}}), R"(400 "roomSize" must be from 1 to 16)");
    EXPECT_EQ(refusal({"arena", {.roomSize = -1}}), R"(400 "roomSize" must be from 1 to 16)");
    EXPECT_EQ(refusal({"arena", {.mode = std::string(65, 'm')}}), R"(400 "mode" is over 64 bytes)");
    EXPECT_THAT(refusal({"arena", {.mode = "\xff"}}), StartsWith(R"(400 "mode" must be one line)"));
    EXPECT_THAT(refusal({"arena", {.rating = notANumber}}), StartsWith(R"(400 "rating")"));
    EXPECT_THAT(refusal({"arena", {.isPrivate = true, .room = "~a"}}), StartsWith(R"(400 "room")"));
    EXPECT_EQ(testCluster.rooms(), 0U);
}

TEST(Matching, ASeatIsRedeemedOnceAndOnlyInItsRoom) {
    TestCluster testCluster;
    const MatchAnswer answer = testCluster.ask({.mode = "flags", .roomSize = 3}, 0, {.identity = {"red"}});
    Seating& seating = *testCluster.servers[0].seating;
    EXPECT_FALSE(seating.redeem(testCluster.ask({}).room, seatIn(answer), testCluster.now));
    EXPECT_FALSE(seating.redeem(answer.room, "", testCluster.now));
    EXPECT_FALSE(seating.redeem(answer.room, newSeat(), testCluster.now));
    const auto ticket = testCluster.redeem(answer);
    ASSERT_TRUE(ticket);
    EXPECT_EQ(std::tie(ticket->game, ticket->mode, ticket->roomSize, ticket->identity),
              std::tuple("arena", "flags", 3, "red"));
    EXPECT_FALSE(testCluster.redeem(answer));
}

TEST(Matching, HoldsASeatFor15SecondsAndThenForAsLongAsItsTicketLives) {
    TestCluster testCluster;
    const MatchAnswer prompt = testCluster.ask({});
    const MatchAnswer late = testCluster.ask({});
    testCluster.pass(14.8);
    auto ticket = testCluster.redeem(prompt);
    EXPECT_TRUE(ticket);
    testCluster.now += 0.3;
    EXPECT_FALSE(testCluster.redeem(late));
    testCluster.pass(30);
    EXPECT_THAT(testCluster.listed(), ElementsAre(Pair(prompt.room, 1)));
    ticket.reset();
    EXPECT_THAT(testCluster.listed(), IsEmpty());
    EXPECT_EQ(testCluster.rooms(), 0U);
}

TEST(Matching, LeavesALockedRoomAlone) {
    TestCluster testCluster;
    const std::string room = testCluster.join({}).room;
    testCluster.tickets[0]->lockRoom(true);
    EXPECT_THAT(testCluster.listed(), IsEmpty());
    EXPECT_EQ(testCluster.ask({.room = room}).status, 409);
    EXPECT_NE(testCluster.ask({}).room, room);
    testCluster.tickets[0]->lockRoom(false);
    EXPECT_EQ(testCluster.ask({.room = room}).room, room);
}

TEST(Matching, RatingsWithin100MeetAtOnceAndFarOnesDoNotWait) {
    TestCluster testCluster;
    const double start = testCluster.now;
    const std::string low = testCluster.ask({.rating = 1000}).room;
    EXPECT_EQ(testCluster.ask({.rating = 1100}).room, low);
    const std::string high = testCluster.ask({.rating = 2000}).room;
    EXPECT_NE(high, low);
    EXPECT_EQ(testCluster.ask({}).room, low) << "one with no rating fits anywhere";
    EXPECT_EQ(testCluster.ask({.rating = 1000}, 0, {.identity = {.id = "red", .rating = 2000}}).room, high);
    EXPECT_LT(testCluster.now - start, 0.2);
}

TEST(Matching, ARatedRequestWaitsForABandThatWillSoonReachIt) {
    TestCluster testCluster;
    const std::string room = testCluster.ask({.rating = 1000}).room;
    const double start = testCluster.now;
    EXPECT_EQ(testCluster.ask({.rating = 1200}).room, room);
    EXPECT_NEAR(testCluster.now - start, 2, 0.1);
}

TEST(Matching, ARequestThatWaitsForABandDelaysNoOtherAndTakesABetterRoom) {
    TestCluster testCluster;
    testCluster.ask({.rating = 1000});
    const double start = testCluster.now;
    const MatchAnswer& waiter = testCluster.post(0, {"arena", {.rating = 1240}});
    const std::string room = testCluster.ask({.rating = 1300}).room;
    EXPECT_EQ(testCluster.await(waiter).room, room);
    EXPECT_LT(testCluster.now - start, 0.5);
}

TEST(Matching, ABandWidensFromWhenItsRoomLastGainedOrLostAPlayer) {
    for (const bool changes : {false, true}) {
        TestCluster testCluster;
        const std::string room = testCluster.join({.rating = 1000}).room;
        testCluster.join({.rating = 1000});
        testCluster.pass(10);
        if (changes) testCluster.tickets.pop_back();
        EXPECT_EQ(testCluster.ask({.rating = 1590}).room != room, changes);
    }
}

TEST(Matching, FindsARatingAmongManyOpenRooms) {
    TestCluster testCluster;
    for (int i = 0; i < 80; ++i) testCluster.ask({.rating = i % 40 * 5000});
    EXPECT_EQ(testCluster.rooms(), 40U);
}

TEST(Matching, OnlyItsCodeLeadsToAPrivateRoom) {
    TestCluster testCluster(2);
    const MatchAnswer host = testCluster.ask({.roomSize = 2, .isPrivate = true});
    EXPECT_THAT(host.code, testing::MatchesRegex("[^01OIL]{8}"));
    EXPECT_THAT(testCluster.listed(), IsEmpty());
    EXPECT_NE(testCluster.ask({.roomSize = 2}).room, host.room);
    EXPECT_EQ(testCluster.ask({.room = host.room}).status, 404);
    const MatchAnswer back = testCluster.resume(host.room);
    EXPECT_EQ(back.url, "ws://a/play?room=" + host.room);
    EXPECT_EQ(back.code, "");

    std::string typed = ' ' + host.code.substr(0, 4) + " - " + host.code.substr(4);
    for (char& c : typed) c = lowerCase(c);
    const MatchAnswer guest = testCluster.await(testCluster.post(1, {.match = {.code = typed}}));
    EXPECT_EQ(guest.room, host.room);
    EXPECT_EQ(guest.code, host.code);
    EXPECT_EQ(testCluster.ask({.code = host.code}).error, "that room is full");
}

TEST(Matching, RateLimitsWrongCodesForEachAddressEvenOnLoopback) {
    TestCluster testCluster;
    const std::string code = testCluster.join({.isPrivate = true}).code;
    const Requester guesser{.address = "127.0.0.1"};
    for (int i = 0; i < 100; ++i) testCluster.post(0, {.match = {.code = "WRONG" + std::to_string(i)}}, guesser);
    EXPECT_EQ(testCluster.ask({.code = code}, 0, guesser).status, 429);
    EXPECT_EQ(
        std::count_if(testCluster.answers.begin(), testCluster.answers.end(), [](auto& a) { return a.status == 404; }),
        60);
    EXPECT_EQ(testCluster.ask({.code = code}, 0, {.address = "192.0.2.1"}).status, 200);
    testCluster.pass(2.1);
    EXPECT_EQ(testCluster.ask({.code = code}, 0, guesser).status, 200);
}

TEST(Matching, LimitsRequestsAndHeldSeatsForEachAddress) {
    TestCluster testCluster;
    const Requester school{.address = "192.0.2.1"};
    for (int i = 0; i < 500; ++i) testCluster.post(0, {"arena"}, school);
    testCluster.pass(2);
    std::map<std::string, int> counts;
    for (const MatchAnswer& answer : testCluster.answers) ++counts[answer.error];
    EXPECT_THAT(counts, ElementsAre(Pair("", 120), Pair(HasSubstr("requests"), 100), Pair(HasSubstr("seats"), 280)));
    EXPECT_EQ(testCluster.ask({}, 0, {.address = "192.0.2.2"}).status, 200);

    EXPECT_EQ(testCluster.ask({}, 0, school).status, 429);
    const auto ticket = testCluster.redeem(testCluster.answers[0]);
    EXPECT_EQ(testCluster.ask({}, 0, school).status, 200) << "a seat that is in use is not held";
}

Requester from(int host) {
    return {.address = "192.0.2." + std::to_string(host)};
}

TEST(Matching, PlayersMeetWhileAnotherAddressOnlyHoldsSeats) {
    for (const int servers : {1, 3}) {
        TestCluster testCluster(servers);
        const auto idle = [&](int requests) {
            for (int i = 0; i < requests; ++i) {
                testCluster.post(i % servers, {"arena", {.roomSize = 2}}, from(1));
                testCluster.pass(0.25);
            }
        };
        idle(12);
        for (int duel = 0; duel < 20; ++duel) {
            const MatchAnswer first = testCluster.ask({.roomSize = 2}, 0, from(10));
            testCluster.tickets.push_back(testCluster.redeem(first));
            idle(duel % 5);
            const MatchAnswer second = testCluster.ask({.roomSize = 2}, servers - 1, from(11));
            EXPECT_EQ(second.room, first.room) << servers << " servers, duel " << duel;
            testCluster.tickets.push_back(testCluster.redeem(second));
            idle(2);
        }
        EXPECT_THAT(testCluster.tickets, testing::Each(testing::NotNull()));
    }
}

TEST(Matching, ASeatThatIsOfferedTwiceGoesToWhoeverComesFirst) {
    TestCluster testCluster;
    const MatchAnswer waiting = testCluster.join({.roomSize = 2});
    const MatchAnswer slow = testCluster.ask({.roomSize = 2}, 0, from(1));
    testCluster.pass(promptTime - 0.5);
    EXPECT_EQ(testCluster.ask({.room = waiting.room}, 0, from(2)).status, 409);
    testCluster.pass(1);
    const MatchAnswer prompt = testCluster.ask({.roomSize = 2}, 0, from(2));
    EXPECT_EQ(prompt.room, waiting.room);
    const auto ticket = testCluster.redeem(prompt);
    EXPECT_TRUE(ticket);
    EXPECT_FALSE(testCluster.redeem(slow));
    EXPECT_THAT(testCluster.listed(), ElementsAre(Pair(waiting.room, 2)));
}

TEST(Matching, AnAddressThatLetASeatLapseHoldsNoneFirmlyForAMinute) {
    TestCluster testCluster;
    testCluster.ask({}, 0, from(1));
    testCluster.pass(holdTime + 1);
    for (const int status : {200, 409}) {
        const MatchAnswer waiting = testCluster.join({.mode = std::to_string(status), .roomSize = 2});
        const MatchAnswer held = testCluster.ask({.room = waiting.room}, 0, from(1));
        EXPECT_EQ(testCluster.ask({.room = waiting.room}, 0, from(2)).status, status);
        testCluster.tickets.push_back(testCluster.redeem(held));
        testCluster.pass(lapseMemory);
    }
}

TEST(Matching, AClassThatAsksAtOnceFillsItsRoomsAndAllGetIn) {
    TestCluster testCluster;
    for (int i = 0; i < 40; ++i) testCluster.post(0, {"arena", {.roomSize = 4}}, from(1));
    testCluster.pass(1);
    for (const MatchAnswer& answer : testCluster.answers) testCluster.tickets.push_back(testCluster.redeem(answer));
    EXPECT_THAT(testCluster.tickets, testing::Each(testing::NotNull()));
    EXPECT_THAT(testCluster.listed(), testing::AllOf(testing::SizeIs(10), testing::Each(Pair(testing::_, 4))));
}

TEST(Matching, AClassIsStillMatchedByItsRatings) {
    TestCluster testCluster;
    std::map<std::string, std::set<int>> ratings;
    for (int i = 0; i < 12; ++i)
        ratings[testCluster.ask({.roomSize = 2, .rating = 3000 * (i % 2)}, 0, from(1)).room].insert(i % 2);
    EXPECT_THAT(ratings, testing::AllOf(testing::SizeIs(6), testing::Each(Pair(testing::_, testing::SizeIs(1)))));
}

TEST(Matching, OneAddressCannotCrowdOthersRoomsOutOfTheList) {
    TestCluster testCluster;
    for (int i = 0; i < 350; ++i)
        testCluster.tickets.push_back(testCluster.redeem(testCluster.ask({.mode = std::to_string(i)}, 0, from(1))));
    std::vector<std::string> rooms{testCluster.ask({.mode = "349"}, 0, from(2)).room}; // which that address opened
    for (int i = 0; i < 100; ++i)
        rooms.push_back(testCluster.join({.mode = "full" + std::to_string(i), .roomSize = 1}).room);
    const auto listed = testCluster.listed();
    for (const std::string& room : rooms) EXPECT_TRUE(listed.contains(room));
}

TEST(Matching, SeatsALoadTestOf5000FromLoopback) {
    TestCluster testCluster;
    for (int i = 0; i < 5000; ++i) testCluster.post(0, {"arena"}, {.address = "127.0.0.1"});
    while (testCluster.servers[0].broker.advance(testCluster.now) == 0) {
    }
    EXPECT_TRUE(
        std::all_of(testCluster.answers.begin(), testCluster.answers.end(), [](auto& a) { return a.status == 200; }));
    EXPECT_EQ(testCluster.rooms(), 313U);
    EXPECT_EQ(testCluster.listed().size(), maxListed);
}

TEST(Matching, ARequestCostsNoMoreAsFullRoomsPileUp) {
    TestCluster testCluster;
    TestCluster::Server& server = testCluster.servers[0];
    const auto workOfARoom = [&] {
        server.tap.work = 0;
        for (int i = 0; i < 2; ++i) {
            testCluster.post(0, {"arena", {.roomSize = 2}});
            while (server.broker.advance(testCluster.now) == 0) {
            }
        }
        return server.tap.work;
    };
    const std::size_t first = workOfARoom();
    for (int i = 0; i < 300; ++i) ASSERT_EQ(workOfARoom(), first);
    EXPECT_EQ(testCluster.rooms(), 301U);
}

TEST(Matching, SendsItsOwnClientsTheWayTheyCameOnlyIfItsAddressIsAGuess) {
    for (const bool guessed : {false, true}) {
        TestCluster testCluster(0);
        testCluster.add({.games = {{"arena", 4}}, .guessedUrl = guessed});
        EXPECT_THAT(testCluster.ask({}, 0, {.origin = "wss://den"}).url,
                    StartsWith(guessed ? "wss://den/" : "ws://a/"));
    }
}

TEST(Matching, TakesTheBestOfAFewIds) {
    std::set<std::string> seen;
    TestCluster testCluster(0);
    testCluster.add({.games = {{"arena", 4}}, .isBetterId = [&](std::string_view a, std::string_view b) {
                         seen.insert({std::string(a), std::string(b)});
                         return a < b;
                     }});
    const std::string room = testCluster.ask({}).room;
    ASSERT_GT(seen.size(), 2U);
    EXPECT_EQ(room, *seen.begin());
}

} // namespace
} // namespace limner::net::matching
