#include "solid/obstacles.hpp"

#include "solid/component_pieces.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

namespace limner {

void Obstacle::describeIn(Hit& hit) const {
    if (component) hit.component = *component;
    hit.map = map;
    hit.n = n;
    hit.tx = tx;
    hit.ty = ty;
    hit.tid = tid;
}

void Obstacles::begin(const Component* self, int scene, bool dropping) {
    scene_ = scene;
    self_ = self;
    dropping_ = dropping;
    fetched_ = {};
}

void Obstacles::fetch(const Aabb& area) {
    if (fetched_.contains(area)) return;
    fetched_ = area.expanded(4);
    near_.clear();
    addObjects(fetched_);
    addTiles(fetched_);
}

void Obstacles::addObjects(const Aabb& area) {
    WorldState& state = world_.internals();
    state.bodies.addSolids(area, self_, near_);
    if (const StaticScene* statics = state.runningStatics()) {
        statics->forTouching(area, [&](std::uint32_t slot) {
            Component* c = statics->scene.slots()[slot];
            if (c->solid == Solid::No || c == self_) return;
            forPiecesOf(*c, c->solid, [&](const ConvexPiece& piece) { near_.push_back({piece, {}, c}); });
        });
    }
    state.planes.forEach<TileMap>(scene_, [&](TileMap& map) { map.internals().addWalls(area, map, near_); });
}

void Obstacles::addTiles(const Aabb& area) {
    world_.internals().planes.forEach<TileMap>(scene_,
                                               [&](TileMap& map) { map.internals().addSolidTiles(area, map, near_); });
}

template <class Test>
void Obstacles::forSegments(const Aabb& box, Point move, Test test) {
    constexpr double segment = 64;
    const double length = std::max(std::abs(move.x), std::abs(move.y));
    if (length <= segment) {
        fetch(box.swept(move));
        test();
        return;
    }
    fetched_ = {};
    near_.clear();
    addObjects(box.swept(move).expanded(1));
    double found = test();

    // Tiles are fetched a segment at a time, and only within the maps, so a long diagonal reads only the tiles near it.
    Aabb maps;
    // A huge box or tile needs longer steps, or thousands of steps would each read the same tiles.
    const auto stepFor = [](const Aabb& e) { return std::max(e.right - e.left, e.bottom - e.top) / 64; };
    double step = std::max(segment, stepFor(box));
    world_.internals().planes.forEach<TileMap>(scene_, [&](TileMap& map) {
        maps = maps | map.internals().solidAabb();
        step = std::max({step, map.tileWidth(), map.tileHeight()});
        for (const TileStore::Layer& layer : map.internals().layers) step = std::max(step, stepFor(layer.reach));
    });
    if (!maps.touches(box.swept(move))) return;
    double start = 0;
    double end = 1;
    const auto clip = [&](double low, double high, double rate) {
        if (rate == 0) return;
        start = std::max(start, std::min(low / rate, high / rate));
        end = std::min(end, std::max(low / rate, high / rate));
    };
    clip(maps.left - box.right, maps.right - box.left, move.x);
    clip(maps.top - box.bottom, maps.bottom - box.top, move.y);
    const double parts = std::clamp(std::ceil((end - start) * length / step), 1.0, 65536.0);
    for (int part = 0; part < parts && start <= end; ++part) {
        const double from = start + (end - start) * part / parts;
        if (found < from) return;
        near_.clear();
        addTiles((box + move * from).swept(move * ((end - start) / parts)).expanded(1));
        found = test();
    }
}

std::optional<Obstacles::CastHit> Obstacles::cast(const Aabb& box, Point move, double left) {
    std::optional<CastHit> first;
    const double together = linearSlop / 2 / std::max({std::abs(move.x), std::abs(move.y), 1.0});
    forSegments(box, move, [&] {
        for (const Obstacle& obstacle : near_) {
            const Point ahead = obstacle.motion * left;
            const auto contact = sweep(box + ahead, move - ahead, obstacle.piece);
            if (!contact || (dropping_ && obstacle.piece.oneWay)) continue;
            // Of two simultaneous contacts, the wider is the real surface, and the other is a seam between pieces.
            if (!first || (std::abs(contact->time - first->time) <= together ? contact->breadth > first->breadth
                                                                             : contact->time < first->time))
                first = CastHit{*contact, obstacle};
        }
        return first ? first->time + together : 1;
    });
    return first;
}

std::optional<Hit> Obstacles::rayCast(Point from, Point to) {
    std::optional<Hit> first;
    if (!std::isfinite(trig::length(to - from))) return first;
    forSegments(Aabb::around(from), to - from, [&] {
        for (const Obstacle& obstacle : near_) {
            const auto hit = rayHit(from, to, obstacle.piece);
            if (!hit || (first && first->distance <= hit->distance)) continue;
            first = hit;
            obstacle.describeIn(*first);
        }
        return first ? first->distance / trig::length(to - from) : 1;
    });
    return first;
}

} // namespace limner
