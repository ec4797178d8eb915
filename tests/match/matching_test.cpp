#include "match/fleet.hpp"

#include "match/secrets.hpp"

namespace limner::net::matching {
namespace {

TEST(Matching, FillsARoomBeforeItOpensAnother) {
    Fleet fleet;
    const MatchAnswer first = fleet.ask({.roomSize = 2});
    EXPECT_TRUE(isMatchedRoom(first.room));
    EXPECT_THAT(first.url, StartsWith("ws://a/play?room=" + first.room + "&seat="));
    EXPECT_EQ(fleet.ask({.roomSize = 2}).room, first.room);
    EXPECT_THAT(fleet.listed(), ElementsAre(Pair(first.room, 2)));
    EXPECT_NE(fleet.ask({.roomSize = 2}).room, first.room);
}

TEST(Matching, FillsTheFullestRoomFirst) {
    Fleet fleet;
    std::vector<std::string> rooms(12);
    for (std::string& room : rooms) room = fleet.join({.roomSize = 4}).room;
    for (const int leaver : {0, 1, 4, 8, 9, 10}) fleet.tickets[leaver].reset();
    for (const int next : {4, 0, 0, 8}) EXPECT_EQ(fleet.join({.roomSize = 4}).room, rooms[next]);
}

TEST(Matching, KeepsGamesModesAndSizesApart) {
    Fleet fleet(0);
    fleet.add({.games = {{"arena", 16}, {"maze", 16}}});
    const std::string room = fleet.ask({}).room;
    EXPECT_EQ(fleet.ask({.roomSize = 16}).room, room);
    fleet.ask({.roomSize = 15});
    fleet.ask({.mode = "flags"});
    fleet.await(fleet.post(0, {"maze"}));
    EXPECT_EQ(fleet.listed().size(), 4U);
    EXPECT_EQ(fleet.servers[0].broker.list("maze", fleet.now).rooms.size(), 1U);
    EXPECT_EQ(fleet.servers[0].broker.list("chess", fleet.now).status, 404);
}

TEST(Matching, NamesWhatIsWrongWithARequest) {
    Fleet fleet;
    const auto refusal = [&](MatchRequest request) {
        const MatchAnswer answer = fleet.await(fleet.post(0, std::move(request)));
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
    EXPECT_EQ(fleet.rooms(), 0U);
}

TEST(Matching, ASeatIsRedeemedOnceAndOnlyInItsRoom) {
    Fleet fleet;
    const MatchAnswer answer = fleet.ask({.mode = "flags", .roomSize = 3}, 0, {.identity = {"red"}});
    Seating& seating = *fleet.servers[0].seating;
    EXPECT_FALSE(seating.redeem(fleet.ask({}).room, seatIn(answer), fleet.now));
    EXPECT_FALSE(seating.redeem(answer.room, "", fleet.now));
    EXPECT_FALSE(seating.redeem(answer.room, newSeat(), fleet.now));
    const auto ticket = fleet.redeem(answer);
    ASSERT_TRUE(ticket);
    EXPECT_EQ(std::tie(ticket->game, ticket->mode, ticket->roomSize, ticket->identity),
              std::tuple("arena", "flags", 3, "red"));
    EXPECT_FALSE(fleet.redeem(answer));
}

TEST(Matching, HoldsASeatFor15SecondsAndThenForAsLongAsItsTicketLives) {
    Fleet fleet;
    const MatchAnswer prompt = fleet.ask({});
    const MatchAnswer late = fleet.ask({});
    fleet.pass(14.8);
    auto ticket = fleet.redeem(prompt);
    EXPECT_TRUE(ticket);
    fleet.now += 0.3;
    EXPECT_FALSE(fleet.redeem(late));
    fleet.pass(30);
    EXPECT_THAT(fleet.listed(), ElementsAre(Pair(prompt.room, 1)));
    ticket.reset();
    EXPECT_THAT(fleet.listed(), IsEmpty());
    EXPECT_EQ(fleet.rooms(), 0U);
}

TEST(Matching, LeavesALockedRoomAlone) {
    Fleet fleet;
    const std::string room = fleet.join({}).room;
    fleet.tickets[0]->lockRoom(true);
    EXPECT_THAT(fleet.listed(), IsEmpty());
    EXPECT_EQ(fleet.ask({.room = room}).status, 409);
    EXPECT_NE(fleet.ask({}).room, room);
    fleet.tickets[0]->lockRoom(false);
    EXPECT_EQ(fleet.ask({.room = room}).room, room);
}

TEST(Matching, RatingsWithin100MeetAtOnceAndFarOnesDoNotWait) {
    Fleet fleet;
    const double start = fleet.now;
    const std::string low = fleet.ask({.rating = 1000}).room;
    EXPECT_EQ(fleet.ask({.rating = 1100}).room, low);
    const std::string high = fleet.ask({.rating = 2000}).room;
    EXPECT_NE(high, low);
    EXPECT_EQ(fleet.ask({}).room, low) << "one with no rating fits anywhere";
    EXPECT_EQ(fleet.ask({.rating = 1000}, 0, {.identity = {.id = "red", .rating = 2000}}).room, high);
    EXPECT_LT(fleet.now - start, 0.2);
}

TEST(Matching, ARatedRequestWaitsForABandThatWillSoonReachIt) {
    Fleet fleet;
    const std::string room = fleet.ask({.rating = 1000}).room;
    const double start = fleet.now;
    EXPECT_EQ(fleet.ask({.rating = 1200}).room, room);
    EXPECT_NEAR(fleet.now - start, 2, 0.1);
}

TEST(Matching, OneThatWaitsForABandHoldsNoOtherUpAndTakesABetterRoom) {
    Fleet fleet;
    fleet.ask({.rating = 1000});
    const double start = fleet.now;
    const MatchAnswer& waiter = fleet.post(0, {"arena", {.rating = 1240}});
    const std::string room = fleet.ask({.rating = 1300}).room;
    EXPECT_EQ(fleet.await(waiter).room, room);
    EXPECT_LT(fleet.now - start, 0.5);
}

TEST(Matching, ABandWidensFromWhenItsRoomLastGainedOrLostAPlayer) {
    for (const bool changes : {false, true}) {
        Fleet fleet;
        const std::string room = fleet.join({.rating = 1000}).room;
        fleet.join({.rating = 1000});
        fleet.pass(10);
        if (changes) fleet.tickets.pop_back();
        EXPECT_EQ(fleet.ask({.rating = 1590}).room != room, changes);
    }
}

TEST(Matching, FindsARatingAmongManyOpenRooms) {
    Fleet fleet;
    for (int i = 0; i < 80; ++i) fleet.ask({.rating = i % 40 * 5000});
    EXPECT_EQ(fleet.rooms(), 40U);
}

TEST(Matching, OnlyItsCodeLeadsToAPrivateRoom) {
    Fleet fleet(2);
    const MatchAnswer host = fleet.ask({.roomSize = 2, .isPrivate = true});
    EXPECT_THAT(host.code, testing::MatchesRegex("[^01OIL]{8}"));
    EXPECT_THAT(fleet.listed(), IsEmpty());
    EXPECT_NE(fleet.ask({.roomSize = 2}).room, host.room);
    EXPECT_EQ(fleet.ask({.room = host.room}).status, 404);
    const MatchAnswer back = fleet.resume(host.room);
    EXPECT_EQ(back.url, "ws://a/play?room=" + host.room);
    EXPECT_EQ(back.code, "");

    std::string typed = ' ' + host.code.substr(0, 4) + " - " + host.code.substr(4);
    for (char& c : typed) c = lowerCase(c);
    const MatchAnswer guest = fleet.await(fleet.post(1, {.match = {.code = typed}}));
    EXPECT_EQ(guest.room, host.room);
    EXPECT_EQ(guest.code, host.code);
    EXPECT_EQ(fleet.ask({.code = host.code}).error, "that room is full");
}

TEST(Matching, RationsWrongCodesForEachAddressEvenOnLoopback) {
    Fleet fleet;
    const std::string code = fleet.join({.isPrivate = true}).code;
    const Asker guesser{.address = "127.0.0.1"};
    for (int i = 0; i < 100; ++i) fleet.post(0, {.match = {.code = "WRONG" + std::to_string(i)}}, guesser);
    EXPECT_EQ(fleet.ask({.code = code}, 0, guesser).status, 429);
    EXPECT_EQ(std::count_if(fleet.answers.begin(), fleet.answers.end(), [](auto& a) { return a.status == 404; }), 60);
    EXPECT_EQ(fleet.ask({.code = code}, 0, {.address = "192.0.2.1"}).status, 200);
    fleet.pass(2.1);
    EXPECT_EQ(fleet.ask({.code = code}, 0, guesser).status, 200);
}

TEST(Matching, RationsRequestsAndHeldSeatsForEachAddress) {
    Fleet fleet;
    const Asker school{.address = "192.0.2.1"};
    for (int i = 0; i < 500; ++i) fleet.post(0, {"arena"}, school);
    fleet.pass(2);
    std::map<std::string, int> counts;
    for (const MatchAnswer& answer : fleet.answers) ++counts[answer.error];
    EXPECT_THAT(counts, ElementsAre(Pair("", 120), Pair(HasSubstr("requests"), 100), Pair(HasSubstr("seats"), 280)));
    EXPECT_EQ(fleet.ask({}, 0, {.address = "192.0.2.2"}).status, 200);

    EXPECT_EQ(fleet.ask({}, 0, school).status, 429);
    const auto ticket = fleet.redeem(fleet.answers[0]);
    EXPECT_EQ(fleet.ask({}, 0, school).status, 200) << "a seat that is in use is not held";
}

Asker from(int host) {
    return {.address = "192.0.2." + std::to_string(host)};
}

TEST(Matching, PlayersMeetWhileAnotherAddressOnlyHoldsSeats) {
    for (const int servers : {1, 3}) {
        Fleet fleet(servers);
        const auto idle = [&](int requests) {
            for (int i = 0; i < requests; ++i) {
                fleet.post(i % servers, {"arena", {.roomSize = 2}}, from(1));
                fleet.pass(0.25);
            }
        };
        idle(12);
        for (int duel = 0; duel < 20; ++duel) {
            const MatchAnswer first = fleet.ask({.roomSize = 2}, 0, from(10));
            fleet.tickets.push_back(fleet.redeem(first));
            idle(duel % 5);
            const MatchAnswer second = fleet.ask({.roomSize = 2}, servers - 1, from(11));
            EXPECT_EQ(second.room, first.room) << servers << " servers, duel " << duel;
            fleet.tickets.push_back(fleet.redeem(second));
            idle(2);
        }
        EXPECT_THAT(fleet.tickets, testing::Each(testing::NotNull()));
    }
}

TEST(Matching, ASeatThatIsOfferedTwiceGoesToWhoeverComesFirst) {
    Fleet fleet;
    const MatchAnswer waiting = fleet.join({.roomSize = 2});
    const MatchAnswer slow = fleet.ask({.roomSize = 2}, 0, from(1));
    fleet.pass(promptTime - 0.5);
    EXPECT_EQ(fleet.ask({.room = waiting.room}, 0, from(2)).status, 409);
    fleet.pass(1);
    const MatchAnswer prompt = fleet.ask({.roomSize = 2}, 0, from(2));
    EXPECT_EQ(prompt.room, waiting.room);
    const auto ticket = fleet.redeem(prompt);
    EXPECT_TRUE(ticket);
    EXPECT_FALSE(fleet.redeem(slow));
    EXPECT_THAT(fleet.listed(), ElementsAre(Pair(waiting.room, 2)));
}

TEST(Matching, AnAddressThatLetASeatLapseHoldsNoneFirmlyForAMinute) {
    Fleet fleet;
    fleet.ask({}, 0, from(1));
    fleet.pass(holdTime + 1);
    for (const int status : {200, 409}) {
        const MatchAnswer waiting = fleet.join({.mode = std::to_string(status), .roomSize = 2});
        const MatchAnswer held = fleet.ask({.room = waiting.room}, 0, from(1));
        EXPECT_EQ(fleet.ask({.room = waiting.room}, 0, from(2)).status, status);
        fleet.tickets.push_back(fleet.redeem(held));
        fleet.pass(lapseMemory);
    }
}

TEST(Matching, AClassThatAsksAtOnceFillsItsRoomsAndAllGetIn) {
    Fleet fleet;
    for (int i = 0; i < 40; ++i) fleet.post(0, {"arena", {.roomSize = 4}}, from(1));
    fleet.pass(1);
    for (const MatchAnswer& answer : fleet.answers) fleet.tickets.push_back(fleet.redeem(answer));
    EXPECT_THAT(fleet.tickets, testing::Each(testing::NotNull()));
    EXPECT_THAT(fleet.listed(), testing::AllOf(testing::SizeIs(10), testing::Each(Pair(testing::_, 4))));
}

TEST(Matching, AClassIsStillMatchedByItsRatings) {
    Fleet fleet;
    std::map<std::string, std::set<int>> ratings;
    for (int i = 0; i < 12; ++i)
        ratings[fleet.ask({.roomSize = 2, .rating = 3000 * (i % 2)}, 0, from(1)).room].insert(i % 2);
    EXPECT_THAT(ratings, testing::AllOf(testing::SizeIs(6), testing::Each(Pair(testing::_, testing::SizeIs(1)))));
}

TEST(Matching, OneAddressCannotCrowdOthersRoomsOutOfTheList) {
    Fleet fleet;
    for (int i = 0; i < 350; ++i)
        fleet.tickets.push_back(fleet.redeem(fleet.ask({.mode = std::to_string(i)}, 0, from(1))));
    std::vector<std::string> rooms{fleet.ask({.mode = "349"}, 0, from(2)).room}; // which that address opened
    for (int i = 0; i < 100; ++i) rooms.push_back(fleet.join({.mode = "full" + std::to_string(i), .roomSize = 1}).room);
    const auto listed = fleet.listed();
    for (const std::string& room : rooms) EXPECT_TRUE(listed.contains(room));
}

TEST(Matching, SeatsALoadTestOf5000FromLoopback) {
    Fleet fleet;
    for (int i = 0; i < 5000; ++i) fleet.post(0, {"arena"}, {.address = "127.0.0.1"});
    while (fleet.servers[0].broker.advance(fleet.now) == 0) {
    }
    EXPECT_TRUE(std::all_of(fleet.answers.begin(), fleet.answers.end(), [](auto& a) { return a.status == 200; }));
    EXPECT_EQ(fleet.rooms(), 313U);
    EXPECT_EQ(fleet.listed().size(), mostListed);
}

TEST(Matching, ARequestCostsNoMoreAsFullRoomsPileUp) {
    Fleet fleet;
    Fleet::Server& server = fleet.servers[0];
    const auto workOfARoom = [&] {
        server.tap.work = 0;
        for (int i = 0; i < 2; ++i) {
            fleet.post(0, {"arena", {.roomSize = 2}});
            while (server.broker.advance(fleet.now) == 0) {
            }
        }
        return server.tap.work;
    };
    const std::size_t first = workOfARoom();
    for (int i = 0; i < 300; ++i) ASSERT_EQ(workOfARoom(), first);
    EXPECT_EQ(fleet.rooms(), 301U);
}

TEST(Matching, SendsItsOwnClientsTheWayTheyCameOnlyIfItsAddressIsAGuess) {
    for (const bool guessed : {false, true}) {
        Fleet fleet(0);
        fleet.add({.games = {{"arena", 4}}, .guessedUrl = guessed});
        EXPECT_THAT(fleet.ask({}, 0, {.origin = "wss://den"}).url, StartsWith(guessed ? "wss://den/" : "ws://a/"));
    }
}

TEST(Matching, TakesTheBestOfAFewIds) {
    std::set<std::string> seen;
    Fleet fleet(0);
    fleet.add({.games = {{"arena", 4}}, .isBetterId = [&](std::string_view a, std::string_view b) {
                   seen.insert({std::string(a), std::string(b)});
                   return a < b;
               }});
    const std::string room = fleet.ask({}).room;
    ASSERT_GT(seen.size(), 2U);
    EXPECT_EQ(room, *seen.begin());
}

} // namespace
} // namespace limner::net::matching
