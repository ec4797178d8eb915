#include "save_store.hpp"
#include "support/common.hpp"
#include "support/desktop.hpp"
#include "support/full_disk.hpp"

#include <rapidcheck.h>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

namespace limner {
namespace {

struct Saves : testing::Test {
    Saves() { setenv("XDG_DATA_HOME", scratch.path("").c_str(), 1); }

    static DisplayOptions named(const std::string& id = "game") {
        return {.width = 8, .height = 8, .id = id, .headless = true};
    }
    void put(const std::string& bytes, const std::string& id = "game") const {
        std::filesystem::create_directories(scratch.path("limner/" + id));
        scratch.write("limner/" + id + "/save", bytes);
    }
    /// Runs it as a process of its own, and gives its id.
    static int spawn(const std::function<void()>& program) {
        const int id = fork();
        if (id != 0) return id;
        program();
        std::_Exit(0);
    }

    Scratch scratch;
    std::string file = scratch.path("limner/game/save");
    Reports reports;
};

TEST_F(Saves, EachKindOfValueComesBackInTheNextRun) {
    const std::string bytes("é\0\r\n\xff \"", 8);
    {
        Display display(named());
        display.save.set("best", 1200);
        display.save.set("time", 0.1 + 0.2);
        display.save.set("muted", true);
        display.save.set("name", "Zoë");
        display.save.set(bytes, bytes);
        display.save.set("", "");
        display.save.set("gone", 1);
        display.save.remove("gone");
    }
    Display display(named());
    EXPECT_EQ(display.save.number("best"), 1200);
    EXPECT_EQ(display.save.number("time"), 0.1 + 0.2);
    EXPECT_TRUE(display.save.flag("muted"));
    EXPECT_EQ(display.save.text("name"), "Zoë");
    EXPECT_EQ(display.save.text(bytes), bytes);
    EXPECT_EQ(display.save.number("gone", 7), 7);
    EXPECT_THAT(display.save.keys(), ElementsAre("", "best", "muted", "name", "time", bytes));
    EXPECT_THAT(reports.all, ElementsAre());

    display.save.clear();
    EXPECT_TRUE(display.save.flush());
    EXPECT_THAT(Display(named()).save.keys(), ElementsAre());
}

TEST_F(Saves, VersionOneStillOpens) {
    put(contentsOf(FIXTURES "/saves/version-1.save"));
    Display display(named());
    EXPECT_EQ(display.save.number("best"), 1200);
    EXPECT_EQ(display.save.text("name"), "Zoë");
    EXPECT_TRUE(display.save.flag("muted"));
}

TEST_F(Saves, AFrameWritesWhatItChangedAndAGameThatSavesNothingMakesNoFile) {
    Display display(named());
    display.frame(1.0 / 60, [&](double) { display.save.number("best"); });
    EXPECT_FALSE(std::filesystem::exists(scratch.path("limner")));
    display.frame(1.0 / 60, [&](double) { display.save.set("best", 5); });
    EXPECT_TRUE(eventually([&] { return Display(named()).save.number("best") == 5; }));
}

TEST_F(Saves, ExitKeepsWhatWasJustSet) {
    waitpid(spawn([] {
                Display display(named());
                display.save.set("best", 5);
                std::exit(0);
            }),
            nullptr, 0);
    EXPECT_EQ(Display(named()).save.number("best"), 5);
}

TEST_F(Saves, ADisplayMayLastUntilTheProgramsStaticsEnd) {
    int status = -1;
    waitpid(spawn([] {
                static std::optional<Display> display;
                display.emplace(named()).save.set("best", 5);
                std::exit(0);
            }),
            &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_EQ(Display(named()).save.number("best"), 5);
}

TEST_F(Saves, EachGameHasItsOwnSaveInsideTheDataFolderWhateverItsId) {
    const std::vector<std::string> ids{
        "a/b", "a%2Fb", "..", "../../out", "été", std::string(300, 'x') + "1", std::string(300, 'x') + "2"};
    for (const std::string& id : ids) Display(named(id)).save.set("id", id);
    for (const std::string& id : ids) EXPECT_EQ(Display(named(id)).save.text("id"), id);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path("limner")), {}), std::ssize(ids));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Saves, ASaveWithNoIdSurvivesANewTitleAndMigratesToAProjectsId) {
    Display({.title = "Pong 1"}).save.set("best", 7);
    EXPECT_EQ(Display({.title = "Pong 2"}).save.number("best"), 7);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("limner/Pong 1")));
    EXPECT_EQ(SaveStore(SaveId::byDefault("abc", "Pong 3")).values().size(), 1);
}

TEST_F(Saves, ASaveUnderATitleIsCopiedOnceAndClearingLeavesTheOriginalAlone) {
    const std::string old = contentsOf(FIXTURES "/saves/version-1-by-title.save");
    put(old, "Old Café");
    const SaveValues expected{
        {"best", "1200"}, {"name", "Zoë"}, {"muted", "true"}, {{"a/\xff\0", 4}, {"\0\x80\xff", 3}}};
    EXPECT_EQ(SaveStore(SaveId::byDefault("snake", "Old Café")).values(), expected);
    EXPECT_EQ(SaveStore(SaveId::byDefault("snake", "A new title")).values(), expected);
    {
        SaveStore store(SaveId::byDefault("tetris", "Old Café"));
        SaveData(store).clear();
    }
    EXPECT_EQ(SaveStore(SaveId::byDefault("tetris", "Old Café")).values(), SaveValues());
    EXPECT_EQ(Display({.title = "Old Café"}).save.number("best"), 1200);
    EXPECT_FALSE(Display({.title = "Old Café", .id = "its own"}).save.has("best"));
    EXPECT_EQ(contentsOf(scratch.path("limner/Old Café/save")), old);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Saves, ASaveUnderTheProgramsNameIsFoundByAGameWithNoTitle) {
    put(contentsOf(FIXTURES "/saves/version-1.save"), "tool_tests");
    EXPECT_FALSE(Display({.title = "Another"}).save.has("best"));
    EXPECT_EQ(Display().save.number("best"), 1200);
}

TEST_F(Saves, TwoWindowsSeeEachOthersWrites) {
    Display first(named());
    Display second(named());
    const auto play = [](Display& display, double score, int level) {
        display.frame(1.0 / 60, [&](double) {
            if (score > display.save.number("best")) display.save.set("best", score);
            display.save.set("level", level);
        });
        EXPECT_TRUE(display.save.flush());
    };
    play(first, 5, 1);
    play(second, 1000, 7);
    play(first, 10, 1);
    EXPECT_EQ(second.save.number("best"), 1000);
    EXPECT_EQ(second.save.number("level"), 1);

    second.save.remove("level");
    EXPECT_TRUE(second.save.flush());
    EXPECT_THAT(first.save.keys(), ElementsAre("best"));
}

TEST_F(Saves, AWindowThatWritesInEveryFrameStillSeesAnothersWriteInItsNext) {
    Display busy(named());
    Display other(named());
    for (int i = 1; i <= 50; ++i) {
        other.save.set("best", i);
        ASSERT_TRUE(other.save.flush());
        busy.frame(1.0 / 60, [&](double) {
            EXPECT_EQ(busy.save.number("best"), i);
            EXPECT_EQ(busy.save.number("time"), i - 1);
            busy.save.set("time", i);
        });
    }
}

TEST_F(Saves, ARecordingSeesNoOtherWindowAndSoReplaysAndWhatItSetsIsStored) {
    DisplayOptions options = named();
    options.record = scratch.path("run.replay");
    const auto tick = [](Display& display) {
        return display.frame(1.0 / 60, [&](double) {
            display.camera.x = display.save.number("level");
            display.save.set("level", 1);
        });
    };
    {
        Display recorded(options);
        tick(recorded);
        recorded.save.flush();
        Display(named()).save.set("level", 7);
        tick(recorded);
    }
    EXPECT_EQ(Display(named()).save.number("level"), 1);
    std::swap(options.record, options.replay);
    for (Display replayed(options); tick(replayed);) {
    }
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Saves, TwoCopiesOfAGameKeepEachOthersKeys) {
    Display first(named());
    Display second(named());
    for (int i = 0; i < 20; ++i) {
        first.frame(1.0 / 60, [&](double) { first.save.set("a" + std::to_string(i), i); });
        second.frame(1.0 / 60, [&](double) { second.save.set("b" + std::to_string(i), i); });
    }
    EXPECT_TRUE(first.save.flush() && second.save.flush());
    EXPECT_EQ(Display(named()).save.keys().size(), 40);
}

TEST_F(Saves, ASaveThatIsReplacedDuringAReadIsReadWhole) {
    const std::array versions{scratch.write("short", writeSave({{"a", "1"}})),
                              scratch.write("long", writeSave({{"a", "1000"}}))};
    put(contentsOf(versions[0]));
    const std::jthread otherCopy([&](const std::stop_token& stop) {
        for (std::size_t n = 0; !stop.stop_requested(); ++n) {
            std::filesystem::create_hard_link(versions[n % 2], file + ".new");
            std::filesystem::rename(file + ".new", file);
        }
    });
    for (int i = 0; i < 5000; ++i) SaveStore({"game"}).values();
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Saves, AKillAtAnyMomentLeavesTheOldSaveOrTheNew) {
    Random random(1);
    double latest = 0;
    for (int round = 0; round < 25; ++round) {
        const int id = spawn([] {
            Display display(named());
            for (double n = display.save.number("a") + 1;; ++n) {
                display.save.set("a", n);
                display.save.set("ballast", std::string(100'000, 'x') + std::to_string(n));
                display.save.set("z", n);
                display.save.flush();
            }
        });
        EXPECT_TRUE(eventually([&] { return Display(named()).save.number("a") > latest; }));
        std::this_thread::sleep_for(std::chrono::microseconds(random.integer(0, 3000)));
        kill(id, SIGKILL);
        waitpid(id, nullptr, 0);

        Display display(named());
        EXPECT_GT(display.save.number("a"), latest);
        latest = display.save.number("a");
        EXPECT_EQ(display.save.number("z"), latest);
    }
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Saves, EachDamagedSaveIsReportedAndKept) {
    const std::string sound = writeSave({{"best", "1200"}});
    std::string flipped = sound;
    flipped[sound.find("1200")] = '9';
    const std::vector<std::pair<std::string, std::string>> cases{
        {flipped, "checksum"}, {sound.substr(0, 15), "truncated"}, {"", "empty"}, {"best=3\n", "not a Limner save"}};
    for (int number = 1; const auto& [bytes, cause] : cases) {
        put(bytes);
        const Reports told;
        Display display(named());
        EXPECT_FALSE(display.save.has("best"));
        EXPECT_TRUE(display.save.flush());
        EXPECT_EQ(contentsOf(file), bytes);

        display.save.set("best", number);
        EXPECT_TRUE(display.save.flush());
        const std::string kept = file + ".damaged-" + std::to_string(number);
        EXPECT_THAT(told.all, ElementsAre(HasSubstr(cause), HasSubstr(kept)));
        EXPECT_EQ(contentsOf(kept), bytes);
        EXPECT_EQ(Display(named()).save.number("best"), number++);
    }
    EXPECT_EQ(contentsOf(file + ".damaged-1"), flipped);
}

TEST_F(Saves, ASaveDamagedOrRemovedDuringPlayIsRewrittenWithAllItsKeys) {
    put(writeSave({{"level", "7"}}));
    Display display(named());
    display.save.set("coins", 1);
    put("scribble");
    EXPECT_TRUE(display.save.flush());
    EXPECT_EQ(contentsOf(file + ".damaged-1"), "scribble");
    EXPECT_THAT(Display(named()).save.keys(), ElementsAre("coins", "level"));

    std::filesystem::remove_all(scratch.path("limner"));
    display.save.set("lives", 3);
    EXPECT_TRUE(display.save.flush());
    EXPECT_THAT(Display(named()).save.keys(), ElementsAre("coins", "level", "lives"));
}

TEST_F(Saves, ASymlinkedSaveIsWrittenThroughTheLinkEvenIfDamaged) {
    std::filesystem::create_directories(scratch.path("limner/game"));
    std::filesystem::create_symlink("../../synced", file);
    for (const std::string& before : {writeSave({{"best", "1"}}), std::string("scribble")}) {
        const std::string synced = scratch.write("synced", before);
        Display(named()).save.set("best", 5);
        EXPECT_TRUE(std::filesystem::is_symlink(file));
        EXPECT_EQ(contentsOf(synced), writeSave({{"best", "5"}}));
    }
    EXPECT_EQ(contentsOf(file + ".damaged-1"), "scribble");
}

TEST_F(Saves, ASaveThatWasUnreadableAtStartIsNeverOverwritten) {
    std::filesystem::create_directories(scratch.path("limner/game"));
    std::filesystem::create_symlink(scratch.path("on a drive that comes late"), file);
    Display display(named());
    EXPECT_FALSE(display.save.has("best"));

    scratch.write("on a drive that comes late", writeSave({{"best", "1200"}}));
    display.save.set("best", 5);
    EXPECT_FALSE(display.save.flush());
    EXPECT_EQ(Display(named()).save.number("best"), 1200);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("cannot load"), HasSubstr("cannot write")));
}

TEST_F(Saves, ASaveOfANewerFormatIsNeverOverwritten) {
    const std::string newer = "LIMNSAVE\x02 whatever comes next";
    put(newer);
    Display display(named());
    display.save.set("best", 1);
    EXPECT_FALSE(display.save.flush());
    EXPECT_EQ(display.save.number("best"), 1);
    EXPECT_EQ(contentsOf(file), newer);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("version 2, from a newer Limner"), HasSubstr("cannot write")));
}

TEST_F(Saves, AFullDiskLeavesTheOldSaveAndTheChangeGoesWithTheNext) {
    Display display(named());
    display.save.set("best", 1);
    ASSERT_TRUE(display.save.flush());

    display.save.set("diary", std::string(1000, 'x'));
    EXPECT_FALSE(withFilesOfAtMost(100, [&] { return display.save.flush(); }));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("File too large")));
    EXPECT_THAT(Display(named()).save.keys(), ElementsAre("best"));

    display.save.set("best", 2);
    EXPECT_TRUE(display.save.flush());
    EXPECT_THAT(Display(named()).save.keys(), ElementsAre("best", "diary"));
}

TEST_F(Saves, AnInvalidValueIsReportedByKeyAndTheOldValueStays) {
    Display display(named());
    display.save.set("best", 3);
    display.save.set("best", infinity);
    display.save.set("best", std::string(SaveData::maxBytes, 'x'));
    display.save.set("name", "Zoë");
    EXPECT_EQ(display.save.number("best"), 3);
    EXPECT_EQ(display.save.number("name", 9), 9);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("infinite"), HasSubstr("limit of 2 MB"), HasSubstr("a number")));
}

TEST(SaveFile, AnyValuesRoundTripAndEveryTruncationOrChangedByteIsDetected) {
    EXPECT_TRUE(rc::check([](const std::map<std::string, std::string>& given) {
        const SaveValues values(given.begin(), given.end());
        std::string file = writeSave(values);
        SaveValues read;
        RC_ASSERT(readSave(file, read).problem.empty() && read == values);

        const auto place = *rc::gen::inRange<std::size_t>(0, file.size());
        read.clear();
        RC_ASSERT(!readSave(file.substr(0, place), read).problem.empty());
        file[place] = static_cast<char>(file[place] ^ *rc::gen::inRange(1, 256));
        RC_ASSERT(!readSave(file, read).problem.empty() && read.empty());
    }));
}

} // namespace
} // namespace limner
