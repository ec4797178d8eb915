#include "files.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"
#include "support/tiled_text.hpp"

#include <filesystem>
#include <regex>

namespace limner {
namespace {

/// The fraction of pixels that clearly differ between two images of the same size.
double shareDiffering(const Bitmap& a, const Bitmap& b) {
    if (a.bounds() != b.bounds()) return 1;
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        count += distance(std::bit_cast<Color>(a.pixels[i]), std::bit_cast<Color>(b.pixels[i])) > 6 ? 1 : 0;
    return static_cast<double>(count) / static_cast<double>(a.pixels.size());
}

/// Moves the transparent columns at the left of an image to its right.
Bitmap movedLeft(Bitmap picture) {
    int margin = picture.width;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < margin; ++x)
            if (picture.row(y)[x] != 0) margin = x;
    for (int y = 0; y < picture.height; ++y)
        std::rotate(picture.row(y), picture.row(y) + margin, picture.row(y) + picture.width);
    return picture;
}

struct MapCommand : testing::Test {
    /// Pictures with no symmetry and some clear pixels, so that any wrong flip, place or order shows.
    MapCommand() {
        for (const auto& [name, width, height] :
             {std::tuple("sheet é.png", 104, 100), {"tall.png", 20, 44}, {"wide.png", 50, 12}}) {
            Bitmap art(width, height);
            for (int y = 0; y < height; ++y)
                for (int x = 0; x < width; ++x)
                    art.row(y)[x] =
                        premultiplied((x / 4 + y / 4 * 3) % 7 == 0 ? Color(255, 0, 255)
                                                                   : Color(x * 7 % 256, y * 5 % 256, x / 8 * 40 % 256));
            if (width == 20) std::fill_n(art.row(3), 3 * width, 0);
            writePng(art, scratch.path(name));
        }
    }

    static std::string tilesets() {
        return R"(<tileset firstgid="1" name="a" tilewidth="32" tileheight="28" margin="2" spacing="2" tilecount="9" columns="3">
            <image source="sheet é.png" trans="ff00ff" width="104" height="100"/>
            <tile id="1"><animation><frame tileid="7" duration="100"/><frame tileid="2" duration="100"/></animation></tile></tileset>
            <tileset firstgid="10" name="b" tilewidth="50" tileheight="44" tilecount="2" columns="0"><tileoffset x="3" y="-5"/>
            <tile id="0"><image source="tall.png" width="20" height="44"/></tile><tile id="1"><image source="wide.png" width="50" height="12"/></tile></tileset>)";
    }
    std::vector<TileId> randomTiles(int count, TileId flags) {
        std::vector<TileId> gids(count);
        for (TileId& gid : gids) gid = random.integer(0, 11);
        for (TileId& gid : gids) gid |= gid == 0 ? 0 : static_cast<TileId>(random.bits()) & flags;
        return gids;
    }
    std::string layer(TileId flags = 0, const std::string& more = "") {
        return R"(<layer width="7" height="6" )" + more + R"(><data encoding="base64" compression="zlib">)" +
               base64Of(randomTiles(42, flags), "zlib") + "</data></layer>";
    }
    std::string write(const std::string& attributes, const std::string& body) const {
        return scratch.write("map.tmx", R"(<map width="7" height="6" tilewidth="32" tileheight="16" )" + attributes +
                                            ">" + tilesets() + body + "</map>");
    }

    Bitmap drawn(const std::string& path, const std::string& renderer = "cpu") const {
        // Mesa keeps some memory to the end.
        Process limner({"env", renderer == "gl" ? "ASAN_OPTIONS=detect_leaks=0" : "ASAN_OPTIONS=", LIMNER_COMMAND,
                        "map", path, "--headless", "--renderer", renderer, "--screenshot", scratch.path("ours.png")});
        EXPECT_EQ(limner.wait(), 0) << limner.output();
        return readImage(scratch.path("ours.png"));
    }
    int runTiled(std::vector<std::string> command) const {
        command.insert(command.begin(),
                       {"env", "QT_QPA_PLATFORM=offscreen", "LC_ALL=C.UTF-8", "HOME=" + scratch.path(".")});
        return Process(command).wait();
    }
    double differenceFromTiled(const std::string& path, const std::string& reference = "") const {
        EXPECT_EQ(runTiled({"tmxrasterizer", reference.empty() ? path : reference, scratch.path("theirs.png")}), 0);
        const Bitmap ours = drawn(path);
        const Bitmap theirs = readImage(scratch.path("theirs.png"));
        EXPECT_EQ(ours.bounds(), theirs.bounds());
        return shareDiffering(ours, theirs);
    }

    Scratch scratch;
    Random random{5};
};

constexpr TileId eightWays = tileFlipX | tileFlipY | tileFlipDiagonal;

const std::vector<std::string>& layouts() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> each{R"(orientation="isometric")"};
        for (const std::string order : {"right-down", "right-up", "left-down", "left-up"})
            each.push_back(R"(orientation="orthogonal" renderorder=")" + order + "\"");
        for (const std::string kind : {R"("staggered")", R"("hexagonal" hexsidelength="8")"})
            for (const std::string stagger : {R"("x" staggerindex="odd")", R"("x" staggerindex="even")",
                                              R"("y" staggerindex="odd")", R"("y" staggerindex="even")"})
                each.push_back(std::string("orientation=").append(kind).append(" staggeraxis=").append(stagger));
        return each;
    }();
    return all;
}

TEST_F(MapCommand, DrawsEveryOrientationWithEveryFlipAsTiledDoes) {
    for (const std::string& layout : layouts()) {
        const bool hexagonal = layout.find("hexagonal") != std::string::npos;
        EXPECT_EQ(differenceFromTiled(write(layout, layer(hexagonal ? tileFlipX | tileFlipY : eightWays))), 0)
            << layout;
    }
}

TEST_F(MapCommand, TurnsHexagonalTilesAsTiledDoes) {
    // Only the edges differ, which Limner smooths.
    EXPECT_LT(differenceFromTiled(write(layouts().back(), layer(tileFlags))), 0.2);
}

TEST_F(MapCommand, FramesInfiniteMapsAsTiledDoes) {
    for (const std::size_t index : {0, 1, 5, 8, 9, 12}) {
        std::string chunks;
        for (const char* place : {R"(x="-32" y="-16")", R"(x="0" y="16")"})
            chunks.append("<chunk ")
                .append(place)
                .append(R"( width="4" height="3">)")
                .append(csvOf(randomTiles(12, 0)))
                .append("</chunk>");
        const std::string body = R"(<layer width="7" height="6"><data encoding="csv">)" + chunks + "</data></layer>";
        double difference = differenceFromTiled(write(layouts()[index] + R"( infinite="1")", body));
        if (index == 0) // Tiled's versions start an isometric frame at different columns
            difference = shareDiffering(movedLeft(readImage(scratch.path("ours.png"))),
                                        movedLeft(readImage(scratch.path("theirs.png"))));
        EXPECT_EQ(difference, 0) << layouts()[index];
    }
}

TEST_F(MapCommand, DrawsGroupsImageLayersAndObjectsAsTiledDoesFromXmlAndJson) {
    for (const std::size_t index : {0, 1, 9}) {
        // The image layers lie within the map, since only later versions of Tiled widen the picture for them.
        std::string body = R"(<imagelayer offsetx="7" offsety="3" repeatx="1"><image source="tall.png"/></imagelayer>
            <imagelayer offsetx="4" opacity="0.6"><image source="wide.png" trans="ff00ff"/></imagelayer>
            <group offsetx="-9" offsety="12" opacity="0.8" tintcolor="#ff8040" parallaxx="0.5">)";
        body += layer(0, R"(offsety="5" opacity="0.5" tintcolor="#80ffff")");
        body += layer(0, R"(visible="0" offsetx="40")");
        body +=
            R"(</group><objectgroup offsetx="2"><object gid="10" x="40" y="64"/><object gid="2147483653" x="48" y="48" width="32" height="28"/>
            <object gid="1073741835" x="64" y="32" width="50" height="12" rotation="90"/><object gid="3" x="80" y="80" visible="0"/></objectgroup>)";
        const std::string path = write(layouts()[index], body);
        EXPECT_EQ(differenceFromTiled(path), 0) << layouts()[index];
        const Bitmap fromXml = drawn(path);
        ASSERT_EQ(runTiled({"tiled", "--export-map", "json", path, scratch.path("map.json")}), 0);
        EXPECT_EQ(shareDiffering(drawn(scratch.path("map.json")), fromXml), 0);
        EXPECT_EQ(shareDiffering(drawn(path, "gl"), fromXml), 0);
    }
}

TEST_F(MapCommand, SetsTextInItsBox) {
    const Bitmap picture = drawn(write(layouts()[1], R"(<objectgroup><object x="100" y="0" width="60" height="96">
        <text wrap="1" color="#ff0000" halign="right" valign="bottom">one twosixtenone</text></object></objectgroup>)"));
    Picture seen{picture.width, picture.height, {}};
    for (const Pixel pixel : picture.pixels) seen.pixels.push_back(std::bit_cast<Color>(pixel));
    const PixelRect words = inked(seen, Color::transparent());
    EXPECT_NEAR(words.x + words.width, 159, 2);
    EXPECT_NEAR(words.y + words.height, 92, 3);
    EXPECT_TRUE(words.x >= 100 && words.height > 25) << words;
}

TEST_F(MapCommand, DrawsTiledsOwnExamplesAsTiledDoes) {
    const std::filesystem::path examples = TILED_EXAMPLES;
    if (!exists(examples)) GTEST_SKIP() << "Tiled's example maps are not in " << examples;
    copy(examples, scratch.path("maps"), std::filesystem::copy_options::recursive);
    for (const std::string name : {"orthogonal-outside.tmx", "sticker-knight/map/sandbox.tmx",
                                   "sticker-knight/map/sandbox2.tmx", "sticker-knight/ui/title.json"}) {
        // tmxrasterizer 1.8 leaves out templates' objects, and outlines those that only mark places.
        const std::string path = scratch.path("maps/" + name);
        ASSERT_EQ(runTiled({"tiled", "--detach-templates", "--export-map", "tmx", path, path + ".tmx"}), 0);
        const std::string shapesHidden = std::regex_replace(
            contentsOf(path + ".tmx"), std::regex("<object (?![^>]*(gid|visible)=)"), "<object visible=\"0\" ");
        EXPECT_LT(differenceFromTiled(path, scratch.write("maps/" + name + ".tmx", shapesHidden)), 0.01) << name;
    }
    // tmxrasterizer draws this map wrongly, since its tiles are parts of one image. Check that its backdrops have no
    // gap.
    const Bitmap forest = drawn(scratch.path("maps/forest/forest.tmx"));
    EXPECT_EQ(forest.bounds(), (PixelRect{0, 0, 640, 256}));
    EXPECT_THAT(forest.pixels, testing::Each(testing::Ge(0xff000000)));
}

TEST_F(MapCommand, SaysWhatIsWrongAndFails) {
    const auto outcome = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), LIMNER_COMMAND);
        Process limner(arguments);
        const int status = limner.wait();
        return std::to_string(status) + " " + limner.output();
    };
    const auto drawing = [&](const std::string& path) {
        return outcome({"map", path, "--headless", "--screenshot", scratch.path("out.png")});
    };
    const auto failure = [](const std::string& first, const std::string& second) {
        return testing::AllOf(testing::StartsWith("1 limner: "), HasSubstr(first), HasSubstr(second));
    };
    EXPECT_THAT(drawing(scratch.write("cut.tmx", "<map width=")), failure("cut.tmx", "cut short"));
    EXPECT_THAT(drawing(scratch.path("none.tmx")), failure("none.tmx", "no such file"));
    std::filesystem::resize_file(scratch.write("vast.tmx", "<"), 300 << 20);
    EXPECT_THAT(drawing(scratch.path("vast.tmx")), failure("vast.tmx", "limit of 256 MB"));
    EXPECT_THAT(drawing(scratch.write("wide.tmx", R"(<map width="5000" height="1" tilewidth="16" tileheight="16"/>)")),
                failure("wide.tmx", "80000x16"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out.png")));
    EXPECT_THAT(drawing(write("", R"(<imagelayer><image source="lost.png"/></imagelayer>)")),
                failure("lost.png", "red box"));
    EXPECT_THAT(outcome({"map", scratch.path("map.tmx"), "--headless"}), failure("lost.png", "red box"));
    EXPECT_THAT(outcome({"map"}), testing::StartsWith("2 limner: map needs one FILE"));
    EXPECT_THAT(outcome({"mop"}), testing::StartsWith("2 limner: unknown command \"mop\""));
    EXPECT_THAT(outcome({"map", "--help"}), testing::StartsWith("0 Usage: limner map FILE"));
}

TEST_F(MapCommand, InAWindowTheMousePansAndZooms) {
    const Desktop desktop;
    const std::string path = scratch.write(
        "lime.tmx", R"(<map width="2" height="2" tilewidth="20" tileheight="22" backgroundcolor="#000000">)" +
                        tilesets() +
                        R"(<imagelayer tintcolor="#ffffff"><image source="tall.png"/></imagelayer></map>)");
    Process viewer({LIMNER_COMMAND, "map", path});
    std::string window;
    ASSERT_TRUE(eventually([&] {
        Process search({"xdotool", "search", "--onlyvisible", "--name", "lime.tmx"});
        window = search.wait() == 0 ? search.output().substr(0, search.output().find('\n')) : "";
        return !window.empty();
    }));
    const auto shows = [&](const PixelRect& expected) {
        return eventually([&] {
            Picture picture = Desktop::photograph(window);
            picture.height = std::min(picture.height, 660); // above the line of help
            return inked(picture) == expected;
        });
    };
    const auto xdotool = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), "xdotool");
        ASSERT_EQ(Process(arguments).wait(), 0);
    };
    ASSERT_TRUE(shows({560, 272, 80, 176}));
    xdotool({"mousemove", "--window", window, "560", "272", "click", "4"});
    ASSERT_TRUE(shows({560, 272, 100, 220}));
    xdotool({"mousedown", "1", "mousemove", "--window", window, "460", "222"});
    ASSERT_TRUE(shows({460, 222, 100, 220}));
    xdotool({"mouseup", "1", "key", "Escape"});
    EXPECT_EQ(viewer.wait(), 0);
}

TEST_F(MapCommand, DrawsAnLdtkProjectsFirstLevelOrTheLevelOrWorldThatIsNamed) {
    const std::string path =
        scratch.write("world.ldtk", replaced(contentsOf(FIXTURES "/formats/world.ldtk"), "tiles.png", "sheet é.png"));
    const Bitmap hall = drawn(path);
    ASSERT_EQ(hall.bounds(), (PixelRect{0, 0, 64, 48}));
    EXPECT_EQ(hall.row(20)[2], premultiplied("navy"));
    EXPECT_EQ(drawn(path + "#Cave").bounds(), (PixelRect{0, 0, 32, 32}));
    EXPECT_EQ(drawn(path + "#World").bounds(), (PixelRect{0, 0, 96, 48}));
}

} // namespace
} // namespace limner
