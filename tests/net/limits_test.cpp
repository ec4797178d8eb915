// Clients that break the rules, and links that cannot keep up.
#include "net/narrow_link.hpp"
#include "net/raw_client.hpp"
#include "net/yard.hpp"

namespace limner::net {
namespace {

using Limits = InYard;

TEST_F(Limits, NoClientCanOutrunTheClockOrClaimAPlace) {
    enter("Red");
    RawClient cheat(*this);
    run(0.01);
    const Component& body = *yard->player(2)->body;
    Update update;
    update.steering = {std::vector<Input>(64, {{2'000'000'000, 0, 0, 0, 0}})};
    for (int i = 0; i < 100; ++i) {
        cheat.send(update);
        ASSERT_EQ(cheat.fate(), "open");
    }
    EXPECT_NEAR(body.x - 200, 4 * 60 * (10 + 0.4), 4 * 60 * 0.1);

    update.upload = {0, "\0\1\7"};
    cheat.send(update);
    EXPECT_EQ(cheat.fate(), "1002 this room does not trust its clients");
}

TEST_F(Limits, WhatBreaksTheProtocolIsRefusedAndNobodyElseNotices) {
    Machine& red = enter("Red");
    EXPECT_EQ(RawClient(*this, {.version = 2}).fate(),
              "4001 this client speaks version 2 of the protocol, and the server version 1");
    EXPECT_EQ(RawClient(*this, {.game = std::string(65, 'g')}).fate(), "1002 that hello is malformed");
    const auto fateOf = [this](const Update& update) {
        RawClient rawClient(*this);
        rawClient.send(update);
        return rawClient.fate();
    };
    Update update;
    update.steering = {std::vector<Input>(65)};
    EXPECT_EQ(fateOf(update), "1002 that packet is malformed");
    update = {};
    update.received = 1 << 20;
    EXPECT_EQ(fateOf(update), "1002 that is a receipt for what was not sent");
    std::string message;
    encode(ReliableMessage{ReliableMessage::Score, 1, "", "", {999}}, message);
    update = {};
    update.messages = message;
    EXPECT_EQ(fateOf(update), "1002 that message is malformed");

    const auto mute = dial();
    run(7);
    EXPECT_FALSE(mute->served);
    EXPECT_EQ(red.client->players().size(), 1);
    EXPECT_EQ(red.client->me()->score, 0);
    EXPECT_EQ(red.dialledAt.size(), 1);
}

TEST_F(Limits, AFloodOfMessagesIsCutOffAndChatIsRateLimited) {
    Machine& red = enter("Red", {}, "relay");
    for (int i = 0; i < 100; ++i) red.client->chat("spam");
    run(0.2);
    EXPECT_EQ(red.events.size(), 10);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("two lines a second")));

    RawClient flooder(*this, {.game = "relay"});
    for (int i = 0; i < 50; ++i) flooder.sendBulk(30);
    EXPECT_EQ(flooder.fate(), "1008 messages and values may come at 32 kB a second");
    run(1);
    EXPECT_EQ(red.client->status(), Status::Connected);
    EXPECT_EQ(red.dialledAt.size(), 1);
}

TEST_F(Limits, AClientCannotHangInTheAirBySendingFewInputs) {
    enter("Red");
    RawClient cheat(*this);
    run(0.01);
    int steps = 0;
    yard->onSteer = [&](Player& player, const Controls&) { steps += player.id == 2 ? 1 : 0; };
    Update update;
    update.steering = {std::vector<Input>(1)};
    for (int i = 0; i < 50; ++i) {
        cheat.send(update);
        run(0.2);
    }
    EXPECT_NEAR(steps, 10 * 30, 30);
}

TEST_F(Limits, SharingNewComponentsWithoutEndIsCutOff) {
    RawClient churner(*this, {.game = "relay"});
    for (std::uint64_t round = 0; round < 20; ++round) {
        EntityList entityList;
        for (EntityId i = 1; i <= 256; ++i) entityList.push_back({round * 256 + i, {}});
        churner.upload(entityList);
    }
    EXPECT_THAT(churner.fate(), HasSubstr("1008 a client may share 1,000 new components a second"));
}

TEST_F(Limits, ASeatWhoseWelcomeWasLostIsNotKept) {
    open({.seats = 2});
    enter("Red");
    Machine& blue = add({.game = "yard"}, laggy);
    ASSERT_TRUE(runUntil([&] { return yard->players().size() == 2; }));
    blue.pipe().cut();
    EXPECT_TRUE(runUntil([&] { return blue.client->status() == Status::Connected; }));
}

TEST_F(Limits, ASlowLinkJoinsARoomWithManyValuesAndHasThemAllOnceItIsConnected) {
    enter("Red", {}, "relay");
    for (int i = 100; i < 220; ++i) relay->set(std::to_string(i), std::string(8000, 'x'));
    Machine& slow = add({});
    NarrowLink link(*this, slow);
    ASSERT_TRUE(runUntil([&] { return slow.client->status() == Status::Connected; }, 20));
    EXPECT_EQ(slow.client->value("219").size(), 8000);
    EXPECT_EQ(slow.pipes.size(), 1);
}

TEST_F(Limits, ASlowLinkGoesBackToSmallSnapshotsAfterABurst) {
    Machine& red = enter("Red");
    NarrowLink link(*this, red);
    for (int i = 0; i < 1000; ++i) yard->share(yard->spawn(8, 8, "red", i % 500, i / 2.0));
    run(3);
    for (int i = 0; i < 40; ++i) yard->broadcast({"news", std::string(8000, 'x')});
    run(15);
    const std::uint64_t before = red.client->traffic().bytesIn;
    run(1);
    EXPECT_LT(red.client->traffic().bytesIn - before, 200);
    EXPECT_EQ(red.events.size(), 40);
    yard->rewind(inRoom(red), [](const Group<>& seen) { EXPECT_EQ(seen.count(), 1000); });
}

} // namespace
} // namespace limner::net
