#include "image_source.hpp"
#include "support/folder.hpp"
#include "support/tiled_text.hpp"

namespace limner {
namespace {

constexpr const char* wholeFrame = R"("frame": {"x": 0, "y": 0, "w": 16, "h": 24}, "rotated": false, "trimmed": false,
    "spriteSourceSize": {"x": 0, "y": 0, "w": 16, "h": 24}, "sourceSize": {"w": 16, "h": 24}, "duration": 50})";
constexpr const char* trimmedFrame = R"("frame": {"x": 16, "y": 1, "w": 6, "h": 8}, "rotated": false, "trimmed": true,
    "spriteSourceSize": {"x": 3, "y": 10, "w": 6, "h": 8}, "sourceSize": {"w": 16, "h": 24}, "duration": 200})";
constexpr const char* sheetMeta = R"("meta": {"image": "héro 1.png", "size": {"w": 32, "h": 24}, "slices": [],
    "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong"},
                  {"name": "die", "from": 1, "to": 1, "direction": "reverse", "repeat": "2"}]}})";

struct Aseprite : InMemory {
    SpriteSheet load(const std::string& text) {
        folder["art/hero.json"] = text;
        return readSpriteSheet("art/hero.json", files());
    }

    std::string array = std::string(R"({"frames": [{)") + wholeFrame + ",\n{" + trimmedFrame + "],\n" + sheetMeta;
    // In the file's order, which is not that of the names.
    std::string hash = std::string(R"({"frames": {"hero 9": {)") + wholeFrame + ",\n\"hero 10\": {" + trimmedFrame +
                       "},\n" + sheetMeta;
};

TEST_F(Aseprite, ReadsTimesTagsAndTrimmedFramesFromAnArrayOrAHash) {
    for (const std::string& form : {array, hash, "\xef\xbb\xbf" + replaced(hash, "\n", "\r\n")}) {
        const SpriteSheet sheet = load(form);
        ASSERT_EQ(sheet.count(), 2);
        EXPECT_EQ(sheet.frameSize(), (Point{16, 24}));
        EXPECT_EQ(sheet.frame(1).ms, 200);
        const ImageSource& trimmed = *sheet.frame(1).image.source();
        EXPECT_EQ(trimmed.root().path, "art/héro 1.png");
        const auto [box, texels, rotated] = trimmed.regionIn({0, 0, 32, 24});
        EXPECT_TRUE(box == (PixelRect{13, -9, 16, 24}) && texels == (PixelRect{16, 1, 6, 8}));
        const Animation& walk = sheet.animations().at("walk");
        const Animation& die = sheet.animations().at("die");
        EXPECT_TRUE(walk.loop && walk.last == 1 && walk.direction == Direction::PingPong);
        EXPECT_TRUE(!die.loop && die.passes == 2 && die.direction == Direction::Reverse);
    }
}

TEST_F(Aseprite, TakesASliceNamedHitboxAsTheSpritesBox) {
    const AnimatedSprite hero(load(replaced(
        array, "\"slices\": []",
        R"("slices": [{"name": "Hitbox", "keys": [{"frame": 0, "bounds": {"x": 3, "y": 16, "w": 10, "h": 8}}]}])")));
    EXPECT_EQ(hero.box(), (Rect{0, 0, 10, 8}));
    EXPECT_EQ(hero.animations().size(), 2);
}

TEST_F(Aseprite, SlicesHaveAKeyForEachFrameAndFollowTheSpritesBoxAndSize) {
    const std::string hand = R"("slices": [{"name": "hand", "keys": [
        {"frame": 0, "bounds": {"x": 10, "y": 4, "w": 4, "h": 6}},
        {"frame": 1, "bounds": {"x": 8, "y": 2, "w": 4, "h": 6}, "pivot": {"x": 1, "y": 5}}]},
        {"name": "late", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}}]},
        {"name": "early", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}},
                                   {"frame": 1, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]}])";
    const SpriteSheet sheet = load(replaced(array, "\"slices\": []", hand));
    Sprite hero(sheet, 100, 100);
    EXPECT_EQ(hero.slicePoint("hand"), (Point{12, 7}));
    EXPECT_TRUE(hero.slicePoint("early") && !hero.slicePoint("late") && !hero.slicePoint("foot"));
    hero.gotoFrame(1);
    hero.width = 32;
    hero.faceLeft();
    EXPECT_EQ(hero.slicePoint("hand"), (Point{18, 7}));
    EXPECT_TRUE(!hero.slicePoint("early") && hero.slicePoint("late"));

    const Sprite feet(sheet.withHitBox({3, 16, 10, 8}));
    EXPECT_EQ(feet.slicePoint("hand"), (Point{9, -9}));
    EXPECT_EQ(feet.sheet().slice("hand", 1).value().box, (Rect{5, -14, 4, 6}));
}

TEST_F(Aseprite, ATagThatReachesPastAPartialExportIsReportedAndTheRestLoads) {
    const Reports reports;
    const SpriteSheet sheet = load(replaced(replaced(array, R"("from": 1, "to": 1)", R"("from": 2, "to": 5)"),
                                            R"("from": 0, "to": 1)", R"("from": 1, "to": 3)"));
    ASSERT_EQ(sheet.animations().size(), 1);
    EXPECT_EQ(sheet.animations().at("walk").last, 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"walk\" is frames 1 to 3, of which the export has only some"),
                                         HasSubstr("\"die\" is frames 2 to 5, of which the export has none")));
}

TEST_F(Aseprite, TagsGoByTheNumbersInTheNamesWhenEmptyFramesWereIgnored) {
    const std::string gapped = replaced(replaced(hash, "hero 9", "hero 0.aseprite"), "hero 10", "hero 3.aseprite");
    const SpriteSheet sheet = load(replaced(gapped, R"("from": 1, "to": 1)", R"("from": 2, "to": 3)"));
    EXPECT_EQ(sheet.animations().at("walk").last, 0);
    EXPECT_EQ(sheet.animations().at("die").first, 1);

    const std::string late = replaced(replaced(hash, "hero 9", "hero 1.aseprite"), "hero 10", "hero 2.aseprite");
    EXPECT_EQ(load(replaced(late, R"("from": 1, "to": 1)", R"("from": 2, "to": 2)")).animations().at("die").first, 1);
}

TEST_F(Aseprite, FindsItsImageBesideItWhenThatIsNotWhereItSays) {
    const auto imageFor = [&](const std::string& member) {
        return load(replaced(array, R"("image": "héro 1.png",)", member)).frame(0).image.source()->root().path;
    };
    folder["art/a.png"] = folder["art/real/a.png"] = "";
    EXPECT_EQ(imageFor(""), "art/hero.png");
    EXPECT_EQ(imageFor(R"("image": "real/a.png",)"), "art/real/a.png");
    EXPECT_EQ(imageFor(R"("image": "nowhere/b.png",)"), "art/nowhere/b.png"); // which is then reported as written
    for (const std::string odd : {"art/a.png", R"(D:\\art\\a.png)", "/home/ann/a.png", R"(..\\out\\a.png)"})
        EXPECT_EQ(imageFor("\"image\": \"" + odd + "\","), "art/a.png") << odd;
}

TEST_F(Aseprite, RejectsInvalidFilesWithTheCause) {
    const auto errorWith = [&](const char* from, const char* to) {
        return errorOf([&] { load(replaced(array, from, to)); });
    };
    EXPECT_THAT(errorWith("\"meta\"", "\"beta\""), HasSubstr("has no \"meta\""));
    EXPECT_THAT(errorWith("\"x\": 16", "\"x\": 30"), HasSubstr("in frame 1, the entry lies outside"));
    EXPECT_THAT(errorWith("\"from\": 1", "\"from\": 2"),
                HasSubstr("\"die\" has to \"1\"; expected a whole number from 2"));
    EXPECT_THAT(errorOf([&] { load("size\xe0\xa5"); }), HasSubstr("it is Aseprite's own file"));
    EXPECT_THAT(errorWith("}]}}", ""), HasSubstr("cut short"));
    imageSize = {16, 24};
    EXPECT_THAT(errorOf([&] { load(array); }), HasSubstr("states a size of 32x24, but its image is 16x24"));
}

} // namespace
} // namespace limner
