// A room's calls for lasting data, and a client's reads. tests/web/storage.test.js has the databases.
#include "net/yard.hpp"

namespace limner::net {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct LastingData : InYard {
    Storage::OnValue noting() {
        return [this](const StoredValue& value) { answers.push_back(value.error + value.text); };
    }

    std::vector<std::string> answers;
};

TEST_F(LastingData, CallsForOneValueAreMadeInOrderAndUpdatesFromTwoRoomsLoseNothing) {
    enter("Red");
    Yard* const first = yard;
    add({.game = "yard", .room = "other"});
    run(0.5);
    const auto append = [](const std::string& text) { return text + "x"; };
    first->storage.set("log", "a", {}, noting());
    first->storage.update("log", append, {}, noting());
    first->storage.set("log", "b", {}, noting());
    first->storage.get("log", {}, noting());
    run(0.5);
    EXPECT_THAT(answers, ElementsAre("a", "ax", "b", "b"));

    for (int i = 0; i < 50; ++i)
        for (Yard* room : {first, yard}) room->storage.update("log", append);
    run(10);
    first->storage.get("log", {}, noting());
    run(0.5);
    EXPECT_EQ(answers.back(), "b" + std::string(100, 'x'));
}

TEST_F(LastingData, AServerThatStopsLetsEveryPlayerLeaveFirst) {
    enter("Red");
    enter("Blue");
    yard->onLeave = [&](Player& /*player*/) { yard->storage.add("left", 1, {}, noting()); };
    lobby->drain();
    lobby->dismissPlayers(now);
    run(1);
    EXPECT_THAT(answers, ElementsAre("1", "2"));
    EXPECT_EQ(lobby->stats().rooms, 0);
}

TEST_F(LastingData, AnUpdateThatTheLastPlayersLeavingBeginsIsFinished) {
    Machine& red = enter("Red");
    yard->onLeave = [&](Player& player) {
        yard->storage.update("visits", [](const std::string& text) { return text + "1"; }, {player.identity}, noting());
    };
    red.client->leave();
    run(1);
    EXPECT_THAT(answers, ElementsAre("1"));
    EXPECT_FALSE(lobby->busy());
}

TEST_F(LastingData, AFailureNamesItsCauseAndTheMatchGoesOn) {
    Machine& red = enter("Red");
    yard->storage.set("name", "Red");
    yard->storage.add("name", 1, {}, noting());
    run(0.2);
    yard->storage.set("", "1", {}, noting());
    yard->storage.set("big", std::string(9000, 'x'), {.isPublic = true}, noting());
    yard->storage.set("bytes", "\xff", {}, noting());
    run(0.2);
    storeIsAway = true;
    yard->storage.add("coins", 1);
    run(0.2);
    EXPECT_THAT(answers, ElementsAre("cannot write \"name\": it is not a number", HasSubstr("1 to 128 bytes"),
                                     HasSubstr("8,000 bytes"), HasSubstr("UTF-8")));
    EXPECT_THAT(reports.take(), ElementsAre("cannot write \"coins\": the database is away"));
    EXPECT_EQ(red.client->status(), Status::Connected);
}

TEST_F(LastingData, AClientReadsWhatIsPublicAndNoIdentity) {
    Machine& red = enter("Red", laggy);
    Machine& blue = enter("Blue");
    yard->storage.set("motto", "onward", {.isPublic = true});
    yard->storage.set("seed", "secret");
    yard->storage.set("level", "7", {inRoom(blue).identity, true});
    yard->storage.submit("best", inRoom(red), 10);
    yard->storage.submit("best", inRoom(blue), 20);
    run(0.2);
    red.client->readStored("motto", 0, noting());
    red.client->readStored("seed", 0, noting());
    red.client->readStored("level", blue.client->me()->id, noting());
    red.client->readStored("motto", 99, noting());
    Ranking ranking;
    red.client->readRanking("best", {.identity = inRoom(blue).identity}, [&](const Ranking& read) { ranking = read; });
    run(1);
    EXPECT_THAT(answers, testing::UnorderedElementsAre("onward", "", "7", ""));
    ASSERT_EQ(ranking.scores.size(), 2U);
    EXPECT_EQ(ranking.scores[0].name, "Blue");
    EXPECT_EQ(ranking.scores[0].identity, "");
    EXPECT_EQ(ranking.own.value().rank, 2);

    for (int i = 0; i < 30; ++i) red.client->readStored("motto", 0, noting());
    run(1);
    EXPECT_THAT(answers, testing::Contains(HasSubstr("five reads a second")));
    answers.clear();
    red.client->readStored("motto", 0, noting());
    red.client->leave();
    run(0.1);
    EXPECT_THAT(answers, ElementsAre("cannot read \"motto\": the client has lost its seat"));
}

} // namespace
} // namespace limner::net
