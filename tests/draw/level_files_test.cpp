// What LDtk's levels and packed atlases look like.

#include "files.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/tiled_text.hpp"

#include <filesystem>

namespace limner {
namespace {

struct LevelFiles : OnEachRenderer {
    void paint(const std::string& name, int width, int height, const std::function<Color(int, int)>& colorAt) const {
        Bitmap bitmap(width, height);
        for (int i = 0; i < width * height; ++i) bitmap.pixels[i] = premultiplied(colorAt(i % width, i / width));
        writePng(std::move(bitmap), scratch.path(name));
    }
    /// Its tiles are red beside white, a small lime square, blue, and yellow above cyan.
    std::string saveProject(const std::string& from = "?", const std::string& to = "") const {
        paint("tiles.png", 64, 16, [](int x, int y) {
            const bool inSquare = x % 16 < 4 && y < 4;
            return std::array<Color, 4>{x < 8 ? "red" : "white", inSquare ? "lime" : "transparent", "blue",
                                        y < 8 ? "yellow" : "cyan"}[x / 16];
        });
        return scratch.write("world.ldtk", replaced(contentsOf(FIXTURES "/formats/world.ldtk"), from, to));
    }

    Scratch scratch;
};
INSTANTIATE_TEST_SUITE_P(, LevelFiles, testing::Values(Renderer::Cpu, Renderer::Gl), OnEachRenderer::name);

TEST_P(LevelFiles, LdtkTilesAreFlippedStackedShiftedAndBlendedInTheFilesOrder) {
    Offscreen display(GetParam(), {.width = 80, .height = 48, .pixelArt = true});
    TileMap map = display.loadMap(saveProject());
    const Picture picture = display.next();
    for (const auto& [x, y, color] : {std::tuple(2, 2, "cyan"),
                                      {2, 20, "navy"},
                                      {70, 2, "black"},
                                      {18, 2, "#800040"},
                                      {2, 40, "red"},
                                      {18, 40, "white"},
                                      {18, 34, "lime"},
                                      {34, 40, "navy"},
                                      {38, 40, "blue"},
                                      {50, 40, "red"}})
        EXPECT_THAT(picture.at(x, y), IsNear(color)) << x << ", " << y;

    map.remove(1, 2, map.layerNamed("Collisions"));
    map.add(map.kindNamed("dirt"), 1, 1, map.layerNamed("Collisions"));
    const Picture edited = display.next();
    EXPECT_TRUE(edited.at(18, 34) == Color("navy") && edited.at(18, 40) == Color("navy") &&
                edited.at(18, 18) == Color("#804000"));

    map = display.loadMap(scratch.path("world.ldtk#Cave"));
    const Picture cave = display.next();
    EXPECT_EQ(countOf(cave, "lime"), 8 * 8); // its background image, cropped and doubled
    EXPECT_EQ(countOf(cave, "#400000"), 32 * 32 - 8 * 8);
}

TEST_P(LevelFiles, AnLdtkEntitysTileFitsItsBoxByItsRenderMode) {
    Offscreen display(GetParam(), {.width = 100, .height = 32, .pixelArt = true});
    for (const auto& [mode, blue] : {std::pair("FitInside", 16 * 16),
                                     {"FullSizeCropped", 16 * 16},
                                     {"FullSizeUncropped", 16 * 16},
                                     {"Cover", 16 * 32},
                                     {"Stretch", 16 * 32},
                                     {"Repeat", 16 * 32},
                                     {"NineSlice", 16 * 32}}) {
        const TileMap map = display.loadMap(saveProject("FitInside", mode));
        EXPECT_EQ(countOf(display.next(), "blue"), blue) << mode;
    }
}

TEST_P(LevelFiles, ATilesetThatIsAnAsepriteFileIsNamedAsSuch) {
    const Reports reports;
    Offscreen display(GetParam());
    scratch.write("tiles.aseprite", "size\xe0\xa5");
    const TileMap map = display.loadMap(saveProject("tiles.png", "tiles.aseprite"));
    EXPECT_EQ(display.next().at(2, 2), Color("red"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("tiles.aseprite\": it is an Aseprite file")));
}

TEST_P(LevelFiles, ARotatedAndTrimmedFrameLooksAsAnUprightOneDoesHoweverItIsDrawn) {
    // A 6x4 picture at (0, 0), and at (8, 1) turned clockwise.
    const auto art = [](int x, int y) { return Color(40 * x, 60 * y, 200); };
    paint("atlas.png", 16, 8, [&](int x, int y) {
        return x < 6 && y < 4 ? art(x, y) : x >= 8 && x < 12 && y >= 1 && y < 7 ? art(y - 1, 11 - x) : Color("magenta");
    });
    const std::string trim = R"("spriteSourceSize": {"x": 1, "y": 3, "w": 6, "h": 4}, "sourceSize": {"w": 10, "h": 8})";
    Offscreen display(GetParam(), {.width = 40, .height = 40, .pixelArt = true});
    const SpriteSheet atlas = display.loadSheet(scratch.write("atlas.json", replaced(R"({"meta": {}, "frames": {
        "a": {"frame": {"x": 0, "y": 0, "w": 6, "h": 4}, ?}, "b": {"frame": {"x": 8, "y": 1, "w": 6, "h": 4}, "rotated": true, ?}}})",
                                                                                     "?", trim)));
    for (int way = 0; way < 16; ++way) {
        const auto drawn = [&](const char* name) {
            AnimatedSprite sprite((way & 8) != 0 ? atlas.withHitBox({2, 2, 4, 4}) : atlas, 14, 14);
            sprite.gotoFrame(name);
            sprite.flipX = (way & 1) != 0;
            sprite.scale = (way & 2) != 0 ? 2 : 1;
            sprite.angle = (way & 4) != 0 ? trig::pi / 2 : 0;
            display.add(sprite);
            return display.next();
        };
        const Picture upright = drawn("a");
        EXPECT_GT(countOf(upright, art(5, 3)), 0);
        EXPECT_EQ(worstDistance(upright, drawn("b")), 0) << way;
    }
}

TEST_P(LevelFiles, ALayersBlendAndAnObjectsAlphaShow) {
    Offscreen display(GetParam(), {.width = 16, .height = 8});
    display.backgroundColor("#808080");
    TileMap map(display, {8, 8}, {"red"}, {{1}});
    MapObject& ghost = map[0].objects.emplace_back();
    ghost.shape = MapObject::Shape::Tile;
    ghost.tile = 1;
    ghost.x = ghost.width = ghost.height = 8;
    ghost.alpha = 0.5;
    EXPECT_THAT(display.next().at(12, 4), IsNear("#c04040"));
    map[0].blend = Blend::Multiply;
    EXPECT_THAT(display.next().at(4, 4), IsNear("#800000"));
}

/// Draws a sample's first level straight from its JSON, a pixel at a time.
std::vector<Color> referenceOf(const Json& level, const std::filesystem::path& folder) {
    const int width = level["pxWid"].integer();
    const int height = level["pxHei"].integer();
    std::vector<Color> pixels(static_cast<std::size_t>(width) * height, Color(level["__bgColor"].string()));
    const auto layers = level["layerInstances"].items();
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
        const Bitmap sheet = (*layer)["__tilesetRelPath"].isNull()
                                 ? Bitmap()
                                 : readImage(folder / (*layer)["__tilesetRelPath"].string());
        const int side = (*layer)["__gridSize"].integer();
        const double opacity = (*layer)["__opacity"].number();
        for (const Json& tile : (*layer)["autoLayerTiles"].items()) {
            for (int i = 0; i < side * side; ++i) {
                const int flips = tile["f"].integer();
                const int x = tile["px"][0].integer() + ((flips & 1) != 0 ? side - 1 - i % side : i % side);
                const int y = tile["px"][1].integer() + ((flips & 2) != 0 ? side - 1 - i / side : i / side);
                if (x < 0 || y < 0 || x >= width || y >= height) continue;
                const auto above = std::bit_cast<Color>(
                    sheet.row(tile["src"][1].integer() + i / side)[tile["src"][0].integer() + i % side]);
                Color& under = pixels[static_cast<std::size_t>(y) * width + x];
                for (const auto channel : {&Color::r, &Color::g, &Color::b})
                    under.*channel = static_cast<std::uint8_t>(
                        std::lround(above.*channel * opacity + under.*channel * (1 - above.a / 255.0 * opacity)));
            }
        }
    }
    return pixels;
}

TEST(LdtkSamples, LoadEveryLevelAndMatchTheirTilesDrawnOneByOne) {
    const std::filesystem::path folder = LDTK_SAMPLES;
    if (!exists(folder)) GTEST_SKIP() << "LDtk's sample projects are not in " << folder;
    const Reports reports;
    for (const std::string name : {"AutoLayers_1_basic", "AutoLayers_2_stamps", "Typical_2D_platformer_example"}) {
        const std::string path = folder / (name + ".ldtk");
        const Json level = Offscreen().loadJson(path)["levels"][0];
        Offscreen display(Renderer::Cpu, {.width = level["pxWid"].integer(), .height = level["pxHei"].integer()});
        const TileMap map = display.loadMap(path);
        Picture expected = display.next();
        expected.pixels = referenceOf(level, folder);
        EXPECT_LE(worstDistance(display.next(), expected), 3) << name;
    }
    Offscreen display;
    for (const auto& [path, objects] : {std::pair("SeparateLevelFiles.ldtk#World", 0),
                                        {"Typical_2D_platformer_example.ldtk#World", 15},
                                        {"Test_file_for_API_showing_all_features.ldtk", 11}}) {
        TileMap map = display.loadMap((folder / path).string());
        EXPECT_EQ(map.objects().size(), objects) << path;
        EXPECT_TRUE(display.isSolid(map.bounds())) << path;
    }
    EXPECT_THAT(reports.all, ElementsAre());
}

} // namespace
} // namespace limner
