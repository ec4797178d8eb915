// Pages that are reloaded, duplicated, closed, or restored from the back-forward cache.
#include "net/yard.hpp"
#include "packets.hpp"

namespace limner::net {
namespace {

struct Reload : InYard {
    Machine& visit(const std::string& stored, ClientOptions options = {.game = "yard", .name = "Red"}) {
        Machine& machine = load(stored, std::move(options));
        machine.client->steer = walk;
        run(1);
        return machine;
    }
    static PlayerId idOf(const Machine& machine) { return machine.client->me() ? machine.client->me()->id : 0; }
    static void restore(Machine& machine, const std::string& stored) {
        machine.tab.stored = stored;
        machine.hidden = false;
        machine.tab.onPageShow();
    }
};

TEST_F(Reload, KeepsTheSeatNameScoreBodyAndIdentityAndRepeatsWhatJoinSent) {
    Machine& blue = enter("Blue");
    yard->onJoin = [this](Player& player) { yard->send(player, {"team", "north"}); };
    Machine* red = &visit("");
    const std::string identity = red->client->identity();
    inRoom(*red).score = 70;
    yard->set("round", "3");
    red->client->rename("Crimson"); // which is still unsent when the page unloads
    for (int reloads = 0; reloads < 3; ++reloads) {
        const std::string stored = unload(*red);
        run(20);
        EXPECT_FALSE(blue.client->player(2)->connected);
        red = &visit(stored);
        const Player& me = *red->client->me();
        EXPECT_TRUE(me.id == 2 && me.name == "Crimson" && me.score == 70 && me.connected);
        EXPECT_EQ(red->client->identity(), identity);
        EXPECT_THAT(red->events, ElementsAre("join Blue", "round=3", "team north"));

        const double before = inRoom(*red).body->x;
        red->controls.move.x = 1;
        run(0.5);
        red->controls = {};
        run(1);
        EXPECT_NEAR(inRoom(*red).body->x, before + 120, 4);
        EXPECT_EQ(at(*bodyOf(*red, blue)), at(*red->client->body()));
    }
    EXPECT_THAT(blue.events, ElementsAre("join Red", "round=3"));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Reload, APageThatUnloadsBeforeItHasConnectedHandsTheSeatOn) {
    Machine& hasty = load(unload(visit("")), {.game = "yard"});
    EXPECT_EQ(idOf(visit(unload(hasty))), 1);
}

TEST_F(Reload, ANewNameInTheOptionsRenamesThePlayer) {
    const Machine& red = visit(unload(visit("")), {.game = "yard", .name = "Rose"});
    EXPECT_TRUE(idOf(red) == 1 && red.client->me()->name == "Rose");
}

TEST_F(Reload, AClosedTabLeavesNoComponentsAndNoRelayWithoutAHostAndItsSeatLapses) {
    Machine& red = visit("", {.name = "Red"});
    Machine& blue = visit("", {.name = "Blue"});
    red.client->share(red.world->spawn(8, 8, "red"));
    run(1);
    ASSERT_EQ(blue.client->seen().count(), 1);
    const std::string stored = unload(red);
    run(0.5);
    EXPECT_EQ(blue.client->seen().count(), 0);
    EXPECT_TRUE(blue.client->isHost());
    run(30);
    EXPECT_THAT(blue.events, ElementsAre("join Red", "leave Red"));
    EXPECT_EQ(red.pipes.size(), 1);

    Machine& late = load(stored, {});
    late.client->send({.type = "hello", .to = 2});
    run(1);
    EXPECT_THAT(blue.events, ElementsAre("join Red", "leave Red", "join Red", "hello "));
    EXPECT_EQ(idOf(late), 3);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Reload, WhatTheOldPageSharedIsReplacedEvenIfTheRoomNeverHeardItGo) {
    Machine& red = visit("", {});
    Machine& blue = visit("", {});
    red.client->share(red.world->spawn(8, 8, "red"), 1);
    run(5);
    red.pipe().upStalled = true;
    Machine& again = visit(unload(red), {});
    again.client->share(again.world->spawn(8, 8, "red"), 2);
    run(1);
    EXPECT_EQ(idOf(again), 1);
    ASSERT_EQ(blue.client->seen().count(), 1);
    EXPECT_EQ(shared(*blue.client->seen().begin()).kind, 2);
}

TEST_F(Reload, ASocketThatTheBrowserClosesKeepsItsSeatButNotItsComponents) {
    Machine& red = visit("", {});
    Machine& blue = visit("", {});
    red.client->share(red.world->spawn(8, 8, "red"));
    run(1);
    red.pipe().up.push(Socket::CloseReason{CloseCode::GoingAway, ""}, now);
    const std::string stored = unload(red);
    run(0.5);
    EXPECT_EQ(blue.client->seen().count(), 0);
    EXPECT_EQ(idOf(visit(stored, {})), 1);
}

TEST_F(Reload, ADuplicatedTabIsANewPlayer) {
    Machine& first = visit(unload(visit("")));
    EXPECT_EQ(idOf(visit(first.tab.stored)), 2);

    // This copy is made while the tab shows another page.
    const std::string stored = unload(first);
    const Machine& original = visit(stored);
    const Machine& copy = visit(stored);
    run(5);
    EXPECT_TRUE(idOf(original) == 1 && original.pipes.size() == 1);
    EXPECT_EQ(idOf(copy), 3);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Reload, TwoClientsOfOnePageEachGetTheirOwnSeat) {
    Machine& first = visit("");
    Machine& second = visit("");
    second.tab.stored = unload(first);
    const Machine& firstAgain = visit(unload(second));
    EXPECT_EQ(idOf(firstAgain), 1);
    EXPECT_EQ(idOf(visit(firstAgain.tab.stored)), 2);
}

TEST_F(Reload, ASeatsSecretsGoToNoOtherServerRoomOrGame) {
    const std::string stored = unload(visit(""));
    for (const ClientOptions& options : {ClientOptions{.game = "yard", .server = "ws://other"},
                                         ClientOptions{.game = "yard", .room = "den"}, ClientOptions{}}) {
        Machine& machine = load(stored, options);
        machine.conditions = {5, 0};
        run(0.1);
        const std::string packet = std::get<std::string>(machine.pipe().up.pop(now + 5).value_or(""));
        Hello hello;
        ASSERT_TRUE(decode(packet, hello));
        EXPECT_TRUE(hello.token.empty() && hello.credential.empty());
        EXPECT_EQ(machine.tab.stored, stored);
        machine.client->leave();
    }
}

TEST_F(Reload, ASignedInPlayersTokenIsNotStoredAndAnotherAccountGetsAnotherSeat) {
    const std::string stored = unload(visit("", {.game = "yard", .token = "ann's secret"}));
    EXPECT_THAT(stored, testing::Not(HasSubstr("secret")));
    const Machine& bob = visit(stored, {.game = "yard", .token = "bob's secret"});
    EXPECT_TRUE(idOf(bob) == 2 && bob.client->identity() == "bob's secret");
    EXPECT_EQ(idOf(visit(stored, {.game = "yard", .token = "ann's secret"})), 1);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Reload, LeavingForgetsTheSeatEvenWhileThePageUnloads) {
    Machine& red = visit("");
    red.client->leave();
    EXPECT_EQ(unload(red), "");
    Machine& blue = visit("");
    EXPECT_NE(unload(blue), "");
    blue.client->leave();
    EXPECT_EQ(blue.tab.stored, "");
}

TEST_F(Reload, APlayerWhoIsKickedWhileAwayIsToldWhyAndTheNextReloadIsANewPlayer) {
    enter("Blue");
    const std::string stored = unload(visit(""));
    yard->kick(*yard->player(2), "too rude");
    Machine& red = visit(stored);
    EXPECT_TRUE(red.client->status() == Status::Closed && red.client->problem() == "too rude");
    EXPECT_EQ(idOf(visit(unload(red))), 3);
}

TEST_F(Reload, APageFromTheBackForwardCacheResumesWhetherOrNotAnotherPageHadItsSeat) {
    Machine& red = visit("");
    std::string stored = unload(red);
    yard->broadcast({"missed"});
    run(5);
    restore(red, stored);
    run(1);
    EXPECT_THAT(red.events, ElementsAre("missed "));

    stored = unload(visit(unload(red)));
    yard->set("round", "2");
    restore(red, stored);
    red.client->chat("back");
    run(1);
    EXPECT_THAT(red.events, ElementsAre("missed ", "round=2", "Red: back"));
    EXPECT_TRUE(idOf(red) == 1 && red.client->body() && yard->players().size() == 1);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Reload, StorageThatIsCutShortIsIgnored) {
    const std::string stored = unload(visit(""));
    EXPECT_EQ(idOf(visit(stored.substr(0, stored.size() - 1))), 2);
    EXPECT_THAT(reports.all, ElementsAre());
}

} // namespace
} // namespace limner::net
