#include "navigation/walking.hpp"

#include <deque>
#include <numbers>
#include <queue>

namespace limner {
namespace {

/// A map of random walls, mud, roads and water, with solids among them, which changes at random.
struct Terrain {
    static constexpr TileId wall = 1, mud = 2, road = 3, water = 4;

    Terrain(std::uint64_t seed, int across, int down)
        : world({.seed = seed}), columns(across), rows(down), density(world.random.range(0, 0.35)),
          map(world, {.tileWidth = 16, .tileHeight = 16, .columns = across, .rows = down},
              {{"gray", Solid::Block}, "brown", "tan", "blue"}) {
        for (int ty = 0; ty < rows; ++ty)
            for (int tx = 0; tx < columns; ++tx) setTile(tx, ty);
        map.addMap();
        map.show({0, 1});
    }

    void setTile(int tx, int ty) {
        map.add(random.chance(density) ? wall
                : random.chance(0.3)   ? random.integer(mud, 3 + random.chance(0.2))
                                       : 0,
                tx, ty);
    }
    Cell anyCell() { return {random.integer(0, columns - 1), random.integer(0, rows - 1)}; }
    Point anyPoint() { return {random.range(0, 16 * columns), random.range(0, 16 * rows)}; }
    Rect anyBox() {
        const Point corner = anyPoint();
        return {corner.x, corner.y, random.range(1, 40), random.range(1, 40)};
    }

    void edit() {
        Component* solid = solids.empty() ? nullptr : &solids[random.integer(0, static_cast<int>(solids.size()) - 1)];
        const auto [tx, ty] = anyCell();
        const Point place = anyPoint();
        switch (random.integer(0, 9)) {
        case 0: world.add(solids.emplace_back(solidBox(anyBox()))); break;
        case 1: world.fake.add(solids.emplace_back(solidBox(anyBox()))); break;
        case 2:
            if (solid) move::teleport(*solid, place.x, place.y);
            break;
        case 3:
            if (solid && random.chance(0.5)) solid->destroy();
            if (solid) solid->angle = random.range(0, 3);
            break;
        case 4: {
            MapObject& object = map[1].objects.emplace_back();
            object.shape = MapObject::Shape::Polygon;
            object.points = {place, place + Point{40, 9}, place + Point{random.range(0, 40), 30}};
            object.solid = Solid::Block;
            map.refreshObjects();
        } break;
        case 5:
            if (!map[1].objects.empty() && random.chance(0.5)) map.take(map[1].objects.front());
            map[1].shown = random.chance(0.8);
            break;
        case 6: // a wall right across, or a way right through
            for (int x = 0, id = random.integer(0, wall); x < columns; ++x) map.add(id, x, ty);
            break;
        case 7: map.setSolid(water, random.chance(0.5) ? Solid::Block : Solid::No); break;
        default: setTile(tx, ty);
        }
        world.step();
    }

    /// The cost of the block of tiles whose corner is at a cell, by asking the world itself.
    double costOf(Cell cell, Cell span, const PathOptions& options) const {
        const Rect box{16.0 * cell.tx, 16.0 * cell.ty, 16.0 * span.tx, 16.0 * span.ty};
        if (cell.tx + span.tx > columns || cell.ty + span.ty > rows || world.isSolid(box)) return infinity;
        double most = 0;
        for (const auto& [id, cost] : options.tileCosts)
            for (int i = 0; i < span.tx * span.ty; ++i)
                if (map.idAt(cell.tx + i % span.tx, cell.ty + i / span.tx) == id) most = std::max(most, cost);
        for (const auto& [area, cost] : options.areaCosts)
            if (area.x < box.right() && box.x < area.right() && area.y < box.bottom() && box.y < area.bottom())
                most = std::max(most, cost);
        return most == 0 ? 1 : most;
    }

    World world;
    Random& random = world.random;
    int columns, rows;
    double density;
    TileMap map;
    std::deque<Component> solids;
};

/// The textbook's answer, in pixels.
struct Dijkstra {
    Dijkstra(const Terrain& terrain, Cell span, const PathOptions& options, Cell goal) : columns(terrain.columns) {
        for (int i = 0; i < columns * terrain.rows; ++i)
            costs.push_back(terrain.costOf({i % columns, i / columns}, span, options));
        distances.assign(costs.size(), infinity);
        std::priority_queue<std::pair<double, int>> open;
        if (costAt(goal) < infinity) open.emplace(0, goal.ty * columns + goal.tx);
        while (!open.empty()) {
            const auto [negated, index] = open.top();
            open.pop();
            if (distances[index] < infinity) continue;
            distances[index] = -negated;
            const Cell from{index % columns, index / columns};
            for (int i = 0; i < 9; ++i) {
                const Cell to{from.tx + i % 3 - 1, from.ty + i / 3 - 1};
                if (const double step = stepCost(from, to);
                    step < infinity && to != from && (options.diagonals || i % 2 == 1))
                    open.emplace(negated - step, to.ty * columns + to.tx);
            }
        }
    }

    double costAt(Cell cell) const {
        const int index = cell.ty * columns + cell.tx;
        return cell.tx < 0 || cell.tx >= columns || index < 0 || index >= std::ssize(costs) ? infinity : costs[index];
    }
    double stepCost(Cell from, Cell to) const {
        if (costAt({from.tx, to.ty}) + costAt({to.tx, from.ty}) == infinity) return infinity;
        return 8 * (costAt(from) + costAt(to)) * (from.tx != to.tx && from.ty != to.ty ? std::numbers::sqrt2 : 1);
    }
    /// What it costs to go along a path whose corners are cells, with `first` the centre of cell (0, 0).
    double costOf(const Path& path, Point first) const {
        const auto cellOf = [first](Point p) { return Cell{int((p.x - first.x) / 16), int((p.y - first.y) / 16)}; };
        double sum = 0;
        Cell at = cellOf(path.points.front());
        for (const Point corner : path.points) {
            for (const Cell to = cellOf(corner); at != to;) {
                const Cell next{at.tx + std::clamp(to.tx - at.tx, -1, 1), at.ty + std::clamp(to.ty - at.ty, -1, 1)};
                sum += stepCost(std::exchange(at, next), next);
            }
        }
        return sum;
    }

    int columns;
    std::vector<double> costs, distances;
};

void expectCheapestPaths(Terrain& terrain, Cell span, PathOptions options, FlowField& field) {
    const Point first{8.0 * span.tx, 8.0 * span.ty};
    const auto centerOf = [first](Cell cell) { return first + Point{16.0 * cell.tx, 16.0 * cell.ty}; };
    Cell goal = terrain.anyCell();
    for (int tries = 0; tries < 20 && terrain.costOf(goal, span, options) == infinity; ++tries)
        goal = terrain.anyCell();
    const Dijkstra truth(terrain, span, options, goal);
    if (truth.costAt(goal) == infinity) return;
    field.setGoal(centerOf(goal));

    for (int i = 0; i < 12; ++i) {
        const Cell start = terrain.anyCell();
        if (truth.costAt(start) == infinity) continue;
        SCOPED_TRACE(testing::Message() << centerOf(start) << " to " << centerOf(goal));
        const double best = truth.distances[start.ty * terrain.columns + start.tx];
        options.smooth = false;
        const Path path = findPath(terrain.world, centerOf(start), centerOf(goal), options);
        ASSERT_EQ(path.found, best < infinity);
        ASSERT_EQ(field.cost(centerOf(start)) < infinity, path.found);
        if (!path.found) continue;
        ASSERT_NEAR(truth.costOf(path, first), best, best * 2e-5);
        ASSERT_NEAR(field.cost(centerOf(start)), best, best * 2e-5);
        ASSERT_EQ(path.points.back(), centerOf(goal));
        options.smooth = true;
        ASSERT_LE(findPath(terrain.world, centerOf(start), centerOf(goal), options).length, path.length + 1e-9);
    }
}

TEST(PathProperty, EveryPathCostsWhatDijkstrasDoesWhileTheWorldIsEdited) {
    for (int seed = 0; seed < 48 && !HasFatalFailure(); ++seed) {
        SCOPED_TRACE(seed);
        // The long ones are for scans of more than a word.
        Terrain terrain(seed,
                        seed % 6 == 0   ? 130
                        : seed % 6 == 1 ? 6
                                        : 22,
                        seed % 6 == 1   ? 130
                        : seed % 6 == 0 ? 6
                                        : 19);
        Random& random = terrain.random;
        if (seed % 12 < 2) terrain.density = 0.01;
        for (int i = 0; terrain.density == 0.01 && i < 780; ++i)
            terrain.setTile(i % terrain.columns, i / terrain.columns);
        const Cell span = terrain.density < 0.12 ? Cell{random.integer(1, 3), random.integer(1, 2)} : Cell{1, 1};
        PathOptions options{.width = 16.0 * span.tx - random.integer(0, 15), .height = 16.0 * span.ty};
        options.diagonals = seed % 5 != 4;
        if (seed % 4 == 2) options.tileCosts = {{Terrain::mud, 3}, {Terrain::road, 0.5}, {Terrain::water, infinity}};
        if (seed % 8 == 3) options.areaCosts = {{terrain.anyBox(), 5.25}, {terrain.anyBox(), infinity}};
        FlowField field(terrain.world, {}, options);
        for (int round = 0; round < 8 && !HasFatalFailure(); ++round) {
            expectCheapestPaths(terrain, span, options, field);
            for (int i = 0; i < 3; ++i) terrain.edit();
        }
    }
}

TEST(PathProperty, ABodyOfTheStatedSizeCanWalkEveryPath) {
    int walked = 0;
    for (int seed = 0; seed < 40; ++seed) {
        Terrain terrain(seed, 20, 16);
        Random& random = terrain.random;
        for (int round = 0; round < 40; ++round) {
            terrain.edit();
            const double most = terrain.density < 0.1 ? 40 : 16;
            const Point size = round % 4 == 0 ? Point{16, 16} : Point{random.range(0.1, most), random.range(0.1, most)};
            const Point from = round % 4 == 0 ? tileCenter(terrain.anyCell().tx, 5) : terrain.anyPoint();
            const Point to = terrain.anyPoint();
            if (terrain.world.isSolid({from.x - size.x / 2, from.y - size.y / 2, size.x, size.y})) continue;
            PathOptions options{.width = size.x, .height = size.y, .smooth = random.chance(0.7)};
            if (seed % 4 == 0) options.cellSize = 7.3;
            if (seed % 3 == 0) options.tileCosts = {{Terrain::mud, 4}};
            const Path path = findPath(terrain.world, from, to, options);
            if (!path.found) continue;
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            ASSERT_EQ(path.points.front(), from);
            ASSERT_LE(std::abs(path.points.back().x - to.x), size.x / 2 + 0.01);
            ASSERT_LE(std::abs(path.points.back().y - to.y), size.y / 2 + 0.01);
            ASSERT_TRUE(canWalk(terrain.world, path, size));
            ++walked;
        }
    }
    EXPECT_GT(walked, 300);
}

TEST(PathProperty, AChaserThatHasAPathArrivesAndIsNeverInsideASolid) {
    int arrived = 0;
    for (int seed = 0; seed < 150; ++seed) {
        SCOPED_TRACE(seed);
        Terrain terrain(seed, 16, 12);
        Random& random = terrain.random;
        for (int i = 0; i < 12; ++i) terrain.edit();
        const double side = seed % 3 == 0 ? 16 : random.range(2, terrain.density < 0.1 ? 30 : 16);
        Component chaser(side, side);
        Component hero(4, 4);
        for (Component* c : {&chaser, &hero})
            for (int tries = 0; tries == 0 || (tries < 99 && terrain.world.isSolid(c->box())); ++tries)
                c->setCenter(terrain.anyPoint());
        terrain.world.add(chaser);
        ChaseOptions options{.path = {.diagonals = seed % 7 != 0}};
        if (seed % 5 == 0) options.path.tileCosts = {{Terrain::mud, 3}, {Terrain::road, 0.5}};
        const Path path = findPath(chaser, hero, options.path);
        if (!path.found || terrain.world.isSolid(chaser.box())) continue;

        if (seed % 2 == 0) chaser.collide = Collide::Slide;
        const double speed = seed % 11 == 0 ? 40 : random.range(1, 5);
        move::chase(chaser, hero, speed, options);
        for (int tick = 0; tick < 1.5 * path.length / std::min(speed, 5.0) + 40 && !chaser.contains(hero.center());
             ++tick) {
            terrain.world.step();
            ASSERT_FALSE(terrain.world.isSolid(chaser.box())) << chaser.center();
        }
        ASSERT_TRUE(chaser.contains(hero.center())) << chaser.center() << " is not at " << hero.center();
        ++arrived;
    }
    EXPECT_GT(arrived, 50);
}

} // namespace
} // namespace limner
