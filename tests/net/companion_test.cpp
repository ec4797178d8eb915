// Several players at one client, and a client that plays alone.
#include "net/yard.hpp"

namespace limner::net {
namespace {

using testing::ElementsAre;

struct Companions : InYard {
    static const Player& at(const Machine& machine, int place) {
        return *machine.client->player(machine.client->localPlayers().at(place));
    }
};

TEST_F(Companions, EachHasASeatAndAPredictedBody) {
    Machine& couch = enter("Red", laggy);
    Machine& other = enter("Blue", laggy);
    EXPECT_EQ(couch.client->addPlayer("Pink"), 1);
    std::array<Controls, 2> controls;
    couch.tick = [&] { couch.client->updateAll(controls); };
    run(1.5);
    ASSERT_THAT(couch.client->localPlayers(), ElementsAre(1, 3));
    EXPECT_EQ(other.events.back(), "join Pink");
    EXPECT_EQ(yard->player(3)->identity, yard->player(1)->identity);

    controls = {Controls{{1, 0}}, Controls{{0, 1}}};
    runUntil([&] { return at(couch, 0).body->x > 100; });
    EXPECT_EQ(at(couch, 1).body->y, 104); // in the same tick
    run(1);
    controls = {};
    run(1);
    EXPECT_EQ(yard->player(3)->body->y, at(couch, 1).body->y);
    EXPECT_EQ(other.client->player(3)->body->y, at(couch, 1).body->y);
    EXPECT_EQ(couch.client->traffic().corrections, 0);

    shared(*yard->player(3)->body).ownerFields.set("card", 7);
    yard->send(*yard->player(3), {"for", "Pink"});
    run(1);
    EXPECT_EQ(shared(*at(couch, 1).body).ownerFields.number("card"), 7);
    EXPECT_EQ(couch.events.back(), "for Pink");

    couch.client->removePlayer(1);
    run(1);
    EXPECT_THAT(yard->gone, ElementsAre(3));
    EXPECT_THAT(couch.client->localPlayers(), ElementsAre(1));
}

TEST_F(Companions, TheyDropResumeReloadAndLeaveWithTheirClient) {
    Machine& couch = enter("Red");
    Machine& other = enter("Blue");
    couch.client->addPlayer("Pink");
    run(1);
    couch.offline = true;
    couch.pipe().cut();
    run(1);
    EXPECT_FALSE(other.client->player(3)->connected);
    couch.offline = false;
    run(5);
    EXPECT_TRUE(other.client->player(3)->connected);

    Machine& reloaded = load(unload(couch), {.game = "yard", .name = "Red"});
    reloaded.client->addPlayer("Pink");
    run(1);
    EXPECT_THAT(reloaded.client->localPlayers(), ElementsAre(1, 3));
    reloaded.client->leave();
    run(1);
    EXPECT_THAT(yard->gone, ElementsAre(1, 3));
}

TEST_F(Companions, AFullRoomRefusesOneAndARestartedServerIsAskedAgain) {
    open({.seats = 2});
    Machine& couch = enter("Red");
    couch.client->addPlayer("Pink");
    couch.client->addPlayer("Teal");
    run(1);
    EXPECT_THAT(couch.client->localPlayers(), ElementsAre(1, 2));
    EXPECT_THAT(reports.take(), ElementsAre("addPlayer() did nothing: the room is full"));

    restart();
    open();
    run(3);
    EXPECT_EQ(at(couch, 1).name, "Pink");
}

TEST_F(Companions, AClientThatPlaysAloneRunsTheSameRoomInItsOwnTicks) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    red.client->addPlayer("Pink");
    Yard* own = nullptr;
    red.client->playAlone([&] {
        auto room = std::make_unique<Yard>(RoomOptions());
        own = room.get();
        return room;
    });
    run(1);
    EXPECT_EQ(blue.client->players().size(), 1U);
    ASSERT_TRUE(own && red.client->isAlone() && red.client->status() == Status::Connected);
    EXPECT_EQ(at(red, 1).name, "Pink");
    EXPECT_EQ(red.world->count(), 2U);

    red.controls.move = {1, 0};
    run(1);
    red.controls.move = {};
    own->storage.submit("best", *own->player(1), 12);
    run(0.5);
    EXPECT_NEAR(own->player(1)->body->x, 340, 5);
    EXPECT_EQ(red.client->body()->x, own->player(1)->body->x);
    Ranking ranking;
    red.client->readRanking("best", {}, [&](const Ranking& read) { ranking = read; });
    run(0.5);
    EXPECT_EQ(ranking.own.value().score, 12);

    red.tick = [] {};
    const std::uint64_t tick = own->frameNo();
    run(60);
    red.tick = nullptr;
    EXPECT_EQ(own->frameNo(), tick);
    run(0.5);
    EXPECT_EQ(red.client->status(), Status::Connected);
    EXPECT_EQ(red.client->traffic().corrections, 0);
}

} // namespace
} // namespace limner::net
