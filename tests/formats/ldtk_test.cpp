#include "image_source.hpp"
#include "support/folder.hpp"
#include "support/level.hpp"
#include "support/tiled_text.hpp"
#include "tiles/tile_store.hpp"

#include <fstream>
#include <sstream>

namespace limner {
namespace {

struct Ldtk : InMemory {
    TileMap load(const std::string& text, const std::string& part = "") {
        folder["game/world.ldtk"] = text;
        return readTileMap(world, MapPath("game/world.ldtk" + part), files());
    }
    std::string errorWith(const std::string& from, const std::string& to, const std::string& part = "") {
        return errorOf([&] { load(replaced(project, from, to), part); });
    }
    /// Which of the 16-pixel cells from that corner are solid, row by row.
    std::string solidCells(int columns, int rows, Point corner = {}) {
        std::string all;
        for (int ty = 0; ty < rows; ++ty, all += ' ')
            for (int tx = 0; tx < columns; ++tx)
                all += world.isSolid({corner.x + tx * 16 + 6, corner.y + ty * 16 + 6, 4, 4}) ? '#' : '.';
        return all;
    }
    static std::string fixture() {
        std::stringstream text;
        text << std::ifstream(FIXTURES "/formats/world.ldtk").rdbuf();
        return text.str();
    }

    std::string project = fixture();
    Reports reports;
};

TEST_F(Ldtk, TheFirstLevelLoadsAtTheOriginWhateverTheFilesLineEnds) {
    for (const std::string& form : {project, "\xef\xbb\xbf" + replaced(project, "\n", "\r\n")}) {
        TileMap map = load(form);
        EXPECT_EQ(map.bounds(), (Rect{0, 0, 64, 48}));
        EXPECT_EQ(map.background, Color("navy"));
        EXPECT_EQ(map.properties.text("music"), "sound/hall.ogg");
        ASSERT_EQ(map.layerCount(), 4);
        EXPECT_TRUE(map[0].name == "__background" && map[1].name == "Decor" && map[3].name == "Entities");
        ASSERT_EQ(map.levels.size(), 2);
        EXPECT_THAT(map.levels[0].neighbours, ElementsAre("Cave"));
        EXPECT_TRUE(map.levels[0].loaded && !map.levels[1].loaded);
        EXPECT_EQ(map.levels[1].box, (Rect{-32, 16, 32, 32}));
    }
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Ldtk, IntGridValuesAreTilesThatAreSolidByTheirNames) {
    TileMap map = load(project);
    EXPECT_EQ(solidCells(4, 3), "...# ...# #### "); // the door is solid by its tag
    EXPECT_EQ(map.idAt(0, 1), map.kindNamed("ladder"));
    EXPECT_EQ(map.kindNamed("ladder"), 2);
    EXPECT_EQ(map.kind(1).properties.text("group"), "Walls");
    Component hero = walker(34, -20);
    world.add(hero);
    steps(world, 30);
    EXPECT_EQ(hero.y, 2); // on the one-way value

    map = load(replaced(project, "\"Walls\"", "\"Earth\""));
    EXPECT_EQ(solidCells(4, 3), "#..# #..# #### "); // no value is named as a wall, so the layer's name counts
    map = load(replaced(replaced(project, "\"Walls\"", "\"Earth\""), "Collisions", "Terrain"));
    EXPECT_EQ(solidCells(4, 3), "...# ...# .... ");
}

TEST_F(Ldtk, TilesHaveTheirTagsDataAndFlips) {
    const TileMap map = load(project);
    const TileKind& water = map.kind(map.idAt(0, 0, 1));
    EXPECT_TRUE(water.type == "Water" && water.properties.flag("Water") && water.properties.text("data") == "deep");
    EXPECT_EQ(water.image.source()->root().path, "game/tiles.png");
    EXPECT_TRUE(map.tiles(map.kindNamed("Water")).at(0).flipY);
}

TEST_F(Ldtk, EntitiesAreObjectsWithTypedFields) {
    TileMap map = load(project);
    const MapObject& player = *map.object("Player");
    EXPECT_EQ(&player, map.object("player-iid"));
    EXPECT_EQ(&player, map.object(player.id));
    EXPECT_EQ(player.box(), (Rect{20, 20, 8, 12}));
    EXPECT_EQ(player.shape, MapObject::Shape::Ellipse);
    const decltype(Properties::values) expected{{"lives", "3"},
                                                {"brave", "true"},
                                                {"code", "007"},
                                                {"cape", "#FF8000"},
                                                {"says.length", "3"},
                                                {"says.0", "Oh, héllo"},
                                                {"says.2", "Bye"},
                                                {"patrol.length", "1"},
                                                {"patrol.0.cx", "2"},
                                                {"patrol.0.cy", "1"},
                                                {"patrol.0.x", "40"},
                                                {"patrol.0.y", "24"},
                                                {"icon.image", "game/tiles.png"},
                                                {"icon.x", "16"},
                                                {"icon.y", "0"},
                                                {"icon.width", "16"},
                                                {"icon.height", "8"},
                                                {"tags.actor", "true"}};
    EXPECT_EQ(player.properties.values, expected);
    const auto& kinds = player.properties.kinds;
    EXPECT_TRUE(kinds.at("lives") == Properties::Kind::Number && kinds.at("brave") == Properties::Kind::Flag &&
                !kinds.contains("code"));

    const Properties door = map.objects("Door").at(0)->properties;
    EXPECT_EQ(map.take(*map.object("Door")).box(), (Rect{48, 0, 16, 32}));
    map = load(project, "#" + door.text("to.level"));
    EXPECT_EQ(map.object(door.text("to"))->box(), (Rect{4, 4, 8, 8}));
}

TEST_F(Ldtk, AWorldHasItsLevelsAtTheirPlacesInSharedLayers) {
    TileMap map = load(project, "#World");
    EXPECT_EQ(map.bounds(), (Rect{0, 16, 96, 48}));
    EXPECT_EQ(map.layerCount(), 4);
    EXPECT_EQ(solidCells(6, 3, {0, 16}), ".....# .....# #.#### ");
    EXPECT_EQ(map.object("player-iid")->properties.number("patrol.0.x"), 72);
    EXPECT_EQ(map.objects("Player").size(), 2);

    map = load(replaced(project, "Free", "LinearVertical"), "#World");
    EXPECT_EQ(map.levels[1].box, (Rect{0, 48, 32, 32}));
    map = load(replaced(project, R"("worldY": 32, "worldDepth": 0)", R"("worldY": 32, "worldDepth": 1)"), "#World");
    EXPECT_FALSE(map.levels[1].loaded);
    EXPECT_THAT(reports.all, ElementsAre());
    map = load(replaced(project, "\"worldX\": 0", "\"worldX\": 3"), "#World");
    EXPECT_EQ(solidCells(2, 1, {0, 48}), "#. ");
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"Collisions\" lies off the world's grid")));
}

TEST_F(Ldtk, LevelsMayBeInSeveralWorldsAndInFilesOfTheirOwn) {
    const std::size_t cave = project.find(R"({"identifier": "Cave")");
    folder["game/world/Cavé 1.ldtkl"] = project.substr(cave, project.rfind(']') - cave);
    const std::string stub =
        R"({"identifier": "Cave", "pxWid": 32, "pxHei": 32, "layerInstances": null, "externalRelPath": "world/Cavé 1.ldtkl"})";
    const std::string worlds =
        replaced(project.substr(0, project.find("\"levels\"")), R"("worlds": [],)", "") +
        R"("levels": [], "worlds": [{"identifier": "Up", "levels": [{"identifier": "Cave", "pxWid": 1, "pxHei": 1, "layerInstances": []}]},
                                  {"identifier": "Down", "levels": [)" +
        stub + "]}]}";
    EXPECT_EQ(load(worlds).bounds(), (Rect{0, 0, 16, 16}));
    for (const char* part : {"#Down", "#Down/Cave"}) {
        const TileMap map = load(worlds, part);
        EXPECT_EQ(solidCells(2, 2), ".. #. ") << part;
        EXPECT_EQ(map.kind(map.internals().layers[0].loose.value().all().at(1).id).image.source()->root().path,
                  "game/tiles.png");
    }
    EXPECT_THAT(errorOf([&] { readTileMap(world, MapPath("game/world/Cavé 1.ldtkl"), files()); }),
                HasSubstr("as in \"world.ldtk#Cave\""));
    EXPECT_THAT(errorOf([&] { load(worlds, "#Attic"); }),
                HasSubstr(R"(named "Attic". The world "Up" has "Cave"; "Down" has "Cave")"));
    folder.erase("game/world/Cavé 1.ldtkl");
    EXPECT_EQ(errorOf([&] { load(worlds, "#Down"); }), "its level \"game/world/Cavé 1.ldtkl\": there is no such file");
}

TEST_F(Ldtk, AFinerIntGridDividesTheMapsCells) {
    const TileMap map = load(
        replaced(project, "\"layers\": [",
                 R"("layers": [{"__type": "IntGrid", "uid": 9, "gridSize": 8, "intGridValues": [{"value": 2}]},)"));
    EXPECT_EQ(map.tileWidth(), 8);
    EXPECT_EQ(solidCells(4, 3), "...# ...# #### ");
    EXPECT_EQ(map.tiles(map.kindNamed("dirt")).size(), 16);
    EXPECT_EQ(map.kind(map.idAt(1, 3)).properties.number("value"), 2);
}

TEST_F(Ldtk, AProjectSavedAsJsonIsKnownByItsKeysAndOtherNamesMayHoldAHash) {
    folder["no#1/a.json"] = project;
    EXPECT_EQ(readTileMap(world, MapPath("no#1/a.json#Cave"), files()).bounds(), (Rect{0, 0, 32, 32}));
    EXPECT_EQ(MapPath("level#2.tmx").file, "level#2.tmx");
    EXPECT_EQ(MapPath("a.ldtk?v=2#Cave").file, "a.ldtk?v=2");
}

TEST_F(Ldtk, WhatIsNotDefinedIsReportedAndLeftOut) {
    EXPECT_EQ(load(replaced(project, "[2,0,0,0,", "[7,0,0,0,")).idAt(0, 0, 2), 0);
    EXPECT_EQ(load(replaced(project, "\"t\": 3", "\"t\": 4")).idAt(0, 0, 1), 0);
    EXPECT_EQ(
        load(replaced(project, "\"relPath\": \"tiles.png\"", "\"embedAtlas\": \"LdtkIcons\"")).object("Door")->tile, 0);
    EXPECT_THAT(reports.all,
                ElementsAre(HasSubstr("\"Collisions\" holds the value \"7\""), HasSubstr("\"Decor\" holds a tile that"),
                            HasSubstr("\"Decor\" has tiles, but no image")));
}

TEST_F(Ldtk, RejectsInvalidFilesWithTheCause) {
    EXPECT_EQ(errorWith("1,1,1,1]", "1,1,1]"),
              "its level \"Hall\": the layer \"Collisions\" has 11 values; expected 4x3");
    EXPECT_THAT(errorWith("\"defs\"", "\"deaf\""), HasSubstr("expected a project that LDtk saved"));
    EXPECT_THAT(errorWith("\"defUid\": 7", "\"defUid\": 8"), HasSubstr("the entity \"Door\" has defUid \"8\""));
    EXPECT_THAT(errorWith("[24, 32]", "[24]"), HasSubstr("has px \"24\"; expected 2 numbers"));
    EXPECT_THAT(errorWith("[36, 32]", "[1e12, 32]"), HasSubstr("a tile has px"));
    EXPECT_THAT(errorWith("[36, 32]", "[900000000, 32]"), HasSubstr("beyond the limit of 1000000 cells"));
    EXPECT_THAT(errorWith("\"tileGridSize\": 16", "\"tileGridSize\": 0"),
                HasSubstr("the tileset \"Tiles\" has tileGridSize"));
    EXPECT_THAT(errorWith("\"value\": 3", "\"value\": 1048575"), HasSubstr("limit of 1048575 tile ids"));
    EXPECT_THAT(errorWith("[9, 8]", std::string(300, '[') + std::string(300, ']')), HasSubstr("nested more than 200"));
    EXPECT_THAT(errorOf([&] { load(project.substr(0, 900)); }), HasSubstr("cut short"));
    EXPECT_EQ(errorOf([&] { load(" "); }), "it is empty");
}

} // namespace
} // namespace limner
