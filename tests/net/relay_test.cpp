#include "net/yard.hpp"

namespace limner::net {
namespace {

struct Relayed : InYard {
    Machine& red = enter("Red", laggy, "relay");
    Machine& blue = enter("Blue", laggy, "relay");

    static Component& shareOn(Machine& machine, double x = 10) {
        Component& c = machine.world->spawn(20, 20, "teal", x, 50);
        machine.client->share(c, 4);
        return c;
    }
};

TEST_F(Relayed, AnOwnedComponentShowsToTheOthersUntilItOrItsOwnerGoes) {
    Component& first = shareOn(red);
    Component& second = shareOn(red, 90);
    shared(second).text = "{\"hp\":3}";
    run(1);
    EXPECT_EQ(red.world->count(), 2);
    ASSERT_EQ(blue.client->seen().count(), 2);
    Component& shown = *blue.client->seen().nearest({100, 60});
    EXPECT_EQ(shown.box(), second.box());
    EXPECT_TRUE(shared(shown).owner == 1 && shared(shown).id == shared(second).id && shared(shown).kind == 4);
    EXPECT_EQ(shared(shown).text, shared(second).text);

    first.destroy();
    run(1);
    EXPECT_EQ(blue.world->count(), 1);
    red.client->leave();
    run(1);
    EXPECT_EQ(blue.world->count(), 0);
    EXPECT_FALSE(second.destroyed());
}

TEST_F(Relayed, ASharedComponentMovesSmoothlyAtAnyTickRateAndTeleportsCleanly) {
    Machine& odd = add({.name = "Odd"}, laggy, 144);
    Component& puck = shareOn(odd);
    puck.speedX = 0.5;
    run(4);
    const Component& shown = *blue.client->seen().begin();
    std::vector<double> steps;
    blue.tick = [&] {
        const double before = shown.x;
        blue.client->update({});
        steps.push_back(shown.x - before);
    };
    run(10);
    EXPECT_THAT(steps, testing::Each(testing::DoubleNear(1.2, 0.3)));

    steps.clear();
    move::teleport(puck, puck.x - 500, 50);
    run(1);
    EXPECT_EQ(std::count_if(steps.begin(), steps.end(), [](double step) { return step < 0; }), 1);
}

TEST_F(Relayed, AResumeKeepsTheSameComponentsAndBringsThemUpToDate) {
    Component& kept = shareOn(red);
    Component& dropped = shareOn(red, 200);
    run(1);
    const Ref<> shown = *blue.client->seen().nearest({});
    red.pipe().cut();
    kept.x = 30;
    dropped.destroy();
    shareOn(red, 300);
    run(3);
    ASSERT_TRUE(shown);
    EXPECT_EQ(shown->x, 30);
    EXPECT_EQ(blue.world->count(), 2);
    EXPECT_EQ(blue.client->seen().nearest({1000, 0})->x, 300);
}

TEST_F(Relayed, ADestroyedComponentIsShownToTheEndOfItsPath) {
    shareOn(red);
    run(3);
    Component& bullet = shareOn(red, 0);
    bullet.speedX = 10;
    bullet.life = 30;
    double farthest = 0;
    blue.tick = [&] {
        blue.client->update({});
        for (const Component& c : blue.client->seen()) farthest = std::max(farthest, c.x);
    };
    run(2);
    EXPECT_GE(farthest, 270);
    EXPECT_EQ(blue.world->count(), 1);
}

TEST_F(Relayed, OnlyWhatIsNearTheCameraIsSent) {
    shareOn(red, 5000);
    run(1);
    EXPECT_EQ(blue.world->count(), 0);
    blue.world->camera.x = 4000;
    run(1);
    EXPECT_EQ(blue.world->count(), 1);
}

TEST_F(Relayed, WhatAnAddedCameraShowsIsSentUnlessItIsAHud) {
    shareOn(red, 5000);
    Camera& added = blue.world->addCamera();
    added.x = 4000;
    run(1);
    EXPECT_EQ(blue.world->count(), 0);
    added.viewport = Rect{0, 0, 200, 200};
    run(1);
    EXPECT_EQ(blue.world->count(), 1);
}

TEST_F(Relayed, MoreThanAClientMayShareWaitAndAreReported) {
    for (int i = 0; i < 300; ++i) shareOn(red);
    run(1);
    EXPECT_EQ(blue.world->count(), 256);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("256 components")));
}

TEST_F(Relayed, AValueIsReadBackAtOnceAndEverybodyEndsWithTheSame) {
    for (int i = 0; i < 200; ++i) {
        Machine& setter = random.chance(0.5) ? red : blue;
        setter.client->set("flag", std::to_string(i));
        run(random.range(0, 0.1));
        EXPECT_EQ(setter.client->value("flag"), std::to_string(i));
    }
    run(1);
    EXPECT_EQ(red.client->value("flag"), relay->value("flag"));
    EXPECT_EQ(blue.client->value("flag"), relay->value("flag"));
    EXPECT_EQ(enter("Late", {}, "relay").client->value("flag"), relay->value("flag"));
    red.client->set("flag", "");
    run(1);
    EXPECT_EQ(blue.events.back(), "flag=");
}

TEST_F(Relayed, AValuePastTheRoomsLimitIsTakenBackAndReported) {
    for (int i = 0; i <= 1024; ++i) red.client->set(std::to_string(i), "x");
    run(1);
    EXPECT_EQ(blue.client->value("1023"), "x");
    EXPECT_EQ(red.client->value("1024"), "");
    EXPECT_THAT(
        reports.all,
        ElementsAre("the value \"1024\" was not set: a room holds 1,024 values, of 1 MB in all, from one address"));
}

TEST_F(Relayed, AMessageGoesToAllTheOthersOrToOneAndTellsWhoSentIt) {
    Machine& green = enter("Green", {}, "relay");
    std::vector<PlayerId> senders;
    blue.client->onMessage = [&](const Message& message) { senders.push_back(message.from); };
    red.events = green.events = {};
    red.client->send({.type = "all", .from = 3});
    red.client->send({.type = "whisper", .to = 2});
    red.client->send({.type = "lost", .to = 9});
    run(1);
    EXPECT_THAT(senders, ElementsAre(1, 1));
    EXPECT_THAT(green.events, ElementsAre("all "));
    EXPECT_THAT(red.events, ElementsAre());
}

TEST_F(Relayed, AnHonestBurstIsPacedAndNoneOfItIsLost) {
    blue.events.clear();
    for (int i = 0; i < 200; ++i) red.client->send({"part", std::string(8000, 'x')});
    run(55);
    EXPECT_EQ(blue.events.size(), 200);
    EXPECT_EQ(red.pipes.size(), 1);
}

TEST_F(Relayed, ALeavingPlayersLastMessagesArrive) {
    red.client->send({"bye"});
    red.client.reset();
    run(1);
    EXPECT_THAT(blue.events, ElementsAre("join Red", "bye ", "leave Red"));
}

TEST_F(Relayed, MessagesLostByLeavingAreReported) {
    for (int i = 0; i < 60; ++i) red.client->send({"part", std::string(8000, 'x')});
    red.client->leave();
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("some messages were not sent")));
}

TEST_F(Relayed, TheHostIsTheFirstWhoIsConnected) {
    EXPECT_TRUE(red.client->isHost() && !blue.client->isHost());
    red.offline = true;
    red.pipe().cut();
    run(1);
    EXPECT_TRUE(!red.client->isHost() && blue.client->isHost());
}

TEST_F(Relayed, TheLagOptionAddsItsRoundTrip) {
    Machine& slow = add({.lag = 150});
    run(5);
    EXPECT_NEAR(slow.client->ping(), 165, 25);
}

} // namespace
} // namespace limner::net
