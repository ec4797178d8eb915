#include "support/common.hpp"
#include "tiles/cell_geometry.hpp"

#include <rapidcheck.h>

#include <set>

namespace limner {
namespace {

std::vector<Point> cellsOf(const std::vector<Tile>& tiles) {
    std::vector<Point> cells;
    cells.reserve(tiles.size());
    for (const Tile& tile : tiles) cells.push_back({1.0 * tile.tx, 1.0 * tile.ty});
    return cells;
}

struct Maps : testing::Test {
    World world;
    TileMap map{world, {20, 10}, {"green", Component(64, 64, "blue")}, {{1, 0, 2}, {2, 1, 0}}};
};

TEST_F(Maps, GiveEachTileItsExactCellAndItsTemplatesLook) {
    const Tile tile = map.rTile(2, 0).value_or(Tile());
    EXPECT_EQ(tile.box(), (Rect{40, 0, 20, 10}));
    EXPECT_EQ(tile.color, Color("blue"));
    EXPECT_EQ(tile.tid, 2);
    EXPECT_FALSE(map.rTile(1, 0) || map.rTile(-5, 900));
    EXPECT_EQ(map.bounds(), (Rect{0, 0, 60, 20}));
    EXPECT_EQ(map.cellAt({-0.5, 10}), (Cell{-1, 1}));
}

TEST_F(Maps, ListTilesRowByRowInAListThatRemovalsLeaveValid) {
    EXPECT_THAT(cellsOf(map.tiles(2)), ElementsAre(Point{2, 0}, Point{0, 1}));
    int removed = 0;
    for (const Tile& tile : map.tiles()) {
        map.remove(tile.tx, tile.ty);
        ++removed;
    }
    EXPECT_EQ(removed, 4);
    EXPECT_TRUE(map.tiles().empty());
}

TEST_F(Maps, SwitchAndStackAndAnEditChangesNeither) {
    EXPECT_EQ(map.addMap({{2}}), 1);
    EXPECT_EQ(map.idAt(0, 0), 1);
    map.show(1);
    map.add(1, 2, 1, 1);
    EXPECT_THAT(cellsOf(map.tiles()), ElementsAre(Point{0, 0}, Point{2, 1}));
    map.show({0, 1});
    EXPECT_EQ(map.tiles().size(), 6);
    EXPECT_EQ(map.idAt(0, 0), 2);
    EXPECT_EQ(map.idAt(0, 0, 0), 1);
}

TEST_F(Maps, CrashAsTheirTilesWouldTouchingIncluded) {
    EXPECT_TRUE(rc::check([&](std::uint64_t seed) {
        Random random(seed);
        Component probe;
        for (double* field : {&probe.x, &probe.y}) *field = 5 * random.integer(-4, 13);
        for (double* field : {&probe.width, &probe.height}) *field = 5 * random.integer(0, 4);
        probe.angle = random.chance(0.3) ? random.next() : 0;
        const TileId id = random.integer(0, 2);
        std::vector<Tile> expected = map.tiles(id);
        std::erase_if(expected, [&](const Tile& tile) { return !tile.crashWith(probe); });
        RC_ASSERT(cellsOf(map.tilesAt(probe, id)) == cellsOf(expected));
        RC_ASSERT(map.crashWith(probe, id) == !expected.empty());
    }));
}

TEST_F(Maps, GrowToAnyCellAndKeepFlags) {
    map.setKind(maxTileId, "red");
    map.add(maxTileId | tileFlipX, -1'000'000, 1'000'000);
    map.add(1 | tileFlipY, -999'999, 1'000'000);
    EXPECT_EQ(map.idAt(-1'000'000, 1'000'000), maxTileId);
    const Tile tile = map.rTile(-999'999, 1'000'000).value_or(Tile());
    EXPECT_TRUE(tile.flipY && !tile.flipX);
    EXPECT_EQ(map.tiles().size(), 6);
    EXPECT_TRUE(map.crashWith(Component(1e9, 1e9, "red", -1e8, 100)));
}

TEST_F(Maps, ReportAMissingLayerOrKindAndChangeNothing) {
    const Reports reports;
    map.add(9, 0, 0);
    map.add(2, 0, 0, 3);
    map.add(2, 2'000'000, 0);
    map.show(7);
    map["Sky"].alpha = 0;
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("id 9"), HasSubstr("no layer 3"), HasSubstr("2000000, 0"),
                                         HasSubstr("no layer 7"), HasSubstr("\"Sky\"")));
    EXPECT_EQ(map.idAt(0, 0), 1);
}

TEST_F(Maps, StaySolidWhenRelocatedUntilTheyAreDestroyed) {
    map.setSolid(2);
    const Rect inside{45, 2, 4, 4};
    EXPECT_TRUE(world.isSolid(inside));
    EXPECT_FALSE(world.isSolid({0, 0, 20, 10}));
    TileMap moved = std::move(map);
    moved[0].hidden = true;
    EXPECT_TRUE(world.isSolid(inside));
    moved.onlyIn = 1;
    EXPECT_FALSE(world.isSolid(inside));
    world.scene = 1;
    EXPECT_TRUE(world.isSolid(inside));
    moved = TileMap();
    EXPECT_FALSE(world.isSolid(inside));
    EXPECT_TRUE(moved.tiles().empty());
}

TEST(CellGeometry, FindTheCellsOfAPointAndOfAnAreaInEveryOrientation) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random(seed);
        const CellGeometry geometry({.tileWidth = 32,
                                     .tileHeight = 20,
                                     .orientation = static_cast<Orientation>(seed % 4),
                                     .rows = 7,
                                     .staggerColumns = random.chance(0.5),
                                     .staggerEven = random.chance(0.5),
                                     .hexSide = 8});
        const Cell cell{random.integer(-9, 9), random.integer(-9, 9)};
        const Point middle = geometry.size() * 0.5;
        for (const Point corner : geometry.outline())
            RC_ASSERT(geometry.cellAt(geometry.corner(cell.tx, cell.ty) + middle + (corner - middle) * 0.98) == cell);

        const Aabb area = Aabb::around({random.range(-99, 99), random.range(-99, 99)}, {70, 45});
        std::multiset<std::pair<int, int>> visited;
        geometry.forCellsInOrder(area, 1, [&](int tx, int ty) { visited.emplace(tx, ty); });
        const CellRange range = geometry.cellsWithCornersIn(area);
        for (int ty = -30; ty < 30; ++ty) {
            for (int tx = -30; tx < 30; ++tx) {
                if (!area.touches(Aabb::around(geometry.corner(tx, ty)))) continue;
                RC_ASSERT(visited.count({tx, ty}) == 1U);
                RC_ASSERT(!(range & CellRange{tx, ty, tx, ty}).empty());
            }
        }
    }));
}

TEST(MapObjects, AreFoundAsBySearchingWhileTheGameAddsErasesAndReordersThem) {
    World world;
    TileMap map(world, {});
    map.addMap();
    map.addMap();
    Random random(7);
    for (int step = 1; step < 3000; ++step) {
        std::vector<MapObject>& objects = map[random.integer(0, 1)].objects;
        const auto any = [&] { return objects.begin() + random.integer(0, static_cast<int>(objects.size()) - 1); };
        const int change = objects.empty() ? 0 : random.integer(0, 5);
        if (change <= 1) {
            MapObject added;
            added.id = step;
            added.name = std::to_string(step);
            objects.insert(change == 0 ? objects.end() : any(), added);
        }
        if (change == 2) objects.erase(any());
        if (change == 3) std::iter_swap(any(), objects.begin());
        if (change == 4) any()->name = std::to_string(-step);

        const int id = random.integer(std::max(step - 20, 1), step);
        const std::string name = std::to_string(random.chance(0.5) ? id : -id);
        MapObject* byId = nullptr;
        MapObject* byName = nullptr;
        for (MapObject* each : map.objects()) {
            if (each->id == id) byId = each;
            if (each->name == name) byName = each;
        }
        ASSERT_EQ(map.object(id), byId) << step;
        ASSERT_EQ(map.object(name), byName) << step;
    }
    MapObject* renumbered = map.objects().front();
    renumbered->id = -1;
    map.refreshObjects();
    EXPECT_EQ(map.object(-1), renumbered);
}

TEST(ObliqueCells, AreVisitedInAnAreaAndFoundAtTheirMiddlesAtAnySkew) {
    for (const Point skew : {Point{8, 0}, {0, -5}, {-12, 3}, {12, 6}, {-64, 32}}) {
        const CellGeometry geometry(
            {.tileWidth = 16, .tileHeight = 8, .orientation = Orientation::Oblique, .skew = skew});
        const Aabb area{-30.5, 11.5, 70.5, 60.5};
        std::vector<Cell> expected;
        for (int ty = -60; ty < 60; ++ty)
            for (int tx = -60; tx < 60; ++tx)
                if (area.contains(Aabb::around(geometry.corner(tx, ty)))) expected.push_back({tx, ty});
        std::vector<Cell> visited;
        geometry.forCellsInOrder(area, 1, [&](int tx, int ty) { visited.push_back({tx, ty}); });
        EXPECT_EQ(visited, expected);
        for (const auto [tx, ty] : expected)
            EXPECT_EQ(geometry.cellAt(geometry.boxOf({tx, ty, tx, ty}).center()), (Cell{tx, ty}));
    }
}

} // namespace
} // namespace limner
