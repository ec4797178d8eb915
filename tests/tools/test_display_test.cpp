#include "support/pictures.hpp"
#include "support/process.hpp"

#include <filesystem>

namespace limner {
namespace {

TEST(TestDisplay, EachInputIsSeenByTheTickThatItRuns) {
    TestDisplay display({.width = 100, .height = 100});
    std::string seen;
    display.update = [&](double) {
        seen += display.keys.pressed(Key::A) ? "a" : display.keys[Key::B] ? "b" : "";
        seen += display.keys.typed + (display.press() == Point{30, 40} ? "click" : "") + ",";
    };
    display.tap(Key::A);
    display.hold(Key::B);
    display.ticks(2);
    display.release(Key::B);
    display.type("é");
    display.click({30, 40});
    display.ticks();
    EXPECT_EQ(seen, "a,b,b,é,click,,");
}

TEST(TestDisplay, UntilStopsAtItsGoalItsLimitOrTheGamesEnd) {
    TestDisplay display;
    EXPECT_TRUE(display.until([&] { return display.frameNo() == 7; }, 7));
    EXPECT_FALSE(display.until([] { return false; }, 10));
    EXPECT_EQ(display.frameNo(), 17);
    display.after(50, [&] { display.stop(); });
    EXPECT_FALSE(display.until([] { return false; }));
    EXPECT_EQ(display.frameNo(), 20);
    EXPECT_FALSE(display.ticks());
}

TEST(TestDisplay, RunsAreAlikeAndNoSaveIsReadOrWritten) {
    const Scratch scratch;
    setenv("XDG_DATA_HOME", scratch.path("").c_str(), 1);
    Display().save.set("best", 1);
    EXPECT_EQ(TestDisplay().random.bits(), TestDisplay().random.bits());
    EXPECT_FALSE(TestDisplay().save.has("best"));
    TestDisplay().save.set("best", 2);
    EXPECT_EQ(Display().save.number("best"), 1);
}

TEST(TestDisplay, APictureIsComparedWithAFileAndADifferenceIsLeftBesideIt) {
    const Scratch scratch;
    const Reports reports;
    TestDisplay display({.width = 40, .height = 30});
    Component box(2, 3, "red", 5, 6);
    display.add(box);
    display.ticks();
    EXPECT_FALSE(display.looksLike(scratch.path("box.png")));
    std::filesystem::rename(scratch.path("box.new.png"), scratch.path("box.png"));
    EXPECT_TRUE(display.looksLike(scratch.path("box.png")));

    box.x += 10;
    display.ticks();
    EXPECT_EQ(display.picture().at(15, 6), Color("red"));
    EXPECT_FALSE(display.looksLike(scratch.path("box.png")));
    EXPECT_TRUE(display.looksLike(scratch.path("box.new.png")));
    EXPECT_THAT(reports.all,
                ElementsAre(HasSubstr("no such file"), HasSubstr("12 pixels differ, the first at (5, 6)")));
}

} // namespace
} // namespace limner
