#include "files.hpp"
#include "live_files.hpp"
#include "support/desktop.hpp"
#include "support/pictures.hpp"

#include <filesystem>

namespace limner {
namespace {

/// A game under `limner run`. A process decides once whether it is one, and CTest gives each test its own.
struct Live : testing::Test {
    Live() { setenv("LIMNER_LIVE", std::filesystem::relative(project.path("")).c_str(), 1); }
    void SetUp() override {
        if (!filesAreLive() || std::filesystem::weakly_canonical(watchFile("probe")) !=
                                   std::filesystem::weakly_canonical(project.path("probe")))
            GTEST_SKIP() << "it needs its own process";
        display = std::make_unique<Offscreen>();
    }

    void paint(const std::string& name, std::initializer_list<Color> columns) const {
        Bitmap bitmap(10 * static_cast<int>(columns.size()), 10);
        for (int i = 0; i < bitmap.width * 10; ++i)
            bitmap.pixels[i] = premultiplied(columns.begin()[i % bitmap.width / 10]);
        writePng(std::move(bitmap), project.path(name));
    }
    void saveMap(const std::string& cells, int doorX = 0) const {
        project.write("tiles.tsx",
                      R"(<tileset name="t" tilewidth="10" tileheight="10"><image source="tiles.png"/></tileset>)");
        project.write("a.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="10" tileheight="10">
            <tileset firstgid="1" source="tiles.tsx"/>
            <layer name="ground" width="3" height="1"><data encoding="csv">)" +
                                   cells + R"(</data></layer>
            <objectgroup name="things"><object id="1" name="door" y="0" x=")" +
                                   std::to_string(doorX) + R"("/></objectgroup></map>)");
    }
    bool shows(int x, Color color) const {
        return eventually([&] { return display->next().at(x, 5) == color; });
    }
    /// Plays until an image that is changed now has come, by when all earlier changes have been seen.
    void settle() {
        const Color color(++marks, 0, 0);
        paint("zz.png", {color});
        EXPECT_TRUE(eventually([&] {
            return display->next([&] { display->canvas.drawImage(Image("zz.png"), 90, 0); }).at(95, 5) == color;
        }));
    }

    Scratch project;
    Reports reports;
    std::unique_ptr<Offscreen> display;
    int marks = 0;
};

TEST_F(Live, AnImageChangesInPlaceAndABrokenOneLeavesTheOld) {
    paint("hero.png", {"blue", "lime"});
    display->spawn(10, 10, Image("hero.png").region(10, 0, 10, 10));
    display->spawn(10, 10, Image("later.png"), 20, 0);
    ASSERT_TRUE(shows(5, "lime"));
    paint("hero.png", {"blue", "yellow", "blue"});
    paint("later.png", {"cyan"});
    EXPECT_TRUE(shows(5, "yellow"));
    EXPECT_TRUE(shows(25, "cyan"));

    settle();
    project.write("hero.png", "half a file");
    std::filesystem::remove(project.path("later.png"));
    settle();
    EXPECT_EQ(display->next().at(5, 5), Color("yellow"));
    EXPECT_EQ(display->next().at(25, 5), Color("cyan"));
    paint("hero.png", {"blue", "white"});
    EXPECT_TRUE(shows(5, "white"));
}

TEST_F(Live, AChangedDataFileGoesToItsHandlerAndOneWithNoneRestartsTheGame) {
    project.write("tuning.json", "1");
    project.write("words.txt", "old");
    std::vector<int> seen;
    seen.push_back(
        display->loadJson("tuning.json", [&](const Json& json) { seen.push_back(json.integer()); }).integer());
    EXPECT_EQ(display->loadText("words.txt"), "old");
    for (const char* content : {"{", "22"}) {
        settle();
        project.write("tuning.json", content);
    }
    EXPECT_TRUE(eventually([&] { return display->frame(display->deltaTime()) && seen.size() > 1; }));
    EXPECT_THAT(seen, ElementsAre(1, 22));
    project.write("words.txt", "newer");
    EXPECT_TRUE(eventually([&] { return !display->frame(display->deltaTime()); }));
}

TEST_F(Live, AShaderChangesInPlaceAndABrokenOneLeavesTheOld) {
    display = std::make_unique<Offscreen>(Renderer::Gl);
    project.write("ink.glsl", "vec4 effect(vec2 uv) { return vec4(1, 0, 0, 1); }");
    display->spawn(10, 10).setShader(display->loadShader("ink.glsl").clone());
    ASSERT_TRUE(shows(5, "red"));
    project.write("ink.glsl", "vec4 effect(vec2 uv) {\n return vec4(0.0, 0, 1, 1); }");
    EXPECT_TRUE(shows(5, "blue"));
    settle();
    project.write("ink.glsl", "vec4 effect(vec2 uv) {\n\n oops }");
    settle();
    EXPECT_EQ(display->next().at(5, 5), Color("blue"));
    EXPECT_THAT(reports.all, testing::Contains(HasSubstr("ink.glsl:3: ")));
}

TEST_F(Live, AMapsTilesChangeInPlaceAndWhatTheGameChangedStays) {
    paint("tiles.png", {"blue", "lime"});
    saveMap("1,1,2");
    TileMap loaded = display->loadMap("a.tmx");
    TileMap map = std::move(loaded);
    const MapObject* door = map.object("door");
    map.remove(0, 0);
    map.setSolid(2);
    TileKind marked = map.kind(1);
    marked.type = "water";
    map.setKind(1, marked);
    ASSERT_TRUE(shows(15, "blue"));

    saveMap("1,2,0");
    EXPECT_TRUE(shows(15, "lime"));
    EXPECT_EQ(map.idAt(0, 0), 0);
    EXPECT_EQ(map.idAt(2, 0), 0);
    EXPECT_TRUE(display->isSolid({12, 2, 2, 2}));
    EXPECT_EQ(map.object("door"), door);
    EXPECT_EQ(map.kind(1).type, "water");

    paint("tiles.png", {"blue", "lime", "yellow"});
    saveMap("1,3,0");
    EXPECT_TRUE(shows(15, "yellow"));

    settle();
    project.write("a.tmx", "<map");
    settle();
    EXPECT_EQ(map.idAt(1, 0), 3);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Live, AnLdtkLevelsValuesAndTilesChangeInPlace) {
    std::string text = contentsOf(FIXTURES "/formats/world.ldtk");
    const auto saveWith = [&](const std::string& from, const std::string& to) {
        project.write("world.ldtk", text.replace(text.find(from), from.size(), to));
    };
    paint("tiles.png", {"blue", "blue", "blue", "lime", "lime", "yellow", "yellow"});
    saveWith("\"intGridCsv\": [0,0, 1,0]", R"("intGridCsv": [0,0, 1,0], "autoLayerTiles": [{"px": [16, 0], "t": 0}])");
    const TileMap map = display->loadMap("world.ldtk#Cave");
    ASSERT_TRUE(shows(18, "blue"));

    saveWith(R"([0,0, 1,0], "autoLayerTiles": [{"px": [16, 0], "t": 0})",
             R"([1,0, 0,0], "autoLayerTiles": [{"px": [16, 0], "t": 2}, {"px": [2, 0], "t": 3})");
    EXPECT_TRUE(shows(18, "lime"));
    EXPECT_TRUE(shows(8, "yellow"));
    EXPECT_TRUE(display->isSolid({4, 4, 2, 2}) && !display->isSolid({4, 20, 2, 2}));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Live, AChangeInTheInstantOfLoadingIsSeenThoughTheFilesTimeAndSizeAreTheSame) {
    paint("tiles.png", {"blue", "lime"});
    saveMap("1,1,1");
    const auto time = std::filesystem::last_write_time(project.path("a.tmx"));
    const TileMap map = display->loadMap("a.tmx");
    saveMap("2,1,1");
    std::filesystem::last_write_time(project.path("a.tmx"), time);
    EXPECT_TRUE(shows(5, "lime"));
}

TEST_F(Live, AMovedObjectAsksForARestart) {
    paint("tiles.png", {"blue"});
    saveMap("1,1,1");
    const TileMap map = display->loadMap("a.tmx");
    saveMap("1,1,1", 20);
    display->after(30'000, [&] { display->stop(); });
    EXPECT_EQ(display->run(), restartStatus);
}

/// Takes an attribute of Tiled's text.
struct LiveText : Live, testing::WithParamInterface<const char*> {};

TEST_P(LiveText, ANewStyleAsksForARestart) {
    const auto saveSign = [&](const std::string& style) {
        project.write("a.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="10" tileheight="10">
            <objectgroup name="signs"><object id="1" width="60" height="40"><text )" +
                                   style + ">Mind the gap</text></object></objectgroup></map>");
    };
    saveSign("");
    const TileMap map = display->loadMap("a.tmx");
    ASSERT_EQ(map.error, "");
    saveSign(GetParam());
    display->after(30'000, [&] { display->stop(); });
    EXPECT_EQ(display->run(), restartStatus);
}
INSTANTIATE_TEST_SUITE_P(, LiveText, testing::Values("bold='1'", "italic='1'", "fontfamily='serif'", "wrap='1'"));

TEST_F(Live, OnlyAChangedSheetAsksForARestart) {
    const auto saveSheet = [&](int ms) {
        project.write("hero.json",
                      R"({"meta": {"image": "hero.png"}, "frames": [{"frame": {"x": 0, "y": 0, "w": 10, "h": 10},
            "duration": )" +
                          std::to_string(ms) + "}]}");
    };
    paint("hero.png", {"blue"});
    saveSheet(100);
    display->spawn<Sprite>(display->loadSheet("hero.json"), 0, 0);
    ASSERT_TRUE(shows(5, "blue"));
    saveSheet(100);
    paint("hero.png", {"lime"});
    ASSERT_TRUE(shows(5, "lime"));

    saveSheet(2000);
    display->after(30'000, [&] { display->stop(); });
    EXPECT_EQ(display->run(), restartStatus);
}

} // namespace
} // namespace limner
