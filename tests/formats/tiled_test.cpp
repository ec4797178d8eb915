#include "image_source.hpp"
#include "support/folder.hpp"
#include "support/level.hpp"
#include "support/tiled_text.hpp"

namespace limner {
namespace {

using Tiled = InMemory;
using testing::AllOf;

constexpr const char* plainTileset =
    R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>)";

std::string tmx(const std::string& body, const std::string& tileset = plainTileset, const std::string& more = "") {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map width=\"3\" height=\"2\" tilewidth=\"16\" "
           "tileheight=\"16\" " +
           more + ">\n" + tileset + "\n" + body + "\n</map>\n";
}

std::string tmxLayer(const std::string& data, const std::string& form = R"(encoding="csv")") {
    return R"(<layer name="Ground" width="3" height="2"><data )" + form + ">\n" + data + "\n</data></layer>";
}

std::string
tmj(const std::string& layers,
    const std::string& tileset = R"({"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "t.png"})") {
    return "{\"type\": \"map\", \"width\": 3, \"height\": 2, \"tilewidth\": 16, \"tileheight\": 16,\n\"tilesets\": [" +
           tileset + "],\n\"layers\": [" + layers + "]}\n";
}

std::string idsOf(const TileMap& map) {
    std::string text;
    for (const Tile& t : map.tiles())
        text +=
            std::to_string(t.tx) + "," + std::to_string(t.ty) + "=" + std::to_string(t.tid) + (t.flipX ? "x " : " ");
    return text;
}

TEST_F(Tiled, ReadsEveryFormOfLayerAlikeInXmlAndJson) {
    const std::vector<TileId> gids{1, 0, 8, 0, 2 | tileFlipX, 3};
    const std::string json = R"({"type": "tilelayer", "width": 3, "height": 2, )";
    std::vector forms{
        tmx(tmxLayer("1,0,8,\n0,2147483650,3")), tmj(json + "\"data\": [" + csvOf(gids) + "]}"),
        tmx(tmxLayer(R"(<tile gid="1"/><tile/><tile gid="8"/><tile gid="0"/><tile gid="2147483650"/><tile gid="3"/>)",
                     ""))};
    for (const std::string packing : {"", "zlib", "gzip", "zstd"}) {
        const std::string data = base64Of(gids, packing);
        forms.push_back(tmx(tmxLayer("   " + data, R"(encoding="base64" compression=")" + packing + "\"")));
        forms.push_back(tmj(json + replaced(R"("encoding": "base64", "compression": "?", "data": ")", "?", packing)
                                       .append(replaced(data, "/", "\\/"))
                                       .append("\"}")));
    }
    for (const std::string& form : forms) {
        EXPECT_EQ(idsOf(loadMap(form)), "0,0=1 2,0=8 1,1=2x 2,1=3 ") << form;
        EXPECT_EQ(idsOf(loadMap("\xef\xbb\xbf" + replaced(form, "\n", "\r\n"))), "0,0=1 2,0=8 1,1=2x 2,1=3 ") << form;
    }
}

TEST_F(Tiled, ACapsuleHasRoundEndsAndAnObjectItsOpacity) {
    const std::string solid =
        R"(<objectgroup mode="add"><properties><property name="solid" type="bool" value="true"/></properties>)";
    for (
        const std::string& form :
        {tmx(solid + R"(<object id="1" width="100" height="20" opacity="0.25"><capsule/></object></objectgroup>)"),
         tmj(R"({"type": "objectgroup", "mode": "add", "properties": [{"name": "solid", "type": "bool", "value": true}],
                  "objects": [{"id": 1, "width": 100, "height": 20, "opacity": 0.25, "capsule": true}]})")}) {
        TileMap map = loadMap(form);
        EXPECT_EQ(map.object(1)->shape, MapObject::Shape::Capsule);
        EXPECT_EQ(map[0].blend, Blend::Add);
        EXPECT_FALSE(world.isSolid({0, 0, 2, 2}) || world.isSolid({98, 18, 2, 2}));
        EXPECT_TRUE(world.isSolid({10, 0, 1, 0.5}) && world.isSolid({99.5, 10, 1, 1})); // an ellipse lacks the first
        EXPECT_EQ(map.take(*map.object(1)).alpha, 0.25);
    }
    const Reports reports;
    loadMap(tmx(R"(<objectgroup name="Fog" mode="overlay"/>)"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"Fog\" has the blend mode \"overlay\"")));
}

TEST_F(Tiled, AnObliqueMapShearsItsCellsAndShapesButNotItsTilesPictures) {
    const std::string body =
        tmxLayer("0,0,0,0,0,1") + R"(<objectgroup><object id="1" x="16" y="16" width="16" height="16"/>
        <object id="2" gid="1" x="16" y="32"/></objectgroup>)";
    TileMap map = loadMap(tmx(body, plainTileset, R"(orientation="oblique" skewx="8" skewy="-4")"));
    map.setSolid(1);
    EXPECT_EQ(map.bounds(), (Rect{0, -12, 64, 44}));
    EXPECT_EQ(map.tiles().at(0).box(), (Rect{48, 8, 16, 16}));
    EXPECT_EQ(map.cellBox(2, 1), (Rect{40, 4, 24, 20}));
    EXPECT_EQ(map.cellAt({42, 9}), (Cell{2, 1}));
    EXPECT_TRUE(world.isSolid({42, 9, 1, 1}) && !world.isSolid({41, 20, 1, 1}));
    EXPECT_THAT(map.object(1)->points, ElementsAre(Point{24, 12}, Point{40, 8}, Point{48, 24}, Point{32, 28}));
    EXPECT_EQ(map.object(2)->box(), (Rect{32, 12, 16, 16}));
    EXPECT_THAT(errorOf([&] { loadMap(tmx("", "", R"(orientation="oblique" skewx="16" skewy="16")")); }),
                HasSubstr("has a skew"));
}

TEST_F(Tiled, AProjectsClassesGiveTheirDefaults) {
    folder["game/g.tiled-project"] = R"({"propertyTypes": [{"type": "enum", "name": "Mood", "values": ["calm"]},
        {"type": "class", "name": "Slime", "members": [{"name": "solid", "type": "bool", "value": true},
            {"name": "cry", "type": "file", "value": "sound/cry.ogg"},
            {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 5, "glow": "#80ff0000"}}]},
        {"type": "class", "name": "Stats", "members": [{"name": "hp", "type": "int", "value": 1},
            {"name": "speed", "type": "float", "value": 0.5}, {"name": "glow", "type": "color", "value": ""}]}]})";
    const std::string tileset = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/>
        <tile id="0" type="Stats"><properties><property name="hp" type="int" value="2"/></properties></tile></tileset>)";
    const std::string objects =
        R"(<objectgroup class="Stats"><object id="1" type="Slime" width="9" height="9"><properties>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="speed" type="float" value="3"/></properties></property>
        </properties></object><object id="2" gid="1"/><object id="3" gid="1" type="Other"/></objectgroup>)";
    using Values = decltype(Properties::values);
    const auto check = [](TileMap map) {
        EXPECT_EQ(map.object(1)->properties.values, (Values{{"solid", "true"},
                                                            {"cry", "game/sound/cry.ogg"},
                                                            {"stats.hp", "5"},
                                                            {"stats.speed", "3"},
                                                            {"stats.glow", "#ff000080"}}));
        EXPECT_EQ(map.object(1)->solid, Solid::Block);
        EXPECT_EQ(map.object(2)->properties.values, (Values{{"hp", "2"}, {"speed", "0.5"}, {"glow", ""}}));
        EXPECT_EQ(map.object(3)->properties.values, (Values{{"hp", "2"}}));
        EXPECT_EQ(map.kind(1).properties.kinds.at("speed"), Properties::Kind::Number);
        EXPECT_EQ(map[0].properties.number("hp"), 1);
    };
    check(loadMap(tmx(
        objects + R"(<properties><property name="p" type="file" value="../g.tiled-project"/></properties>)", tileset)));
    EXPECT_FALSE(loadMap(tmx(objects, tileset)).object(1)->properties.has("solid"));
    const auto throughProject = [&] { return readTileMap(world, MapPath("game/g.tiled-project#maps/a.tmx"), files()); };
    check(throughProject());

    folder["game/g.tiled-project"] =
        replaced(folder["game/g.tiled-project"], R"("propertyType": "Stats")", R"("propertyType": "Slime")");
    EXPECT_THAT(errorOf(throughProject), HasSubstr("a class that holds itself"));
}

TEST_F(Tiled, ReadsInfiniteMapsWithChunksFarApart) {
    const std::string xml = tmx(tmxLayer(R"(<chunk x="-999984" y="-16" width="2" height="1">1,2</chunk>
        <chunk x="999000" y="999000" width="1" height="2">0,3</chunk>)") +
                                    tmxLayer(""),
                                plainTileset, R"(infinite="1")");
    const std::string json = replaced(tmj(R"({"type": "tilelayer", "chunks": [
        {"x": -999984, "y": -16, "width": 2, "height": 1, "data": [1, 2]},
        {"x": 999000, "y": 999000, "width": 1, "height": 2, "data": [0, 3]}]}, {"type": "tilelayer", "chunks": []})"),
                                      "\"map\",", R"("map", "infinite": true,)");
    for (const std::string& form : {xml, json}) {
        const TileMap map = loadMap(form);
        EXPECT_EQ(idsOf(map), "-999984,-16=1 -999983,-16=2 999000,999001=3 ");
        EXPECT_EQ(map.bounds().y, -256);
    }
}

TEST_F(Tiled, FindsEachFileFromTheFolderOfTheOneThatNamesIt) {
    folder["game/sets/à b.tsx"] = R"(<tileset tilewidth="16" tileheight="16"><image source="art/é.png"/>
        <tile id="0"><properties><property name="step" type="file" value="../s.wav"/></properties></tile></tileset>)";
    for (const std::string source : {"../sets/à b.tsx", R"(..\/sets\/\u00e0 b.tsx)", R"(..\\sets\\à b.tsx)"}) {
        const TileMap map = loadMap(tmj("", R"({"firstgid": 5, "source": ")" + source + "\"}"));
        EXPECT_EQ(map.kind(5).image.source()->root().path, "game/sets/art/é.png");
        EXPECT_EQ(map.kind(5).properties.text("step"), "game/s.wav");
    }
}

TEST_F(Tiled, ReadsTextAsEditorsSaveIt) {
    const std::string plain = tmx("<properties><property name=\"sign\">caf\xc3\xa9\nbar</property></properties>");
    const std::string latin = replaced(plain, "\xc3\xa9", "\xe9");
    std::string wide = "\xff\xfe";
    for (const char c : replaced(latin, "UTF-8", "UTF-16")) wide.append({c, '\0'});
    for (const std::string& form : {plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), wide,
                                    replaced(latin, "UTF-8", "ISO-8859-1")})
        EXPECT_EQ(loadMap(form).properties.text("sign"), "café\nbar");
    EXPECT_THAT(errorOf([&] { loadMap(latin); }), AllOf(HasSubstr("line 4"), HasSubstr("encoding")));
}

TEST_F(Tiled, ReadsPropertiesOfEveryType) {
    const std::string xml = tmx(R"(<properties><property name="n" type="float" value="1.5"/>
        <property name="b" type="bool" value="true"/><property name="c" type="color" value="#80ff0001"/>
        <property name="k" type="class"><properties><property name="hp" type="int" value="7"/></properties></property>
        </properties>)");
    const std::string json =
        replaced(tmj(""), "\"map\",", R"("map", "properties": [{"name": "n", "type": "float", "value": 1.5},
        {"name": "b", "type": "bool", "value": true}, {"name": "c", "type": "color", "value": "#80ff0001"},
        {"name": "k", "type": "class", "value": {"hp": 7}}],)");
    for (const std::string& form : {xml, json}) {
        const Reports reports;
        const Properties properties = loadMap(form).properties;
        EXPECT_EQ(properties.number("n") + properties.number("k.hp") + properties.number("none", 100), 108.5);
        EXPECT_TRUE(properties.flag("b"));
        EXPECT_EQ(properties.color("c"), Color(255, 0, 1, 128));
        EXPECT_EQ(properties.number("b", 3), 3);
        EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"b\" is \"true\"; expected a number")));
    }
}

TEST_F(Tiled, PropertiesKeepTheirTypesInXmlAndJson) {
    const std::string xml = tmx(R"(<properties><property name="hp" type="int" value="2"/>
        <property name="speed" type="float" value="1.5"/><property name="key" type="object" value="4"/>
        <property name="locked" type="bool" value="false"/><property name="code" value="7"/>
        <property name="boss" type="class"><properties><property name="hp" type="int" value="7"/>
            <property name="word" value="true"/><property name="wings" type="class"><properties>
            <property name="open" type="bool" value="true"/></properties></property></properties></property>
        <property name="loot" type="list"><item type="int" value="3"/><item value="3"/></property></properties>)");
    const std::string json = replaced(tmj(""), "\"map\",", R"("map", "properties": [
        {"name": "hp", "type": "int", "value": 2}, {"name": "speed", "type": "float", "value": 1.5},
        {"name": "key", "type": "object", "value": 4}, {"name": "locked", "type": "bool", "value": false},
        {"name": "code", "type": "string", "value": "7"},
        {"name": "boss", "type": "class", "value": {"hp": 7, "word": "true", "wings": {"open": true}}},
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "string", "value": "3"}]}],)");
    using enum Properties::Kind;
    const decltype(Properties::kinds) expected{{"hp", Number},           {"speed", Number},   {"key", Number},
                                               {"locked", Flag},         {"boss.hp", Number}, {"loot.0", Number},
                                               {"boss.wings.open", Flag}};
    for (const std::string& form : {xml, json}) {
        const Properties properties = loadMap(form).properties;
        EXPECT_EQ(properties.kinds, expected) << form;
        EXPECT_EQ(properties.text("code") + properties.text("boss.word") + properties.text("loot.1"), "7true3");
    }
}

TEST_F(Tiled, AnObjectTakesPropertyTypesFromItsTileAndTemplateUnlessItOverridesThem) {
    folder["game/maps/s.tsx"] = R"(<tileset tilewidth="16" tileheight="16"><image source="t.png"/><tile id="0">
        <properties><property name="a" type="int" value="1"/><property name="b" type="int" value="1"/>
        <property name="c" type="int" value="1"/></properties></tile></tileset>)";
    folder["game/maps/t.tj"] = R"({"type": "template", "tileset": {"firstgid": 1, "source": "s.tsx"},
        "object": {"gid": 1, "properties": [{"name": "b", "type": "bool", "value": true}]}})";
    TileMap map = loadMap(tmx(R"(<objectgroup><object id="1" template="t.tj">
        <properties><property name="c" value="1"/></properties></object></objectgroup>)",
                              R"(<tileset firstgid="1" source="s.tsx"/>)"));
    using enum Properties::Kind;
    EXPECT_THAT(map.object(1)->properties.kinds, ElementsAre(testing::Pair("a", Number), testing::Pair("b", Flag)));
    EXPECT_EQ(map.kind(1).properties.kinds.size(), 3);
}

TEST_F(Tiled, FoldsGroupsIntoTheirLayers) {
    TileMap map = loadMap(tmx(R"(<group offsetx="5" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000" visible="0">
        <properties><property name="layer" value="2"/></properties>
        <objectgroup name="In" offsetx="1" offsety="2" opacity="0.5" parallaxx="0.5" tintcolor="#80ffff"><object name="o" x="10" y="10"/>
        </objectgroup></group><imagelayer name="After" repeatx="1"><image source="sky.png"/></imagelayer>)"));
    const MapLayer& in = map["In"];
    EXPECT_TRUE(in.hidden && in.alpha == 0.25 && in.layer == 2);
    EXPECT_EQ(in.parallax, (Point{0.25, 1}));
    EXPECT_EQ(in.tint, Color(128, 128, 0));
    EXPECT_EQ(map.object("o")->box(), (Rect{16, 12, 0, 0}));
    EXPECT_TRUE(map["After"].repeatX && !map["After"].hidden && map["After"].layer == 2);
}

TEST_F(Tiled, PlacesObjectsAsComponentsWithWhatTheirTemplatesAndTilesGive) {
    folder["game/maps/s.tsx"] =
        R"(<tileset tilewidth="16" tileheight="16"><image source="t.png"/><tile id="2" class="coin">
        <properties><property name="worth" value="1"/><property name="shine" value="2"/><property name="spin" value="3"/></properties></tile></tileset>)";
    folder["game/maps/t/coin.tx"] =
        R"(<template><tileset firstgid="11" source="../s.tsx"/><object name="gold" gid="13" width="32" height="8">
        <properties><property name="worth" value="10"/><property name="shine" value="20"/></properties></object></template>)";
    folder["game/maps/t/path.tj"] =
        R"({"type": "template", "object": {"type": "route", "polyline": [{"x": 0, "y": 0}, {"x": 10, "y": 0}]}})";
    const std::string objects = R"(<objectgroup><object id="1" template="t/coin.tx" x="100" y="50">
        <properties><property name="worth" value="100"/></properties></object>
        <object id="2" template="t/path.tj" x="5" y="5" rotation="90"/><object id="3" x="40" y="0" width="20" height="10" rotation="90"/></objectgroup>)";
    // The map need not list the template's tileset.
    for (const char* tileset : {R"(<tileset firstgid="1" source="s.tsx"/>)", plainTileset, ""}) {
        TileMap map = loadMap(tmx(objects, tileset));
        MapObject& coin = *map.objects("coin").at(0);
        EXPECT_EQ(coin.box(), (Rect{100, 42, 32, 8}));
        EXPECT_EQ(coin.name, "gold");
        EXPECT_EQ(coin.properties.number("worth") + coin.properties.number("shine") + coin.properties.number("spin"),
                  123);
        EXPECT_THAT(map.objects("route").at(0)->points, ElementsAre(Point{5, 5}, Point{5, 15}));
        EXPECT_EQ(map.object(3)->box().center(), (Point{35, 10}));
        const Component taken = map.take(coin);
        EXPECT_TRUE(taken.box() == coin.box() && taken.image == map.kind(coin.tile).image && coin.hidden);
    }
}

TEST_F(Tiled, AnAnimatedObjectGoesOnPlayingOnceTaken) {
    TileMap map = loadMap(tmx(
        R"(<objectgroup><object id="1" gid="1"/></objectgroup>)",
        replaced(
            plainTileset, "</tileset>",
            R"(<tile id="0"><animation><frame tileid="3" duration="50"/><frame tileid="5" duration="50"/></animation></tile></tileset>)")));
    const Sprite& coin = world.spawn<Sprite>(map.take(*map.object(1)));
    EXPECT_EQ(coin.image, map.kind(4).image);
    steps(world, 4);
    EXPECT_EQ(coin.image, map.kind(6).image);
}

TEST_F(Tiled, AGrownTilesetDoesNotTakeTheNextOnesIds) {
    const TileMap map = loadMap(
        tmx(tmxLayer("1,3,0,0,0,0"), R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/>
        <tile id="0"><animation><frame tileid="5" duration="9"/></animation></tile></tileset>
        <tileset firstgid="3" tilewidth="16" tileheight="16"><image source="b.png"/></tileset>)"));
    EXPECT_EQ(map.kind(3).image.source()->root().path, "game/maps/b.png");
    const ImageSource& frame = *map.kind(map.kind(1).frames.at(0).id).image.source();
    EXPECT_EQ(frame.root().path, "game/maps/a.png");
    EXPECT_TRUE(frame.regionIn({0, 0, 64, 32}).box == (PixelRect{16, 16, 16, 16}));
}

TEST_F(Tiled, UsesAnImagesRealSizeAndTheStatedSizeOnlyIfItFailsToLoad) {
    const std::string stale = R"(<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="t.png" width="32" height="16"/></tileset>)";
    EXPECT_EQ(idsOf(loadMap(tmx(tmxLayer("8,0,0,0,0,0"), stale))), "0,0=8 ");
    imageSize.reset();
    EXPECT_EQ(idsOf(loadMap(tmx(tmxLayer("2,0,0,0,0,0"), stale))), "0,0=2 ");
}

TEST_F(Tiled, ReportsATileThatNoTilesetHasAndKeepsTheRest) {
    const Reports reports;
    EXPECT_EQ(idsOf(loadMap(tmx(tmxLayer("1,0,9,0,70,2")))), "0,0=1 2,1=2 ");
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr(R"(a.tmx": line 4: the layer "Ground" holds tile 9 at 2, 0)")));
}

TEST_F(Tiled, ReadsTheTablesOfOldJson) {
    const TileMap map = loadMap(tmj("", R"({"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "t.png",
        "properties": {"point": 12}, "propertytypes": {"point": "int"}, "tileproperties": {"1": {"solid": true}},
        "tiles": {"1": {"type": "wall"}}})"));
    EXPECT_TRUE(map.kind(2).solid == Solid::Block && map.kind(2).type == "wall");
}

TEST_F(Tiled, CollisionShapesAreSolidConcaveOrFlipped) {
    const std::string tileset = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="t.png"/>
        <tile id="0"><objectgroup><object x="0" y="0"><polygon points="0,0 4,0 4,12 16,12 16,16 0,16"/></object></objectgroup></tile>
        <tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"><ellipse/></object></objectgroup></tile>
        <tile id="2"><properties><property name="oneWay" type="bool" value="true"/></properties></tile></tileset>)";
    const TileMap map = loadMap(tmx(tmxLayer(csvOf({1, 1 | tileFlipX, 1 | tileFlipDiagonal, 2, 3, 4})), tileset));
    const auto solid = [&](double x, double y) { return world.isSolid({x, y, 1, 1}); };
    EXPECT_TRUE(solid(1, 1) && solid(14, 14) && !solid(10, 5));
    EXPECT_TRUE(solid(30, 1) && !solid(17, 1));
    EXPECT_TRUE(solid(33, 1) && solid(46, 14) && !solid(33, 14));
    EXPECT_TRUE(solid(8, 24) && !solid(0, 30));
    EXPECT_TRUE(!solid(24, 24) && !solid(40, 24));
    EXPECT_FALSE(world.rayCast({24, 40}, {24, 17}));
}

TEST_F(Tiled, ASolidPropertyMakesWallsOfHiddenLayersAndOfObjects) {
    const std::string solid = R"(<properties><property name="solid" type="bool" value="true"/></properties>)";
    TileMap map = loadMap(tmx(replaced(tmxLayer("0,0,0,1,0,0"), "<data", solid + "<data") +
                              R"(<objectgroup visible="0">)" + solid +
                              R"(<object name="door" x="50" y="0" width="8" height="32"/>
                                 <object x="100" y="40"><polyline points="0,0 50,-10"/></object></objectgroup>)"));
    std::array fallers{walker(0, -50), walker(49, -50), walker(115, -50)};
    for (Component& faller : fallers) world.add(faller);
    steps(world, 60);
    EXPECT_EQ(fallers[0].y, 2);
    EXPECT_EQ(fallers[1].y, -14);
    EXPECT_NEAR(fallers[2].y, 21, 1e-6);
    map.take(*map.object("door"));
    steps(world, 60);
    EXPECT_GT(fallers[1].y, 100);
}

TEST_F(Tiled, RejectsInvalidFilesWithTheCause) {
    folder["game/maps/self.tx"] = R"(<template><object template="./self.tx"/></template>)";
    folder["game/maps/self.tsx"] = R"(<tileset source="self.tsx"/>)";
    const auto packed = [](const std::string& data, const std::string& packing) {
        return tmx(tmxLayer(data, R"(encoding="base64" compression=")" + packing + "\""));
    };
    const std::vector<TileId> flood(1'000'000);
    std::string nested;
    for (int i = 0; i < 100'000; ++i) nested += "<group>";
    const std::vector<std::pair<std::string, std::string>> cases{
        {" \n", "it is empty"},
        {"PK", "neither XML nor JSON"},
        {"<html/>", "it holds \"html\"; expected a Tiled map"},
        {R"({"type": "world"})", "it holds \"world\""},
        {"{\"a\":\n 1,}", "line 2"},
        {tmj(R"({"type": "TileLayer"})"), "expected one of tilelayer, objectgroup"},
        {tmx(tmxLayer("1,2,3")), "line 4: the layer \"Ground\" holds 3 tiles, but its stated size is 6"},
        {tmx(tmxLayer("1,1,1,1,1,1,1")), "more than the 6 tiles"},
        {tmx(tmxLayer("1,1,-1,1,1,1")), "holds \"-1\""},

        {tmx(tmxLayer("", R"(encoding="hex")")), "encoding \"hex\""},
        {packed(base64Of(flood, "zlib"), "zlib"), "more than the 6 tiles"},
        {packed(base64Of(flood, "zstd"), "zstd"), "more than the 6 tiles"},
        {packed(base64Of({1, 2, 3, 4, 5, 6}, "gzip").substr(0, 24), "gzip"), "cut short"},
        {packed(base64Of({1, 2, 3, 4, 5, 6}, "zstd").substr(0, 16), "zstd"), "cut short"},
        {packed("AAAAAAAAAAAA", "zlib"), "damaged"},
        {packed("AA*A", ""), "not base64"},
        {packed("AAAA", "lzma"), "compression \"lzma\""},
        {tmx("", R"(<tileset firstgid="1" source="lost.tsx"/>)"),
         "its tileset \"game/maps/lost.tsx\": there is no such file"},
        {tmx("", R"(<tileset firstgid="1" source="self.tsx"/>)"), "names a tileset instead of holding one"},
        {tmx("", std::string(plainTileset) + plainTileset), "the same firstgid"},

        {tmx("", replaced(plainTileset, "\"1\"", "\"1048570\"")), "limit of 1048575 tile ids"},
        {tmx(R"(<objectgroup><object template="self.tx"/></objectgroup>)"),
         "self.tx\": line 1: the object names its own file"},
        {tmx(R"(<objectgroup><object id="4" x="1,5"/></objectgroup>)"), R"(the object with the id "4" has x "1,5")"},
        {replaced(tmx(""), R"(tilewidth="16" tileheight="16" >)", "tilewidth=\"0\">"),
         "tilewidth \"0\"; expected a whole number from 1"},
        {tmx("", plainTileset, R"(orientation="round")"), "\"round\"; expected one of orthogonal, isometric"},
        {replaced(tmx(""), "width=\"3\"", "width=\"2000000\""), "from 0 to 1000000"},
        {tmx(R"(<layer width="20000" height="20000"><data encoding="csv"/></layer>)"), "limit of 134217728 cells"},
        {tmx(nested), "nested more than 200 deep"},
        {"{\"a\":" + std::string(100'000, '['), "nested more than 200 deep"},
        {R"(<!DOCTYPE map [<!ENTITY a "b">]><map/>)", "DOCTYPE"},
    };
    for (const auto& each : cases) EXPECT_THAT(errorOf([&] { loadMap(each.first); }), HasSubstr(each.second));
}

TEST_F(Tiled, RejectsAFileTruncatedAtAnyByte) {
    for (const std::string& whole :
         {tmx(tmxLayer("1,2,3,4,5,6")), tmj(R"({"type": "tilelayer", "width": 1, "height": 1, "data": [1]})")})
        for (std::size_t length = 1; length + 1 < whole.size(); ++length)
            EXPECT_THAT(errorOf([&] { loadMap(whole.substr(0, length)); }), HasSubstr("cut short")) << length;
}

} // namespace
} // namespace limner
