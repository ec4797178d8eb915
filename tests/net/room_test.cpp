#include "net/yard.hpp"

namespace limner::net {
namespace {

using Rooms = InYard;

TEST_F(Rooms, PlayersSeeEachOtherComeChatRenameScoreAndGo) {
    Machine& red = enter("Red");
    Machine& blue = enter("");
    EXPECT_THAT(blue.events, ElementsAre("join Red"));
    ASSERT_TRUE(bodyOf(red, blue));
    EXPECT_EQ(bodyOf(red, blue)->box(), (Rect{100, 100, 32, 32}));
    EXPECT_EQ(bodyOf(red, blue)->color, Color("gold"));

    blue.client->rename("  Blue\n");
    blue.client->chat("hello <b>\n" + std::string(300, 'x'));
    inRoom(blue).score = -20;
    run(0.2);
    EXPECT_EQ(red.client->player(2)->score, -20);
    blue.client.reset();
    run(0.3);
    EXPECT_THAT(red.events, ElementsAre("join Player 2", "Blue: hello <b> " + std::string(246, 'x'), "leave Blue"));
    EXPECT_EQ(red.world->count(), 1);
    EXPECT_EQ(blue.world->count(), 0);
    EXPECT_THAT(yard->gone, ElementsAre(2));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Rooms, EachNameIsAWorldOfItsOwnWhichEndsWithItsLastPlayer) {
    Machine& red = add({.game = "yard", .room = "a"});
    Machine& blue = add({.game = "yard", .room = "b"});
    run(0.5);
    EXPECT_EQ(red.client->players().size(), 1);
    EXPECT_EQ(blue.client->players().size(), 1);
    red.client->leave();
    blue.client->leave();
    run(0.1);
    EXPECT_EQ(red.client->status(), Status::Closed);
    EXPECT_FALSE(lobby->busy());
}

TEST_F(Rooms, FiftyAtOnceForFourSeatsGiveExactlyFour) {
    open({.seats = 4});
    std::vector<Machine*> all(50);
    for (Machine*& each : all) each = &add({.game = "yard"}, laggy);
    run(2);
    EXPECT_EQ(yard->players().size(), 4);
    EXPECT_EQ(std::count_if(all.begin(), all.end(), [](Machine* m) { return m->client->status() == Status::Closed; }),
              46);
    EXPECT_THAT(reports.all, ElementsAre("cannot play: the room is full: it has 4 seats"));
}

TEST_F(Rooms, ARefusalNamesItsCauseAndIsNotTriedAgain) {
    Machine& lost = add({.game = "yrad"});
    Machine& fast = add({.game = "yard"}, {}, 120);
    Machine& wordy = add({.game = "yard", .room = std::string(65, 'r')});
    Machine& rude = enter("Rude");
    yard->kick(inRoom(rude), "no swearing");
    run(10);
    EXPECT_EQ(lost.client->problem(), "this server has no game \"yrad\"");
    EXPECT_EQ(fast.client->problem(), "the room ticks 60 times a second, and this game 120");
    EXPECT_THAT(wordy.client->problem(), HasSubstr("is over 64 bytes"));
    EXPECT_EQ(rude.client->problem(), "no swearing");
    for (const Machine* each : {&lost, &fast, &wordy, &rude}) {
        EXPECT_EQ(each->client->status(), Status::Closed);
        EXPECT_LE(each->dialledAt.size(), 1);
    }
}

TEST_F(Rooms, APlayerKickedWhileJoiningIsToldWhy) {
    enter("Red");
    yard->onJoin = [this](Player& player) { yard->kick(player, "the match has begun"); };
    Machine& late = add({.game = "yard"});
    run(0.5);
    EXPECT_EQ(late.client->problem(), "the match has begun");
    EXPECT_EQ(yard->players().size(), 1);
}

TEST_F(Rooms, AServerMayBeNamedAsPeopleWriteIt) {
    for (const auto& [written, dialled] :
         std::vector<std::pair<std::string, std::string>>{{"", "ws://rig/play"},
                                                          {" rig:8080 ", "ws://rig:8080/play"},
                                                          {"http://rig:81/", "ws://rig:81/play"},
                                                          {"https://rig/games", "wss://rig/games/play"},
                                                          {"ws://rig/play", "ws://rig/play"},
                                                          {"ws://play", "ws://play/play"}}) {
        const Machine& machine = add({.server = written});
        run(0.02);
        EXPECT_EQ(machine.url, dialled);
    }
}

TEST_F(Rooms, WithNoServerNothingIsDialledAndNothingReported) {
    Machine machine;
    machine.home = "";
    World world;
    Client client(world, {}, networkFor(machine));
    client.update();
    EXPECT_EQ(client.status(), Status::Closed);
    EXPECT_EQ(client.problem(), "this copy of the game has no server");
    RoomFinder finder({}, networkFor(machine));
    EXPECT_TRUE(finder.update());
    EXPECT_EQ(finder.problem(), client.problem());
    EXPECT_THAT(machine.dialledAt, ElementsAre());
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Rooms, AnExceptionEndsItsOwnRoomAlone) {
    Machine& other = add({.game = "yard", .room = "calm"});
    run(0.5);
    Machine& red = enter("Red");
    red.client->send({"throw"});
    ASSERT_TRUE(runUntil([&] { return red.client->status() == Status::Reconnecting; }));
    EXPECT_EQ(red.client->problem(), "the room has failed");
    run(20); // in which the message must not be sent to the next room too
    EXPECT_THAT(log, ElementsAre("the room \"\" of \"yard\" has ended with an exception: out of cheese"));
    EXPECT_EQ(other.dialledAt.size(), 1);
    EXPECT_EQ(other.client->status(), Status::Connected);
}

TEST_F(Rooms, ASharedComponentsFieldsArriveAndOnlyChangesAreWritten) {
    Machine& red = enter("Red");
    Ref<> shown;
    red.client->onAppear = [&](Component& c) {
        shown = c;
        c.blend = Blend::Add;
    };
    Component& gem = yard->spawn(10.5, 20, "rgb(1 2 3 / 50%)", -30.125, 40, Type::Circle);
    gem.angle = 7 * trig::pi / 2;
    gem.alpha = 0.5;
    gem.layer = -3;
    gem.flipX = true;
    Shared& what = yard->share(gem, 7);
    what.values[7] = -2'000'000'000;
    what.text = "émeraude";
    run(0.3);
    ASSERT_TRUE(shown);
    EXPECT_EQ((Rect{shown->x, shown->y, shown->width, shown->height}), (Rect{-30.125, 40, 10.5, 20}));
    EXPECT_NEAR(shown->angle, -trig::pi / 2, 1e-9);
    EXPECT_TRUE(shown->color == gem.color && shown->type == Type::Circle && shown->alpha == 0.5 && shown->layer == -3 &&
                shown->flipX);
    const Shared& got = shared(*shown);
    EXPECT_TRUE(got.kind == 7 && got.values == what.values && got.text == what.text && got.id == what.id);

    gem.hide();
    run(0.3);
    EXPECT_TRUE(shown->hidden);
    EXPECT_EQ(shown->blend, Blend::Add);
    for (const Blend blend : {Blend::Erase, Blend::Multiply, Blend::Add, Blend::Screen, Blend::Normal}) {
        gem.blend = blend;
        run(0.3);
        EXPECT_EQ(shown->blend, blend);
    }
    EXPECT_TRUE(red.client->seen().empty());
    int vanished = 0;
    red.client->onVanish = [&](Component& c) { vanished += shared(c).kind; };
    gem.destroy();
    run(0.3);
    EXPECT_FALSE(shown);
    EXPECT_EQ(vanished, 7);
}

TEST_F(Rooms, AGameMayMakeItsOwnComponentsAndDestroyThemEarly) {
    struct Gem : Component {};
    Machine& red = enter("Red");
    Group<Gem> gems(*red.world);
    red.client->make = [&](const Shared& what) -> Component& {
        EXPECT_EQ(what.kind, 3);
        return gems.spawn();
    };
    yard->share(yard->spawn(8, 8, "red", 5, 6), 3);
    run(0.3);
    ASSERT_EQ(gems.count(), 1);
    EXPECT_EQ(at(*gems.begin()), (Point{5, 6}));
    gems.clear();
    run(0.3);
    EXPECT_EQ(gems.count(), 0);
}

TEST_F(Rooms, APlayerIsSentOnlyWhatItIsNear) {
    open({.sight = {300, 200}});
    Machine& red = enter("Red");
    run(5);
    const std::uint64_t before = red.client->traffic().bytesIn;
    run(1);
    const std::uint64_t quiet = red.client->traffic().bytesIn - before;
    for (int i = 0; i < 500; ++i) {
        Component& far = yard->spawn(8, 8, "red", 1000 + i, 100);
        far.onMove([this](Component& c) { c.y = 100 + yard->random.range(0, 9); });
        yard->share(far);
    }
    run(1);
    EXPECT_EQ(red.world->count(), 1);
    EXPECT_LE(red.client->traffic().bytesIn - before, 2 * quiet + 10);

    yard->share(yard->spawn(8, 8, "blue", -1e6, 1e6)).everywhere = true;
    run(0.3);
    EXPECT_EQ(red.world->count(), 2);
    move::teleport(*inRoom(red).body, 1250, 100);
    run(0.3);
    EXPECT_EQ(red.world->count(), 502);
    move::teleport(*inRoom(red).body, 1250, 900);
    run(0.3);
    EXPECT_EQ(red.world->count(), 2);
}

TEST_F(Rooms, ALargeRoomSpreadsEachSnapshotOverTicksAndNobodyMissesOne) {
    const std::array<Machine*, 3> all{&enter("Red"), &enter("Blue"), &enter("Green")};
    all[0]->controls.move.y = 1;
    run(0.5);
    for (int i = 0; i < 300; ++i) yard->addBot("Unit");
    run(1);
    all[0]->controls = {};
    run(1);
    for (const Machine* each : all) {
        EXPECT_EQ(at(*bodyOf(*all[0], *each)), at(*inRoom(*all[0]).body));
        EXPECT_EQ(each->pipes.size(), 1);
    }
}

TEST_F(Rooms, BotsArePlayersWhoTakeNoSeatAndKeepNoRoomOpen) {
    open({.seats = 2});
    Machine& red = enter("Red");
    Player& bot = yard->addBot("Unit 1");
    yard->onUpdate = [&] { yard->play(bot, {{0, 9}}); };
    Machine& blue = enter("Blue");
    EXPECT_TRUE(blue.client->player(bot.id)->bot);
    const double y = blue.client->player(bot.id)->body->y;
    run(1);
    EXPECT_NEAR(blue.client->player(bot.id)->body->y - y, 240, 8);
    red.client.reset();
    blue.client.reset();
    run(0.1);
    EXPECT_FALSE(lobby->busy());
}

TEST_F(Rooms, MessagesAndValuesGoBothWaysAndOneThatIsTooLargeIsReported) {
    Machine& red = enter("Red");
    red.client->send({.type = "buy", .text = std::string("\0\xff", 2), .numbers = {0.1, -7}, .from = 99});
    red.client->send({.type = "big", .text = std::string(8193, 'x')});
    red.client->send({.type = "odd", .numbers = {notANumber}});
    red.client->set("round", "9");
    yard->set("round", "1");
    yard->send(inRoom(red), {"welcome", "friend"});
    run(0.3);
    ASSERT_EQ(yard->heard.size(), 1);
    EXPECT_TRUE(yard->heard[0].from == 1 && yard->heard[0].text == std::string("\0\xff", 2));
    EXPECT_THAT(yard->heard[0].numbers, ElementsAre(0.1, -7));
    EXPECT_THAT(red.events, ElementsAre("welcome friend", "round=1"));
    EXPECT_EQ(enter("Blue").client->value("round"), "1");
    EXPECT_THAT(reports.all, ElementsAre("the message \"big\" was not sent: it is over 8192 bytes",
                                         "the message \"odd\" was not sent: one of its numbers is not finite",
                                         "set() does nothing here: this room does not trust its clients"));
}

TEST_F(Rooms, AHandlerMayEndItsClient) {
    Machine& red = enter("Red");
    enter("Blue");
    red.client->onMessage = [&](const Message&) { red.client.reset(); };
    yard->broadcast({"first"});
    yard->broadcast({"second"});
    run(0.5);
    EXPECT_EQ(red.world->count(), 0);
    EXPECT_THAT(yard->gone, ElementsAre(1));
}

TEST_F(Rooms, AMessageComesAfterTheScoresThatItSpeaksOfAndBeforeAKick) {
    Machine& red = enter("Red");
    std::vector<int> scores;
    red.client->onMessage = [&](const Message&) { scores.push_back(red.client->me()->score); };
    inRoom(red).score = 10;
    yard->broadcast({"over"});
    inRoom(red).score = 20;
    yard->send(inRoom(red), {"bonus"});
    yard->kick(inRoom(red), "goodbye");
    run(0.5);
    EXPECT_THAT(scores, ElementsAre(10, 20));
    EXPECT_EQ(red.client->problem(), "goodbye");
}

TEST_F(Rooms, APlayerKickedWhileDisconnectedCannotResume) {
    enter("Red");
    Machine& blue = enter("Blue");
    blue.pipe().cut();
    run(0.02);
    yard->kick(inRoom(blue), "out");
    run(5);
    EXPECT_EQ(blue.client->problem(), "out");
    EXPECT_EQ(yard->players().size(), 1);
}

TEST_F(Rooms, ABodyHasOnePlayerAtATimeAndIsAPlainComponentAfterwards) {
    Machine& red = enter("Red");
    Machine& blue = enter("Blue");
    Component paddle(8, 8, "red", 0, 0);
    yard->add(paddle);
    inRoom(red).body = paddle;
    run(0.5);
    inRoom(blue).body = paddle;
    red.controls.move.x = blue.controls.move.y = 1;
    run(1);
    EXPECT_FALSE(inRoom(red).body || red.client->body());
    EXPECT_NEAR(paddle.y, 240, 20);
    EXPECT_EQ(paddle.x, 0);

    blue.client->leave();
    run(0.2);
    yard->add(paddle);
    paddle.speedX = 1;
    run(1);
    EXPECT_NEAR(paddle.x, 60, 1);
    EXPECT_EQ(shared(paddle).owner, 0);
}

} // namespace
} // namespace limner::net
