#include "arena/game.hpp"
#include "arena/hud.hpp"
#include "arena/room.hpp"
#include "support/desktop.hpp"
#include "support/hosted.hpp"
#include "support/pictures.hpp"

#include <thread>

namespace arena {
namespace {

using testing::Contains;

struct HostedArena : Hosted {
    explicit HostedArena(int seats) : Hosted([seats](net::Server& server) { server.host<Room>("arena", 0, seats); }) {}
};

/// One player's game, with no window.
struct Seat {
    Seat(const std::string& server, const std::string& name)
        : game(display, {.game = "arena", .name = name, .server = server}) {}

    void tick() {
        display.step([this](double) { game.update(); });
    }
    /// A key goes down and up, and types its text.
    void press(Key key, std::string_view text = "") {
        display.post(event::KeyChange{key, true});
        for (const char byte : text) display.post(event::Typed{byte});
        display.post(event::KeyChange{key, false});
        tick();
    }
    void say(std::string_view line) {
        press(Key::T, "t");
        press(Key::X, line);
        press(Key::Enter);
    }
    std::vector<std::string> lines() const {
        std::vector<std::string> texts;
        for (const Chat::Line& line : game.chat().lines()) texts.push_back(line.label->text);
        return texts;
    }
    bool hasRead(const std::string& line) const { return testing::Value(lines(), Contains(line)); }
    Component& body() const { return *game.client().body(); }

    Offscreen display{Renderer::Cpu, Game::options()};
    Game game;
};

/// Ann is on the first pad, and Bob on the second, straight to her right.
struct ArenaGame : testing::Test {
    void SetUp() override {
        ASSERT_TRUE(until([&] { return ann.game.client().body(); }));
        bob = std::make_unique<Seat>(server->address(), "Bob");
        ASSERT_TRUE(until([&] { return bob->game.client().body() && !ann.game.client().seen().empty(); }));
    }

    /// Plays at about the room's own pace.
    bool until(const std::function<bool()>& done) {
        return eventually([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(12));
            ann.tick();
            if (bob) bob->tick();
            return done();
        });
    }

    Reports reports;
    std::unique_ptr<HostedArena> server = std::make_unique<HostedArena>(2);
    Seat ann{server->address(), "Ann"};
    std::unique_ptr<Seat> bob;
};

TEST_F(ArenaGame, TypingNeitherMovesNorFiresAndLeavesOutTheT) {
    ann.press(Key::T, "t");
    for (const char letter : std::string("WASD M")) ann.press(static_cast<Key>(letter), std::string(1, letter));
    EXPECT_EQ(*ann.game.chat().draft(), "WASD M");
    ann.press(Key::Enter);

    ASSERT_TRUE(until([&] { return bob->hasRead("Ann: WASD M") && ann.hasRead("Ann: WASD M"); }));
    EXPECT_EQ(ann.body().center(), pads[0]);
    EXPECT_EQ(shotCount(ann.body()), 0);

    ann.press(Key::D, "d");
    EXPECT_EQ(ann.body().center().x, pads[0].x + runSpeed);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(ArenaGame, BackspaceTakesAWholeCharacterAndEscapeSendsNothing) {
    ann.press(Key::T, "t");
    ann.press(Key::X, "é火🙂");
    for (const char* left : {"é火", "é", "", ""}) {
        ann.press(Key::Backspace);
        EXPECT_EQ(*ann.game.chat().draft(), left);
    }
    ann.press(Key::X, "never mind");
    ann.press(Key::Escape);
    EXPECT_EQ(ann.game.chat().draft(), nullptr);

    ann.say("sent");
    ASSERT_TRUE(until([&] { return bob->hasRead("Ann: sent"); }));
    EXPECT_THAT(bob->lines(), ElementsAre("You are in the arena as Bob", "Ann: sent"));
}

TEST_F(ArenaGame, TheChatTellsWhoJoinsIsRenamedAndLeavesAndKeepsABadCommandPrivate) {
    bob->say("/nmae Zoë");
    bob->say("/name Zoë");
    EXPECT_TRUE(bob->hasRead("The only command is /name NAME"));
    ASSERT_TRUE(until([&] { return ann.hasRead("Bob is now Zoë"); }));
    bob.reset();
    ASSERT_TRUE(until([&] { return ann.hasRead("Zoë left"); }));
    EXPECT_THAT(ann.lines(), ElementsAre("You are in the arena as Ann", "Bob joined", "Bob is now Zoë", "Zoë left"));
}

TEST_F(ArenaGame, AKnockOutShowsOnBothScoreboardsAndItsVictimComesBack) {
    bob->display.post(event::PadPlug{0, true});
    bob->display.post(event::PadMove{0, PadAxis::RightX, -1});
    bob->display.post(event::PadMove{0, PadAxis::RightTrigger, 1});
    ASSERT_TRUE(until([&] { return isDown(ann.body()) && bob->hasRead("Bob knocked out Ann"); }));
    bob->display.post(event::PadPlug{0, false});
    ASSERT_TRUE(until([&] { return !isDown(ann.body()); }));

    for (const Seat* seat : {&ann, bob.get()}) {
        const net::Player& leader = *ranking(seat->game.client()).front();
        EXPECT_EQ(leader.name, "Bob");
        EXPECT_GE(leader.score, fullHealth * hitScore);
    }
    EXPECT_THAT(pads, Contains(ann.body().center()));
}

TEST_F(ArenaGame, TheMenuMutesWhileTheMatchGoesOnAndTheFighterStandsStill) {
    for (const Key key : {Key::Escape, Key::S, Key::Space}) ann.press(key);
    EXPECT_TRUE(ann.game.effects().sounds.muted());
    bob->say("still there?");
    ASSERT_TRUE(until([&] { return ann.hasRead("Bob: still there?"); }));
    EXPECT_EQ(ann.body().center(), pads[0]);

    ann.press(Key::Escape);
    ann.press(Key::D);
    EXPECT_EQ(ann.body().center().x, pads[0].x + runSpeed);
}

TEST_F(ArenaGame, OnAPhoneATapOnTheFieldStartsAChat) {
    ann.display.post(event::Handheld{});
    ann.tick();
    for (const bool down : {true, false}) ann.display.post(event::TouchChange{1, {200, 160}, down});
    ann.press(Key::X, "hello");
    ann.press(Key::Enter);
    EXPECT_TRUE(until([&] { return bob->hasRead("Ann: hello"); }));
    EXPECT_EQ(shotCount(ann.body()), 0);
}

TEST_F(ArenaGame, TheLeftThumbMovesAndTheRightAimsAndFires) {
    ann.display.post(event::Handheld{});
    const auto touch = [&](int finger, Point at, bool down = true) {
        ann.display.post(event::TouchChange{finger, at, down});
        ann.tick();
    };
    touch(1, {125, 523});
    touch(1, {125, 623});
    EXPECT_LT(trig::length(ann.body().center() - pads[0] - Point{0, runSpeed}), 0.1);
    EXPECT_EQ(shotCount(ann.body()), 0);
    touch(1, {125, 623}, false);

    touch(2, {1027, 523});
    touch(2, {1127, 523});
    touch(2, {1127, 523}, false);
    ASSERT_TRUE(until([&] { return ann.game.client().me()->score == hitScore; }));
    EXPECT_NEAR(ann.body().angle, 0, 0.01);
}

TEST_F(ArenaGame, TheStatusGivesThePingAndSaysWhatIsWrong) {
    EXPECT_THAT(statusLine(ann.game.client()), testing::MatchesRegex("Connected · [0-9]+ ms"));
    Seat late(server->address(), "Cy");
    ASSERT_TRUE(until([&] { return late.tick(), statusLine(late.game.client()) == "Disconnected"; }));
    EXPECT_THAT(late.game.client().problem(), HasSubstr("full"));
    EXPECT_GT(countOf(late.display.next([&] { late.game.update(); }), "#ff5470"), 1000);

    server.reset();
    ASSERT_TRUE(until([&] { return statusLine(ann.game.client()) == "Reconnecting…"; }));
    EXPECT_GT(countOf(ann.display.next([&] { ann.game.update(); }), "#ffb43c"), 1000);
}

TEST(ArenaProgram, WithSecondsItPlaysThatLongOrElseFailsAndSaysWhy) {
    const Scratch scratch;
    const auto command = [&](const Hosted& server) {
        return std::vector<std::string>{ARENA,      "--headless",     "--seconds",    "1",
                                        "--server", server.address(), "--screenshot", scratch.path("shot.png")};
    };
    const HostedArena open(1);
    Process game(command(open));
    EXPECT_EQ(game.wait(), 0);
    EXPECT_EQ(game.output(), "");
    EXPECT_GT(contentsOf(scratch.path("shot.png")).size(), 50'000U);

    const HostedArena full(0);
    Process refused(command(full));
    EXPECT_EQ(refused.wait(), 1);
    EXPECT_THAT(refused.output(), HasSubstr("full"));
}

TEST(ArenaChat, OldLinesGo) {
    World world;
    Chat chat(world, {});
    for (int i = 0; i < 10; ++i) chat.add(std::to_string(i));
    EXPECT_EQ(chat.lines().front().label->text, "4");
    for (int i = 0; i < 720; ++i) chat.update();
    EXPECT_TRUE(chat.lines().back().label->hidden);
}

} // namespace
} // namespace arena
