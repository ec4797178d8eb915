#include "files.hpp"
#include "loading_screen.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"

#include <filesystem>
#include <thread>

namespace limner {
namespace {

struct Loading : testing::Test {
    std::string paint(const std::string& name, Color color, int side = 4) const {
        Bitmap bitmap(side, side);
        std::fill(bitmap.pixels.begin(), bitmap.pixels.end(), premultiplied(color));
        writePng(std::move(bitmap), scratch.path(name));
        return scratch.path(name);
    }

    Scratch scratch;
    Reports reports;
    Offscreen display;
};

TEST_F(Loading, TextLosesItsByteOrderMarkAndCarriageReturnsAndBytesStayAsTheyAre) {
    const std::string path = scratch.write("a.txt", std::string("\xef\xbb\xbfo\r\n\0\r", 8));
    EXPECT_EQ(display.loadText(path), std::string("o\n\0\r", 4));
    EXPECT_THAT(display.loadBytes(path), ElementsAre(0xef, 0xbb, 0xbf, 'o', 13, 10, 0, 13));
}

TEST_F(Loading, JsonKeepsEachValuesTypeAndPlace) {
    const Json json = display.loadJson(scratch.write(
        "a.json", "\xef\xbb\xbf{\"z\": 1, \"list\": [1.5, \"a,\\u00e9\", null, [true], {}],\r\n\"z\": 1e12}\r\n"));
    const Json& list = json["list"];
    ASSERT_EQ(list.items().size(), 5);
    EXPECT_EQ(list[0].number(), 1.5);
    EXPECT_EQ(list[1].string(), "a,é");
    EXPECT_TRUE(list[2].isNull());
    EXPECT_TRUE(list[3][0].boolean());
    EXPECT_EQ(list[4].kind(), Json::Kind::Object);
    ASSERT_EQ(json.members().size(), 2);
    EXPECT_EQ(json.members()[1].first, "z");
    EXPECT_EQ(json["z"].integer(), std::numeric_limits<int>::max());
    EXPECT_EQ(display.loadJson(scratch.write("b.json", "7")).integer(), 7);
}

TEST_F(Loading, WhatJsonLacksGivesTheFallback) {
    const Json json = display.loadJson(scratch.write("a.json", R"({"name": "Ann"})"));
    EXPECT_EQ(json["name"].number(3), 3);
    EXPECT_EQ(json["gone"][9]["deeper"].string("none"), "none");
    EXPECT_TRUE(json[0].items().empty());
}

TEST_F(Loading, ABadFileIsReportedWithItsNameAndCauseAndGivesNothing) {
    const std::vector<std::pair<std::string, std::string>> faults{{"{\n\"a\": 1,\n}", "line 3"},
                                                                  {"[1, 2", "cut short"},
                                                                  {"", "cut short"},
                                                                  {"\"caf\xe9\"", "not UTF-8"},
                                                                  {"\xff\xfe[", "UTF-16"},
                                                                  {"[1e999]", "1e999"},
                                                                  {std::string(100'000, '['), "more than 200 deep"}};
    for (const auto& [bytes, cause] : faults) {
        const Reports own;
        EXPECT_TRUE(display.loadJson(scratch.write("bad.json", bytes)).isNull());
        EXPECT_THAT(own.all, ElementsAre(testing::AllOf(HasSubstr("bad.json"), HasSubstr(cause))));
    }
    const Reports own;
    EXPECT_EQ(display.loadText("gone.txt"), "");
    EXPECT_THAT(own.all, ElementsAre(HasSubstr("\"gone.txt\": there is no such file")));
}

TEST_F(Loading, PreloadReadsTheFilesBeforeTheNextTickAndNamesThoseThatFail) {
    const std::string hero = paint("hero.png", "lime");
    std::string order;
    display.preload({hero, "gone.png", "gone.ogg", "gone.fnt", "gone.json"}, [&] {
        order += "done ";
        std::filesystem::remove(hero);
        display.spawn(4, 4, Image(hero));
        display.preload({}, [&] { order += "again "; });
    });
    EXPECT_EQ(display.next([&] { order += "update"; }).at(1, 1), Color("lime"));
    EXPECT_EQ(order, "done again update");
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("gone.png"), HasSubstr("gone.ogg"), HasSubstr("gone.fnt"),
                                         HasSubstr("gone.json")));
}

TEST_F(Loading, WithAProgressHandlerTheGameGoesOnAndProgressGoesByTicks) {
    for (const int count : {4, 90}) {
        std::vector<double> progress;
        const std::uint64_t start = display.frameNo();
        std::uint64_t end = 0;
        display.preload(
            std::vector(count, paint("a.png", "red")), [&] { end = display.frameNo(); },
            [&](double done) { progress.push_back(done); });
        for (int i = 0; i < 40; ++i) display.next();
        EXPECT_EQ(end - start + 1, std::min(count, 30));
        EXPECT_DOUBLE_EQ(progress.front(), 1.0 / std::min(count, 30));
        EXPECT_EQ(progress.back(), 1);
    }
}

TEST_F(Loading, TheLoadingScreenCoversTheGameHoldsItsTicksAndShowsProgress) {
    Offscreen large(Renderer::Cpu, {.width = 400, .height = 300});
    large.spawn(400, 300, "lime");
    large.camera.setZoom(2);
    large.next();
    const auto barAt = [&](double done) {
        showLoadingScreen(large, done);
        const Picture picture = large.next([] { ADD_FAILURE() << "a tick ran"; });
        EXPECT_EQ(countOf(picture, "lime"), 0);
        return countOf(picture, {255, 196, 84});
    };
    EXPECT_NEAR(barAt(1), 2 * barAt(0.5), 60);
    EXPECT_GT(barAt(0.5), 400);
    hideLoadingScreen(large);
    EXPECT_EQ(large.next().at(0, 0), Color("lime"));
    EXPECT_EQ(large.frameNo(), 2);
}

TEST_F(Loading, ASlowLoadShowsTheScreenInAWindowAndItsRecordingReplaysWithoutOne) {
    const std::string image = paint("a.png", "red");
    const auto start = [&](Display& game) {
        // The first handler uses up the frame's time, so the second load must wait for the next.
        game.preload({}, [] { std::this_thread::sleep_for(std::chrono::milliseconds(15)); });
        game.preload({image}, [&game] { game.spawn(4, 4, "red").speedX = game.random.next(); });
    };
    {
        const Desktop desktop;
        Display windowed({.renderer = Renderer::Cpu, .record = scratch.path("a.replay")});
        start(windowed);
        ASSERT_TRUE(windowed.frame(windowed.deltaTime()));
        EXPECT_EQ(windowed.frameNo(), 0);
        EXPECT_EQ(windowed.picture().at(0, 0), Color(16, 18, 28));
        while (windowed.frameNo() < 5) ASSERT_TRUE(windowed.frame(windowed.deltaTime()));
        EXPECT_EQ(windowed.count(), 1);
    }
    TestDisplay replayed({.replay = scratch.path("a.replay")});
    start(replayed);
    EXPECT_TRUE(replayed.playToEnd());
    EXPECT_EQ(replayed.count(), 1);
}

TEST_F(Loading, AnUnloadedImageIsReadAgainWhenItIsNextDrawn) {
    const std::string path = paint("a.png", "red");
    display.spawn(4, 4, Image(path));
    ASSERT_EQ(display.next().at(1, 1), Color("red"));
    paint("a.png", "blue");
    EXPECT_EQ(display.next().at(1, 1), Color("red"));
    display.unload(path);
    display.unload("never loaded.png");
    EXPECT_EQ(display.next().at(1, 1), Color("blue"));
    EXPECT_THAT(reports.all, ElementsAre());
}

} // namespace
} // namespace limner
