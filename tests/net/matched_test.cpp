// Clients and rooms with a matchmaker, whose answers each test writes.
#include "net/yard.hpp"
#include "packets.hpp"
#include "strings.hpp"

namespace limner::net {
namespace {

struct Matched : InYard, Service {
    struct Seat final : Ticket {
        explicit Seat(Matched& owner) : test(owner) { ++test.taken; }
        ~Seat() override { --test.taken; }
        void lockRoom(bool on) override { test.locked = on; }

        Matched& test;
    };

    Matched() {
        route = [this](const std::string& url, Handshake& handshake) -> Service* {
            dialled.push_back(url);
            if (!dead.empty() && url.starts_with(dead)) return nullptr;
            if (url.ends_with("/match")) return this;
            if (url.find("&seat=") == std::string::npos) return lobby.get();
            handshake.ticket = std::make_shared<Seat>(*this);
            handshake.ticket->game = "yard";
            handshake.ticket->mode = "duel";
            handshake.ticket->roomSize = 2;
            handshake.ticket->identity = holder;
            return lobby.get();
        };
    }
    void TearDown() override { restart(); }

    void opened(ClientConnection& /*line*/, const Handshake& /*handshake*/, double /*now*/) override {}
    void received(ClientConnection& line, std::string_view message, double /*now*/) override {
        MatchQuery query;
        ASSERT_TRUE(decode(message, query));
        asked.push_back(query.request);
        MatchAnswer given = directoryAway && !query.request.resume.empty() ? MatchAnswer{503, "cannot tell"} : answer;
        if (given.status == 200 && query.request.resume == given.room) given.url.resize(given.url.find('&'));
        std::string packet;
        query.listsRooms ? encode(RoomsAnswer{.rooms = {{"~a", query.request.game, "duel", 1, 2}}}, packet)
                         : encode(given, packet);
        line.send(packet);
    }
    void closed(ClientConnection& /*line*/, CloseCode /*code*/, double /*now*/) override {}
    void advance(double /*now*/) override {}
    bool busy() const override { return false; }

    Machine& seek(const Match& match = {}, const std::string& token = "", const std::string& server = "ws://a") {
        Machine& machine = add({.game = "yard", .server = server, .match = match, .token = token});
        run(1);
        return machine;
    }

    MatchAnswer answer{.room = "~a", .url = "ws://a/play?room=~a&seat=1", .servers = {"ws://b"}};
    std::string holder;
    std::string dead;
    std::vector<MatchRequest> asked;
    std::vector<std::string> dialled;
    int taken = 0;
    bool locked = false;
    bool directoryAway = false;
};

TEST_F(Matched, AReloadGoesStraightBackToItsRoomOrIfItsSeatHasLapsedIsMatchedAgain) {
    const ClientOptions options{.game = "yard", .server = "ws://a", .match = Match{.mode = "duel", .rating = 1300}};
    Machine& red = load(unload(seek({.mode = "duel", .rating = 1200})), options);
    run(1);
    EXPECT_TRUE(red.client->me()->id == 1 && red.client->room() == "~a" && taken == 1);
    EXPECT_THAT(dialled, ElementsAre("ws://a/match", "ws://a/play?room=~a&seat=1", "ws://a/play?room=~a"));

    const std::string stored = unload(red);
    run(31);
    answer = {.room = "~b", .url = "ws://a/play?room=~b&seat=2"};
    const Machine& late = load(stored, options);
    run(1);
    EXPECT_TRUE(late.client->status() == Status::Connected && late.client->room() == "~b");
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Matched, AReloadKeepsAPrivateRoomAlsoByItsCodeAndOpensAnotherOnceThatHasClosed) {
    answer.code = "K7M4";
    const ClientOptions opening{.game = "yard", .server = "ws://a", .match = Match{.isPrivate = true}};
    Machine& host = load(unload(seek({.isPrivate = true})), opening);
    run(1);
    EXPECT_EQ(host.client->code(), "K7M4");
    const std::string stored = unload(host);
    Machine& byCode = load(stored, {.game = "yard", .server = "ws://a", .match = Match{.code = "k7m4"}});
    run(1);
    EXPECT_TRUE(byCode.client->me()->id == 1 && asked.size() == 1);

    byCode.client->leave();
    answer = {404, "no room has that code"};
    const Machine& late = load(stored, opening);
    ASSERT_TRUE(runUntil([&] { return asked.size() == 2; }));
    answer = {.room = "~b", .url = "ws://a/play?room=~b&seat=2", .code = "X9C2"};
    run(2);
    EXPECT_TRUE(asked[1].match.code == "K7M4" && asked.back().match.isPrivate);
    EXPECT_TRUE(late.client->status() == Status::Connected && late.client->code() == "X9C2");
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Matched, OneCallFindsARoomWhoseSeatIsTakenUntilThePlayerHasLeft) {
    Machine& red = seek({.mode = "duel", .roomSize = 2, .rating = 1200.5});
    ASSERT_EQ(red.client->status(), Status::Connected);
    EXPECT_TRUE(asked[0].game == "yard" && asked[0].match.roomSize == 2 && asked[0].match.rating == 1200.5);
    EXPECT_TRUE(red.client->room() == "~a" && yard->mode() == "duel" && yard->seats() == 2);

    red.pipe().cut();
    run(2);
    EXPECT_EQ(red.client->me()->id, 1);
    EXPECT_THAT(dialled, ElementsAre("ws://a/match", "ws://a/play?room=~a&seat=1", "ws://a/play?room=~a"));
    EXPECT_EQ(taken, 1);
    red.client->leave();
    run(0.1);
    EXPECT_EQ(taken, 0);
}

TEST_F(Matched, AnIdAloneOrAnothersSeatLetsNobodyIn) {
    holder = "red";
    seek({}, "red");
    const Machine& guesser = add({.game = "yard", .server = "ws://a/play?room=~a"});
    const Machine& thief = add({.game = "yard", .server = answer.url, .token = "blue"});
    run(1);
    EXPECT_EQ(guesser.client->problem(), "only the matchmaker gives seats in that room");
    EXPECT_EQ(thief.client->problem(), "that seat is another player's");
    EXPECT_EQ(taken, 1);
}

TEST_F(Matched, WhenItsServerDiesAPlayerIsMatchedAgainByAnother) {
    Machine& red = seek();
    dead = "ws://a";
    restart();
    open();
    run(5);
    EXPECT_EQ(red.client->status(), Status::Reconnecting);
    EXPECT_EQ(asked.back().resume, "~a");

    answer = {.room = "~b", .url = "ws://b/play?room=~b&seat=2"};
    EXPECT_TRUE(runUntil([&] { return red.client->status() == Status::Connected; }, 20));
    EXPECT_EQ(red.client->room(), "~b");
}

TEST_F(Matched, WhenTheDirectoryHasDiedWithItsServerAPlayerIsMatchedOnceItsSeatHasLapsed) {
    Machine& red = seek();
    dead = "ws://a";
    directoryAway = true;
    answer = {.room = "~b", .url = "ws://b/play?room=~b&seat=2"};
    restart();
    open();
    run(30);
    EXPECT_EQ(red.client->room(), "~a");
    run(40);
    EXPECT_TRUE(red.client->status() == Status::Connected && red.client->room() == "~b");
}

TEST_F(Matched, APlayerWhoseOwnLinkWasDownKeepsItsSeatThoughItsTokenHasExpired) {
    Machine& red = seek({}, "red");
    inRoom(red).score = 30;
    identify = [](std::string_view) -> Identity { throw Error("the token has expired"); };
    answer = {401, "the token has expired"};
    dead = "ws://a";
    red.pipe().cut();
    run(10);
    dead = "";
    run(15);
    ASSERT_EQ(red.client->status(), Status::Connected);
    EXPECT_EQ(red.client->me()->score, 30);
    EXPECT_GT(asked.size(), 1);
    EXPECT_EQ(seek({}, "red").client->problem(), "the token has expired");
}

TEST_F(Matched, APlayerWhoseSeatHasLapsedAsksForAnotherByTheRoomCode) {
    answer.code = "K7M2QX";
    Machine& red = seek({.isPrivate = true});
    EXPECT_EQ(red.client->code(), "K7M2QX");
    restart();
    open();
    run(3);
    EXPECT_EQ(red.client->status(), Status::Connected);
    EXPECT_TRUE(asked.back().match.code == "K7M2QX" && !asked.back().match.isPrivate && asked.back().resume.empty());
}

TEST_F(Matched, ABusyMatchmakerIsAskedAgainAndASecureClientIsNeverSentToAPlainAddress) {
    const MatchAnswer good = std::exchange(answer, {503, "the server is full"});
    Machine& red = seek();
    EXPECT_EQ(red.client->problem(), "the server is full");
    answer = good;
    run(5);
    EXPECT_EQ(red.client->status(), Status::Connected);
    EXPECT_THAT(seek({}, "", "wss://a").client->problem(), HasSubstr("without TLS"));
    EXPECT_EQ(dialled.back(), "wss://a/match");
}

TEST_F(Matched, ALockedRoomOrADrainingServerTurnsNewcomersAway) {
    Machine& red = seek();
    yard->lock();
    EXPECT_TRUE(locked);
    Machine& late = seek();
    EXPECT_EQ(late.client->problem(), "the room is locked");
    lobby->drain();
    const Machine& unbooked = add({.game = "yard"});
    red.pipe().cut();
    run(6);
    EXPECT_EQ(unbooked.client->problem(), "the server is stopping");
    EXPECT_EQ(red.client->status(), Status::Connected);
    red.client->leave();
    EXPECT_TRUE(runUntil([&] { return late.client->status() == Status::Connected; }));
    EXPECT_FALSE(locked);
}

TEST_F(Matched, AGuestKeepsItsIdentityByItsKeyAndAResumeTokenAloneIsNotEnough) {
    Machine& red = enter("Red");
    EXPECT_EQ(inRoom(red).identity, red.client->identity());
    const std::string token = yard->host().roster().find(1)->token;
    const Machine& again = add({.game = "yard", .room = "other", .token = red.client->guestKey()});
    run(0.5);
    EXPECT_EQ(again.client->identity(), red.client->identity());

    std::string hello;
    encode(Hello{.game = "yard", .credential = "blue", .token = token, .attempt = 9}, hello);
    const auto thief = dial();
    thief->up.push(hello, now);
    run(0.5);
    EXPECT_FALSE(thief->served);
    EXPECT_EQ(red.pipes.size(), 1);
}

TEST_F(Matched, ATokensNameStandsAndABadTokenIsFinal) {
    identify = [](std::string_view token) {
        return token == "good" ? Identity{"u1", "Ruby"} : throw Error("the token is malformed");
    };
    Machine& red = add({.game = "yard", .name = "Admin", .token = " good\n"});
    Machine& blue = add({.game = "yard", .token = "bad"});
    red.client->rename("Root");
    run(5);
    EXPECT_EQ(red.client->me()->name, "Ruby");
    EXPECT_TRUE(blue.client->problem() == "the token is malformed" && blue.pipes.size() == 1);
}

TEST_F(Matched, ANewTokenReplacesAnOldOneAndIsNeverSentInPlaceOfNone) {
    Machine& red = seek({}, "old");
    Machine& guest = seek();
    for (const Machine* each : {&red, &guest}) each->client->setToken("new");
    restart();
    open();
    run(3);
    EXPECT_EQ(red.client->identity(), "new");
    EXPECT_EQ(guest.client->identity(), guest.client->guestKey());
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("setToken() did nothing")));
}

TEST_F(Matched, AFinderListsTheRoomsOrSaysWhyNot) {
    Machine machine;
    RoomFinder finder({.game = "yard", .server = "a"}, networkFor(machine));
    ASSERT_TRUE(runUntil([&] { return finder.update(); }));
    ASSERT_EQ(finder.rooms().size(), 1);
    EXPECT_TRUE(finder.rooms()[0].game == "yard" && finder.rooms()[0].players == 1 && finder.problem().empty());
    dead = "ws://a";
    RoomFinder other({.server = "a"}, networkFor(machine));
    ASSERT_TRUE(runUntil([&] { return other.update(); }));
    EXPECT_EQ(other.problem(), "refused");
}

} // namespace
} // namespace limner::net
