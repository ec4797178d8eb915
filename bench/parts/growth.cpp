// Jobs that are easily made quadratic, each at two sizes.

#include "parts.hpp"

#include <limner/limner.hpp>

#include <cmath>

using namespace limner;

namespace {

double longRay(int count) {
    World world;
    Group<> walls(world);
    const double side = 100.0 * count;
    for (int i = 0; i < count; ++i) {
        Component& wall = walls.spawn(16, 16, "red", 100.0 * i + 60, 100.0 * i);
        wall.solid = Solid::Block;
        world.remove(wall);
        world.fake.add(wall);
    }
    world.step();
    return microseconds([&] {
        for (int i = 0; i < 20; ++i) world.rayCast({0, 0}, {side, side});
    });
}

double solidPolygon(int count) {
    World world;
    TileMap map(world, {32, 32}, {}, {{0}});
    MapObject& coast = map[0].objects.emplace_back();
    coast.shape = MapObject::Shape::Polygon;
    coast.solid = Solid::Block;
    for (int i = 0; i < count; ++i)
        coast.points.push_back(trig::direction(2 * trig::pi * i / count) * (4 * count + world.random.range(0, 60)));
    return microseconds([&] { map.refreshObjects(); });
}

double objectsById(int count) {
    World world;
    TileMap map(world, {32, 32}, {}, {{0}});
    for (int id = 1; id <= count; ++id) map[0].objects.emplace_back().id = id;
    return microseconds([&] {
        for (int id = 1; id <= count; ++id) map.object(id)->x = 1;
    });
}

double heap(int count) {
    World world;
    for (int i = 0; i < count; ++i) {
        Component& body = world.spawn(16, 16);
        body.solid = Solid::Block;
        body.collide = Collide::Slide;
    }
    return microseconds([&] {
        for (int tick = 0; tick < 10; ++tick) world.step();
    });
}

double sharedHud(int count) {
    World world;
    Component hud;
    return microseconds([&] {
        for (int scene = 0; scene < count; ++scene) world.add(hud, scene);
    });
}

/// They start at one density, and close in through a field of pillars.
double chasers(int count) {
    World world;
    const int tiles = static_cast<int>(2 * std::sqrt(count));
    TileMap::Rows rows(tiles, std::vector<TileId>(tiles));
    for (int y = 2; y < tiles; y += 4)
        for (int x = 2; x < tiles; x += 4) rows[y][x] = 1;
    const TileMap map(world, {32, 32}, {{"gray", Solid::Block}}, rows);
    const Component& hero = world.spawn(16, 16, "red", tiles / 8 * 128, tiles / 8 * 128);
    for (int i = 0; i < count; ++i) {
        const double x = world.random.range(0, 32 * tiles - 12);
        move::chase(world.spawn(12, 12, "red", x, 128 * world.random.integer(0, tiles / 4 - 1) + 10), hero, 1.5);
    }
    return microseconds([&] {
        for (int tick = 0; tick < 120; ++tick) world.step();
    });
}

} // namespace

void benchGrowth(Part& part) {
    struct Job {
        const char* name;
        double (*run)(int count);
        int count;
    };
    for (const Job& job : {Job{"A diagonal ray past walls on the static layer", longRay, 1000},
                           {"Loading a solid polygon's points", solidPolygon, 900},
                           {"Finding each of a map's objects by its id", objectsById, 1000},
                           {"Solid bodies that are spawned on one spot", heap, 300},
                           {"Scenes that one HUD is added to", sharedHud, 2000},
                           {"Chasers", chasers, 500}}) {
        if (!part.begin(job.name)) continue;
        const auto at = [&job](int count) {
            return Trial{std::to_string(count), [&job, count] { return job.run(count); }};
        };
        const std::vector<Row> rows = part.inTurns({at(job.count), at(10 * job.count)});
        part.finish("us", rows, {Ratio::lower("time at ten times the size", rows[1].median() / rows[0].median())});
    }
}
