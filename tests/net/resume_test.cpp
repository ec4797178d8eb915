#include "entity_delta.hpp"
#include "host/host.hpp"
#include "net/yard.hpp"

namespace limner::net {
namespace {

using Resume = InYard;

TEST_F(Resume, ADroppedClientComesBackAsTheSamePlayerWithItsScoreAndBody) {
    Machine& red = enter("Red", laggy);
    Machine& blue = enter("Blue");
    inRoom(red).score = 70;
    const Component* body = red.client->body();
    red.offline = true;
    red.pipe().cut();
    run(25);
    EXPECT_EQ(red.client->status(), Status::Reconnecting);
    EXPECT_FALSE(blue.client->player(1)->connected);
    blue.controls.move.y = 1;
    run(0.5);
    blue.controls = {};

    red.offline = false;
    run(6);
    ASSERT_EQ(red.client->status(), Status::Connected);
    EXPECT_TRUE(red.client->me()->id == 1 && red.client->me()->score == 70 && red.client->body() == body);
    EXPECT_TRUE(blue.client->player(1)->connected);
    EXPECT_EQ(at(*bodyOf(blue, red)), at(*inRoom(blue).body));
    EXPECT_THAT(blue.events, ElementsAre("join Red"));
    EXPECT_THAT(yard->gone, ElementsAre());
}

TEST_F(Resume, WhileSnapshotsAreLateTheDelayIsNotNegative) {
    Machine& red = enter("Red");
    red.pipe().downStalled = true;
    run(1);
    EXPECT_EQ(red.client->traffic().delay, 0);
}

TEST_F(Resume, ItBacksOffToAFewSecondsBetweenTries) {
    Machine& red = add({.game = "yard"});
    red.offline = true;
    run(60);
    EXPECT_EQ(red.client->status(), Status::Connecting);
    const std::vector<double>& times = red.dialledAt;
    EXPECT_LT(times[1] - times[0], 0.3);
    for (std::size_t i = 6; i < times.size(); ++i) EXPECT_NEAR(times[i] - times[i - 1], 3, 1.1);
}

TEST_F(Resume, AfterThirtySecondsItComesBackAsANewPlayer) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    red.client->rename("Crimson");
    inRoom(red).score = 70;
    run(0.2);
    red.offline = true;
    red.pipe().cut();
    run(29.9);
    EXPECT_THAT(yard->gone, ElementsAre());
    run(0.2);
    EXPECT_THAT(yard->gone, ElementsAre(1));
    red.offline = false;
    run(6);
    EXPECT_TRUE(red.client->me()->id == 3 && red.client->me()->score == 0);
    EXPECT_EQ(red.world->count(), 2);
    EXPECT_EQ(shared(*red.client->body()).owner, 3);
    EXPECT_THAT(blue.events, ElementsAre("join Red", "leave Crimson", "join Crimson"));
}

TEST_F(Resume, AMessageThatTheLostSeatMayHaveDeliveredIsNotSentAgain) {
    Machine& red = enter("Red", laggy);
    enter("Blue");
    red.client->send({"buy"});
    ASSERT_TRUE(runUntil([&] { return yard->heard.size() == 1; }));
    red.offline = true;
    red.pipe().cut();
    run(31);
    red.offline = false;
    run(6);
    EXPECT_EQ(red.client->me()->id, 3);
    EXPECT_EQ(yard->heard.size(), 1);
}

TEST_F(Resume, WhenTheServerRestartsNothingOfTheOldRoomLingers) {
    Machine& red = enter("Red");
    yard->set("round", "3");
    yard->share(yard->spawn(8, 8, "red", 0, 0));
    red.controls.move.x = 1;
    run(1);
    red.controls = {};
    red.pipe().upStalled = true;
    red.client->chat("lost");
    run(0.1);
    restart();
    open();
    ASSERT_TRUE(runUntil([&] { return red.client->status() == Status::Reconnecting; }));
    red.client->send({.type = "for whoever was player 1", .to = 1});
    red.client->chat("still here?");
    run(3);
    EXPECT_THAT(yard->heard, testing::IsEmpty());
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("some messages may not have arrived")));
    EXPECT_EQ(red.client->value("round"), "");
    EXPECT_EQ(red.world->count(), 1);
    EXPECT_EQ(at(*red.client->body()), (Point{100, 100}));
    EXPECT_THAT(red.events, ElementsAre("round=3", "round=", "Red: still here?"));
}

TEST_F(Resume, ADeadLinkIsNoticedAndTheOldSocketsLateCloseIsIgnored) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    const std::shared_ptr<Pipe> old = red.pipes.back();
    old->upStalled = old->downStalled = true;
    EXPECT_TRUE(runUntil([&] { return red.client->status() == Status::Reconnecting; }, 4.1));
    EXPECT_EQ(red.client->problem(), "the server does not answer");
    EXPECT_TRUE(old->served);
    EXPECT_TRUE(runUntil([&] { return red.client->status() == Status::Connected; }, 1));
    EXPECT_FALSE(old->served);

    old->cut();
    run(40);
    EXPECT_EQ(red.client->me()->id, 1);
    EXPECT_EQ(yard->players().size(), 2);
    EXPECT_TRUE(inRoom(red).connected);
    EXPECT_THAT(blue.events, ElementsAre("join Red"));
}

TEST_F(Resume, AnEarlierTryThatArrivesLateDoesNotUnseatALaterOne) {
    Machine& red = enter("Red");
    red.conditions = {3.5, 0};
    red.pipe().cut();
    ASSERT_TRUE(runUntil([&] { return red.pipes.size() == 2; }));
    const std::shared_ptr<Pipe> slow = red.pipes.back();
    red.conditions = {};
    slow->down = {0, 0, 0};
    slow->down.push(Socket::CloseReason{}, now);
    run(10);
    EXPECT_FALSE(slow->served);
    EXPECT_EQ(red.pipes.size(), 3);
    EXPECT_EQ(red.client->status(), Status::Connected);
}

TEST_F(Resume, TokensDifferAndAWrongOneGetsNobodysSeat) {
    Machine& red = enter("Red");
    enter("Blue");
    const std::string token = yard->host().roster().find(1)->token;
    EXPECT_EQ(token.size(), 16);
    EXPECT_NE(token, yard->host().roster().find(2)->token);
    for (const std::string& guess : {std::string(), token.substr(0, 15), token.substr(0, 15) + char(token[15] ^ 1)}) {
        std::string bytes;
        encode(Hello{.game = "yard", .token = guess, .attempt = 9}, bytes);
        dial()->up.push(bytes, now);
    }
    run(0.5);
    EXPECT_EQ(yard->players().size(), 5);
    EXPECT_EQ(red.pipes.size(), 1);
}

TEST_F(Resume, EveryMessageArrivesOnceAndInOrderThroughCutsAndStalls) {
    Machine& red = enter("Red", laggy, "relay");
    Machine& blue = enter("Blue", laggy, "relay");
    std::vector<std::string> sent{"join Red"};
    for (int i = 0; i < 3000; ++i) {
        red.client->send({"n", std::to_string(i)});
        sent.push_back("n " + std::to_string(i));
        Pipe& pipe = (random.chance(0.5) ? red : blue).pipe();
        if (random.chance(0.01)) pipe.cut();
        if (random.chance(0.002)) pipe.upStalled = pipe.downStalled = true;
        run(0.04);
    }
    run(20);
    EXPECT_EQ(blue.events, sent);
    EXPECT_GT(red.pipes.size(), 5);
    EXPECT_GT(blue.pipes.size(), 5);
    EXPECT_LT(relay->host().roster().find(2)->outbox.held(), 20);
}

TEST_F(Resume, AHiddenPageStaysForFiveMinutesAndThenShowsTheCurrentState) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    red.hidden = true;
    blue.client->chat("away?");
    run(150);
    red.pipe().cut();
    inRoom(blue).score = 40;
    move::teleport(*inRoom(blue).body, 500, 600);
    run(150);
    red.hidden = false;
    run(0.02);
    EXPECT_EQ(red.client->me()->id, 1);
    EXPECT_EQ(red.client->player(2)->score, 40);
    EXPECT_EQ(at(*bodyOf(blue, red)), (Point{500, 600}));
    EXPECT_THAT(red.events, ElementsAre("join Blue", "Blue: away?"));
    run(1);
    EXPECT_LT(red.client->traffic().delay, 100);
}

TEST_F(Resume, ASlowReaderCostsBoundedMemoryAndCatchesUp) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    for (int i = 0; i < 1000; ++i) {
        Component& mote = yard->spawn(2, 2, "red", 0, 0);
        mote.onMove([this](Component& c) { c.x = yard->random.range(0, 20); });
        yard->share(mote);
    }
    red.pipe().downStalled = true;
    blue.controls.move.y = 1;
    run(2);
    blue.controls = {};
    run(1.5);
    EXPECT_LT(red.pipe().unread, 64 << 10);
    EXPECT_EQ(blue.client->traffic().corrections, 0);
    red.pipe().downStalled = false;
    run(1);
    EXPECT_EQ(red.pipes.size(), 1);
    EXPECT_EQ(red.world->count(), 1002);
    EXPECT_EQ(at(*bodyOf(blue, red)), at(*inRoom(blue).body));
}

TEST_F(Resume, AClientTooFarBehindWithItsMessagesLosesItsSeat) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    red.pipe().downStalled = true;
    yard->onUpdate = [this] {
        for (int i = 0; i < 4; ++i) yard->broadcast({"news", std::string(8000, 'x')});
    };
    run(3);
    EXPECT_THAT(yard->gone, ElementsAre(1));
    EXPECT_EQ(blue.pipes.size(), 1);
}

TEST_F(Resume, AComponentDoesNotAppearWithoutItsOwner) {
    Machine& red = enter("Red", {}, "relay");
    Machine& blue = enter("Blue", {}, "relay");
    int appeared = 0;
    red.client->onAppear = [&](Component&) { ++appeared; };
    blue.client->share(blue.world->spawn(8, 8, "red"));
    red.hidden = true;
    run(0.3);
    red.pipe().downStalled = true;
    blue.client->leave();
    run(0.1);
    red.pipe().downStalled = red.hidden = false;
    run(1);
    EXPECT_EQ(appeared, 0);
}

TEST_F(Resume, WithoutTrustInLooksAComponentKeepsThoseThatMakeGaveIt) {
    Machine& red = enter("Red", {}, "relay");
    Machine& blue = enter("Blue", {}, "relay");
    red.client->trustLooks = false;
    red.client->make = [&](const Shared&) -> Component& { return red.world->spawn(8, 8, "gold"); };
    Component& wall = blue.world->spawn(900, 900, "black", 30, 40);
    wall.layer = 9;
    wall.flipX = true;
    blue.client->share(wall).values[0] = 5;
    run(1);
    ASSERT_EQ(red.client->seen().count(), 1);
    const Component& seen = *red.client->seen().begin();
    EXPECT_TRUE(seen.width == 8 && seen.layer == 0 && seen.color == Color("gold"));
    EXPECT_TRUE(at(seen) == (Point{30, 40}) && seen.flipX && shared(seen).values[0] == 5);
}

TEST_F(Resume, TooManyComponentsOrTooLargeAPacketOnlyMakeAClientReconnect) {
    Machine& red = enter("Red");
    std::string entities;
    DeltaWriter writer(entities);
    for (EntityId id = 1; id <= 65'537; ++id) writer.added(id, "");
    std::string packet;
    encode(Snapshot{.tick = 1'000'000,
                    .confirmed = yard->host().roster().find(1)->link.inputs,
                    .fresh = true,
                    .entities = entities},
           packet);
    red.pipe().send(packet);
    ASSERT_TRUE(runUntil([&] { return red.client->status() != Status::Connected; }));
    EXPECT_THAT(red.client->problem(), HasSubstr("65,536 components"));
    run(2);
    red.pipe().down.push(Socket::CloseReason{CloseCode::TooBig, "more than 16 MB"}, now);
    run(2);
    EXPECT_EQ(red.pipes.size(), 3);
    EXPECT_TRUE(red.client->status() == Status::Connected && red.client->me()->id == 1);
}

} // namespace
} // namespace limner::net
