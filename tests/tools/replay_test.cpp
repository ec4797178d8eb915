#include "replay_file.hpp"
#include "support/desktop.hpp"
#include "support/full_disk.hpp"
#include "support/pictures.hpp"
#include "world_state.hpp"

#include <rapidcheck.h>

#include <sys/stat.h>

#include <filesystem>

namespace limner {
namespace {

/// A game whose state depends on its seed, its save, its flags and every kind of input.
struct Doodle {
    explicit Doodle(Display& home) : display(home) {
        dot.y =
            display.save.number("start") + display.option("--drop", 0, 0, 99, "") + (display.flag("--up", "") ? 5 : 0);
        display.option("--level", "", "");
        display.add(dot);
    }

    void update() {
        const Gamepad& pad = display.gamepads[1];
        dot.speedX = (display.keys[Key::Right] ? 2 : 0) + display.random.range(-1, 1) + pad.leftStick.x;
        dot.angle += display.mouse.wheel + static_cast<double>(display.keys.typed.size() + display.touches.size());
        if (display.mouse.down) dot.y += display.mouse.x / 7;
        if (pad.pressed(PadButton::B)) dot.gravity += 1;
        if (display.keys.pressed(Key::S)) display.save.set("start", 50);
        if (display.keys.pressed(Key::Escape)) display.stop();
    }

    Display& display;
    Component dot{4, 4, "red"};
};

struct Replays : testing::Test {
    Replays() { setenv("XDG_DATA_HOME", scratch.path("").c_str(), 1); }

    static DisplayOptions options() { return {.width = 200, .height = 100, .title = "Doodle"}; }

    /// Gives the last state's hash.
    std::uint64_t record(const std::function<void(TestDisplay&)>& play) const {
        DisplayOptions recording = options();
        recording.seed = 0xfedcba9876543210;
        recording.record = file;
        TestDisplay display(recording);
        Doodle game(display);
        display.update = [&](double) { game.update(); };
        play(display);
        return display.stateHash();
    }

    struct Outcome {
        int status;
        std::uint64_t ticks, hash;
    };
    /// Runs the game as its main() would. `change` stands for a change to its code.
    static Outcome run(const std::vector<std::string>& flags, const std::function<void(Doodle&)>& change = {},
                       const DisplayOptions& given = options()) {
        std::vector<const char*> argv{"doodle", "--headless"};
        for (const std::string& flag : flags) argv.push_back(flag.c_str());
        Display display(given, static_cast<int>(argv.size()), argv.data());
        Doodle game(display);
        const int status = display.run([&](double) {
            game.update();
            if (change) change(game);
        });
        return {status, display.frameNo(), display.stateHash()};
    }

    Scratch scratch;
    std::string file = scratch.path("my game.replay");
    Reports reports;
};

TEST_F(Replays, EveryKindOfInputPlaysAgainExactly) {
    const std::uint64_t hash = record([](TestDisplay& display) {
        for (const InputEvent& input : std::initializer_list<InputEvent>{
                 event::KeyChange{Key::Right, true}, event::Typed{'\xc3'}, event::MouseMove{{10.1, -3}},
                 event::MouseChange{MouseButton::Right, true}, event::Wheel{-0.3},
                 event::TouchChange{-(std::int64_t{1} << 60), {0.7, 9}, true}, event::PadPlug{1, true},
                 event::PadChange{1, PadButton::B, true}, event::PadMove{1, PadAxis::LeftX, 0.61},
                 event::FocusLost{}}) {
            display.send(input);
            display.ticks(3);
        }
    });
    const Outcome again = run({"--replay", file});
    EXPECT_EQ(again.status, 0);
    EXPECT_EQ(again.ticks, 30);
    EXPECT_EQ(again.hash, hash);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Replays, RealKeysAndAResizedWindowReplayInAWindowThatIgnoresThePlayer) {
    const Desktop desktop;
    DisplayOptions windowed = options();
    windowed.record = file;
    std::uint64_t hash = 0;
    {
        Display display(windowed);
        Doodle game(display);
        Player player(display, "Doodle", [&](double) { game.update(); });
        player.xdotool({"windowsize", "--sync", "WINDOW", "630", "400"});
        player.xdotool({"keydown", "Right", "mousemove", "--window", "WINDOW", "301", "200", "click", "1"});
        ASSERT_TRUE(player.until([&] { return game.dot.y > 0 && game.dot.x > 100; }));
        player.xdotool({"keyup", "Right"});
        hash = display.stateHash();
    }
    windowed.replay = std::exchange(windowed.record, "");
    Display display(windowed);
    Doodle game(display);
    const Player player(display, "Doodle", [&](double) { game.update(); });
    player.xdotoolBetweenTicks({"key", "Escape"});
    while (display.frame(1.0 / 60, [&](double) { game.update(); })) {
    }
    EXPECT_EQ(display.stateHash(), hash);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Replays, TheFirstTickThatDiffersIsNamedAndItsPictureCanBeSaved) {
    ASSERT_EQ(run({"--record", file, "--frames", "500"}).status, 0);
    const std::string picture = scratch.path("there.png");
    const Outcome changed = run({"--replay", file, "--screenshot", picture}, [](Doodle& game) {
        if (game.display.frameNo() == 336) game.dot.y += 1e-9;
    });
    EXPECT_EQ(changed.status, 1);
    EXPECT_EQ(changed.ticks, 337);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("first differs in tick 337 of 500")));
    EXPECT_TRUE(std::filesystem::exists(picture));
}

TEST_F(Replays, StoppingEarlyIsADifferenceAndStoppingAsRecordedIsNot) {
    record([](TestDisplay& display) {
        display.ticks(9);
        display.tap(Key::Escape);
    });
    EXPECT_EQ(run({"--replay", file}).status, 0);
    EXPECT_EQ(run({"--replay", file}, [](Doodle& game) { game.display.stop(); }).status, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("tick 1 of 10")));
}

TEST_F(Replays, AReplayThatEndsEarlyFails) {
    ASSERT_EQ(run({"--record", file, "--frames", "10"}).status, 0);
    EXPECT_EQ(run({"--replay", file, "--frames", "5"}).status, 0);
    EXPECT_EQ(run({"--replay", file}, [](Doodle&) { std::raise(SIGTERM); }).status, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("replayed 1 of 10")));
}

TEST_F(Replays, ExitIsADifferenceUnlessItWasRecorded) {
    const auto exitIn = [](std::uint64_t tick) {
        return [tick](Doodle& game) {
            if (game.display.frameNo() + 1 == tick) std::exit(0);
        };
    };
    EXPECT_EXIT(run({"--record", file}, exitIn(3)), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(run({"--replay", file}, exitIn(3)), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(run({"--replay", file}, exitIn(2)), testing::ExitedWithCode(1), "");
}

TEST_F(Replays, AFullDiskLeavesTheRecordingSoFar) {
    for (rlim_t room = 100; room < 106; ++room) {
        EXPECT_EQ(withFilesOfAtMost(room, [&] { return run({"--record", file, "--frames", "50"}).status; }), 1);
        const Outcome again = run({"--replay", file});
        EXPECT_EQ(again.status, 0);
        EXPECT_GT(again.ticks, 10);
    }
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("File too large")));
}

TEST_F(Replays, NeitherAnEmptyNameNorAPipeIsTakenForAFile) {
    EXPECT_EQ(run({"--replay", "", "--frames", "5"}).status, 2);
    EXPECT_EQ(run({"--record", "", "--frames", "5"}).status, 2);
    ASSERT_EQ(mkfifo(file.c_str(), 0600), 0);
    EXPECT_EQ(run({"--record", file, "--frames", "5"}).status, 1);
    EXPECT_THAT(reports.all,
                ElementsAre(HasSubstr("--replay needs"), HasSubstr("--record needs"), HasSubstr("is not a replay")));
}

TEST_F(Replays, ItStartsFromTheRecordedSaveAndLeavesThePlayersAlone) {
    Display(options()).save.set("start", 12);
    ASSERT_EQ(run({"--record", file, "--frames", "5"}).status, 0);
    Display(options()).save.set("start", 30);
    EXPECT_EQ(run({"--replay", file}, [](Doodle& game) { game.display.save.set("start", 99); }).status, 0);
    EXPECT_EQ(Display(options()).save.number("start"), 30);
}

TEST_F(Replays, TheGamesNumberFlagsComeBackAndItsTextIsNeverKept) {
    ASSERT_EQ(run({"--record", file, "--frames", "5", "--drop", "7", "--up", "--level", "secret"}).status, 0);
    EXPECT_THAT(contentsOf(file), testing::Not(HasSubstr("secret")));
    EXPECT_EQ(run({"--replay", file, "--level", "secret"}).status, 0);
    EXPECT_THAT(reports.all, ElementsAre());
    EXPECT_EQ(run({"--replay", file, "--drop", "8"}).status, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("another --level"), HasSubstr("tick 1 of")));
}

TEST_F(Replays, ARecordingSurvivesACrashAndReplaysUpToIt) {
    std::string atTheCrash;
    record([&](TestDisplay& display) {
        display.ticks(20);
        display.update = [&](double) { atTheCrash = contentsOf(file); };
        display.tap(Key::X);
    });
    bool reached = false;
    const Outcome again = run({"--replay", scratch.write("crash.replay", atTheCrash)},
                              [&](Doodle& game) { reached = game.display.keys.pressed(Key::X); });
    EXPECT_EQ(again.ticks, 21);
    EXPECT_TRUE(reached);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Replays, AFileThatCannotBePlayedSaysWhyAndRunsNoTick) {
    run({"--record", file, "--frames", "50"});
    const std::string whole = contentsOf(file);
    const auto refusal = [&](const std::string& path, const DisplayOptions& given = options()) {
        const Reports told;
        const Outcome outcome = run({"--replay", path}, {}, given);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.ticks, 0);
        return told.all.size() == 1 ? told.all[0] : testing::PrintToString(told.all.size());
    };
    for (std::size_t size = 1; size < whole.size(); size += size < 40 || size + 20 > whole.size() ? 1 : 17)
        EXPECT_THAT(refusal(scratch.write("cut", whole.substr(0, size))), HasSubstr("truncated")) << size;
    EXPECT_THAT(refusal(file, {.title = "Other"}), HasSubstr("another game, \"Doodle\"; this is \"Other\""));
    EXPECT_THAT(refusal(scratch.write("new", std::string(whole).replace(8, 1, "\x02"))), HasSubstr("newer Limner"));
    EXPECT_THAT(refusal(scratch.write("bad", std::string(whole).erase(60, 1))), HasSubstr("damaged"));
    EXPECT_THAT(refusal(scratch.write("text", "int main() {}")), HasSubstr("not a Limner replay"));
    EXPECT_THAT(refusal(scratch.write("empty", "")), HasSubstr("empty"));
    EXPECT_THAT(refusal(scratch.path("absent")), HasSubstr("No such file"));
}

TEST_F(Replays, RecordingReplacesOnlyAReplayAndAFailureLetsTheGameGoOn) {
    const std::string source = scratch.write("main.cpp", "int main() {}");
    const Outcome refused = run({"--record", source, "--frames", "5"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_EQ(refused.ticks, 5);
    EXPECT_EQ(contentsOf(source), "int main() {}");
    EXPECT_EQ(run({"--record", scratch.path("no/folder"), "--frames", "5"}).status, 1);

    run({"--record", file, "--frames", "50"});
    run({"--record", file, "--frames", "5"});
    EXPECT_EQ(run({"--record", file, "--frames", "0"}).status, 2);
    EXPECT_EQ(run({"--record", file, "--replay", file}).status, 2);
    EXPECT_EQ(run({"--replay", file}).ticks, 5);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("is not a replay"), HasSubstr("No such file"), HasSubstr("--frames"),
                                         HasSubstr("do not go together")));
}

TEST_F(Replays, AnOnlineGameSaysThatItCannotBeRecorded) {
    const auto goOnline = [](Doodle& game) { game.display.internals().network.emplace(); };
    EXPECT_EQ(run({"--record", file, "--frames", "5"}, goOnline).status, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("online")));
}

TEST(ReplayFile, AnyRecordsWithAValidChecksumAreRejectedOrPlayed) {
    const auto byte = rc::gen::oneOf(rc::gen::inRange(0, 11), rc::gen::inRange(64, 67), rc::gen::inRange(0, 256));
    EXPECT_TRUE(rc::check([&] {
        std::string file("LIMNPLAY\1\0\0\0\0", 13);
        for (const int each : *rc::gen::container<std::vector<int>>(byte)) file += static_cast<char>(each);
        Checksum checksum;
        checksum.add(file);
        ReplayReader reader(file + checksum.trailer());
        World world;
        for (ReplayReader::Tick tick; reader.next(tick); world.step())
            for (const InputEvent& input : tick.inputs) world.post(input);
        RC_ASSERT(static_cast<std::int64_t>(world.frameNo()) == reader.tickCount());
    }));
}

} // namespace
} // namespace limner
