#include "image_source.hpp"
#include "support/folder.hpp"
#include "support/tiled_text.hpp"

namespace limner {
namespace {

struct Atlases : InMemory {
    static std::string entry(const std::string& name, int width, const std::string& more = "") {
        return R"({"filename": ")" + name + R"(", "frame": {"x": 0, "y": 0, "w": )" + std::to_string(width) +
               R"(, "h": 8})" + more + "}";
    }
    static std::string page(const std::string& frames, const std::string& meta = R"("image": "a.png")",
                            const std::string& more = "") {
        return R"({"frames": [)" + frames + R"(], "meta": {)" + meta + "}" + more + "}";
    }
    SpriteSheet load(const std::string& text) {
        folder["art/a.json"] = text;
        return readSpriteSheet("art/a.json", files());
    }
    static std::string namesOf(const SpriteSheet& sheet) {
        std::string all;
        for (int i = 0; i < sheet.count(); ++i)
            all += sheet.frame(i).name + "@" + sheet.frame(i).image.source()->root().path + " ";
        return all;
    }
};

TEST_F(Atlases, PagesInSeveralFilesOrInOneMakeOneSheetInTheOrderOfTheNames) {
    const std::string first = entry("run_10.png", 8) + "," + entry("coin.png", 4);
    const std::string second = entry("run_2.png", 8);
    folder["art/b.json"] = page(second, R"("image": "b.png", "related_multi_packs": ["a.json"])");
    const std::string oneFile = R"({"textures": [{"image": "a.png", "frames": [)" + first +
                                R"(]}, {"image": "b.png", "frames": [)" + second + "]}]}";
    for (const SpriteSheet& sheet :
         {load(oneFile), load(page(first, R"("image": "a.png", "related_multi_packs": ["b.json", "a.json"])")),
          readSpriteSheet("art/b.json", files())}) {
        EXPECT_EQ(namesOf(sheet), "coin.png@art/a.png run_2.png@art/b.png run_10.png@art/a.png ");
        ASSERT_EQ(sheet.animations().size(), 1);
        EXPECT_TRUE(sheet.animations().at("run").first == 1 && sheet.animations().at("run").last == 2);
    }
    folder.erase("art/b.json");
    EXPECT_EQ(errorOf([&] { readSpriteSheet("art/a.json", files()); }),
              "its page \"art/b.json\": there is no such file");
}

TEST_F(Atlases, FramesAreFoundByNameAndASpriteTakesTheirSizesAtItsOwnScale) {
    const Reports reports;
    const SpriteSheet sheet =
        load(page(entry("big.png", 32) + "," + entry("small.png", 8, R"(, "pivot": {"x": 0.5, "y": 1})")));
    EXPECT_EQ(sheet.frameNamed("small"), 1);
    EXPECT_EQ(sheet.frame("small.png").size, (Point{8, 8}));
    Sprite sprite(sheet, 5, 6);
    sprite.width *= 2;
    sprite.frameSpeed = 1;
    world.add(sprite);
    steps(world, 2);
    EXPECT_EQ(sprite.box(), (Rect{5, 6, 16, 8}));
    EXPECT_EQ(sprite.slicePoint("pivot"), (Point{8, 8}));
    sprite.gotoFrame("big");
    sprite.gotoFrame("smal");
    EXPECT_EQ(sprite.box(), (Rect{5, 6, 64, 8}));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("no frame named \"smal\"; the nearest is \"small\"")));

    Sprite body(sheet.withHitBox({4, 0, 12, 8}));
    body.gotoFrame("small");
    EXPECT_EQ(body.box(), (Rect{0, 0, 12, 8}));
}

TEST_F(Atlases, ListedAnimationsPlayTheirFramesInAnyOrder) {
    AnimatedSprite sprite(load(page(entry("a", 1) + "," + entry("b", 2) + "," + entry("c", 3), R"("image": "a.png")",
                                    R"(, "animations": {"row": ["b", "c"], "mixed": ["c", "a", "c"]})")));
    EXPECT_EQ(sprite.animations().at("row").first, 1);
    sprite.playAnimation("mixed");
    sprite.frameSpeed = 1;
    std::vector<double> widths;
    for (int i = 0; i < 4; ++i) {
        sprite.updateAnimation();
        widths.push_back(sprite.width);
    }
    EXPECT_THAT(widths, ElementsAre(3, 1, 3, 3));
}

TEST_F(Atlases, ARotatedFrameMustLieWithinThePageOnItsSide) {
    const std::string meta = R"("image": "a.png", "size": {"w": 64, "h": 16})";
    const SpriteSheet sheet = load(page(entry("a", 16, R"(, "rotated": true)"), meta));
    EXPECT_EQ(sheet.frameSize(), (Point{16, 8}));
    EXPECT_EQ(sheet.frame(0).image.source()->regionIn({0, 0, 64, 16}).texelsInRoot(), (PixelRect{0, 0, 8, 16}));
    EXPECT_THAT(errorOf([&] { load(page(entry("a", 17, R"(, "rotated": true)"), meta)); }), HasSubstr("lies outside"));
}

} // namespace
} // namespace limner
