#include "solid/obstacles.hpp"

#include "solid/component_pieces.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

namespace limner {
namespace {

/// A move of up to this length is tested in one piece.
constexpr double segment = 64;

} // namespace

void Obstacle::describeIn(Hit& hit) const {
    if (component) hit.component = *component;
    hit.map = map;
    hit.n = n;
    hit.tx = tx;
    hit.ty = ty;
    hit.tid = tid;
}

void Obstacles::begin(const QueryFilter& filter, int scene, bool skipsOneWay) {
    filter_ = filter;
    scene_ = scene;
    skipsOneWay_ = skipsOneWay;
    fetched_ = {};
}

void Obstacles::fetch(const Aabb& area) {
    if (fetched_.contains(area)) return;
    fetched_ = area.expanded(4);
    near_.clear();
    world_.internals().bodies.addSolids(fetched_, filter_, near_);
    addScenery(fetched_);
    addTiles(fetched_);
}

void Obstacles::addScenery(const Aabb& area) {
    WorldState& state = world_.internals();
    if (const StaticScene* statics = state.runningStatics()) {
        statics->forTouching(area, [&](std::uint32_t slot) {
            Component* c = statics->scene.slots()[slot];
            if (!blocks(*c, filter_)) return;
            forPiecesOf(*c, c->solid, [&](const ConvexPiece& piece) { near_.push_back({piece, {}, c}); });
        });
    }
    state.planes.forEach<TileMap>(scene_,
                                  [&](TileMap& map) { map.internals().addWalls(area, map, near_, filter_.mask); });
}

void Obstacles::addTiles(const Aabb& area) {
    world_.internals().planes.forEach<TileMap>(
        scene_, [&](TileMap& map) { map.internals().addSolidTiles(area, map, near_, filter_.mask); });
}

template <class Test>
void Obstacles::forSegments(const Aabb& box, Point move, Test test) {
    if (!(std::max(std::abs(move.x), std::abs(move.y)) <= segment)) return forLongMove(box, move, std::ref(test));
    fetch(box.swept(move));
    test();
}

void Obstacles::forLongMove(const Aabb& box, Point move, const std::function<double()>& test) {
    WorldState& state = world_.internals();
    const bool isResolving = state.bodies.isResolving();
    fetched_ = {};
    double found = 1;
    const auto testSolid = [&](Component& c, std::uint32_t rank) {
        near_.clear();
        forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) {
            near_.push_back({.piece = piece, .component = &c, .rank = rank});
        });
        return found = test();
    };
    if (!isResolving) state.bodies.forSolidsAlong(box, move, filter_, std::ref(testSolid));
    if (!isResolving && !state.runningStatics() && state.planes.size() == 0) return;

    // The segments grow with the distance, so that a ray to the horizon has few.
    const double length = std::max(std::abs(move.x), std::abs(move.y));
    const double least = std::max({4 * segment, box.right - box.left, box.bottom - box.top, length * 1e-9}) / length;
    for (double from = 0; from < 1 && from <= found;) {
        const double part = std::min(std::max(least, from / 16), 1 - from);
        const Aabb area = (box + move * from).swept(move * part).expanded(1);
        near_.clear();
        if (isResolving) state.bodies.addSolids(area, filter_, near_);
        addScenery(area);
        if (!near_.empty()) found = test();
        from = part == 1 - from ? 1 : from + part;
    }
    forTilesAlong(box, move, found, test);
}

void Obstacles::forTilesAlong(const Aabb& box, Point move, double found, const std::function<double()>& test) {
    const double length = std::max(std::abs(move.x), std::abs(move.y));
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
            if (!contact || (skipsOneWay_ && obstacle.piece.oneWay)) continue;
            // Of two simultaneous contacts, the wider is the real surface, and the other is a seam between pieces.
            if (!first || (std::abs(contact->time - first->time) <= together ? contact->breadth > first->breadth
                                                                             : contact->time < first->time))
                first = CastHit{*contact, obstacle};
        }
        return first ? first->time + together : 1;
    });
    return first;
}

template <class HitOn>
std::optional<Hit> Obstacles::firstHit(const Aabb& box, Point move, HitOn hitOn) {
    std::optional<Hit> first;
    std::uint32_t firstRank = 0;
    const double length = trig::length(move);
    if (!std::isfinite(length) || box.empty()) return first;
    forSegments(box, move, [&] {
        for (const Obstacle& obstacle : near_) {
            const auto hit = skipsOneWay_ && obstacle.piece.oneWay ? std::nullopt : hitOn(obstacle.piece);
            if (!hit || (first && std::pair(first->distance, firstRank) <= std::pair(hit->distance, obstacle.rank)))
                continue;
            first = hit;
            firstRank = obstacle.rank;
            obstacle.describeIn(*first);
        }
        return first ? first->distance / length : 1;
    });
    return first;
}

std::optional<Hit> Obstacles::rayCast(Point from, Point to) {
    return firstHit(Aabb::around(from), to - from, [&](const ConvexPiece& piece) { return rayHit(from, to, piece); });
}

std::optional<Hit> Obstacles::boxCast(const Aabb& box, Point move) {
    const double length = trig::length(move);
    if (box.empty() || !std::isfinite(length)) return std::nullopt;
    std::optional<CastHit> first = deepestOverlap(box, 0);
    if (!first) first = cast(box, move, 0);
    if (!first) return std::nullopt;
    const double time = std::min(first->time, 1.0);
    Hit hit{
        contactPoint(box + move * time, first->obstacle.piece.box, first->normal), first->normal, {}, time * length};
    first->obstacle.describeIn(hit);
    return hit;
}

std::optional<Hit> Obstacles::circleCast(Point center, double radius, Point move) {
    return firstHit(Aabb::around(center, {radius, radius}), move,
                    [&](const ConvexPiece& piece) { return circleHit(center, radius, move, piece); });
}

std::optional<Obstacles::CastHit> Obstacles::deepestOverlap(const Aabb& box, double left) {
    std::optional<CastHit> deepest;
    forOverlapping(box, left, [&](const Obstacle& obstacle, const Separations& separations) {
        const auto [normal, gap] = separations.widest();
        if (!deepest || -gap > deepest->breadth) deepest = CastHit{{0, normal, -gap}, obstacle};
    });
    return deepest;
}

double Obstacles::riseOntoPlanks(const Aabb& box) {
    fetch(box);
    double rise = 0;
    for (const Obstacle& obstacle : near_) {
        if (obstacle.swing == 0 || skipsOneWay_) continue;
        const Separations separations(box + obstacle.motion, obstacle.piece);
        if (separations.widest().gap >= 0) continue;
        if (const double out = separations.distanceOut({0, -1}); out <= obstacle.swing + tolerance)
            rise = std::max(rise, out);
    }
    return rise;
}

} // namespace limner
