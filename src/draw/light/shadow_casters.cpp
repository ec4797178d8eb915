#include "light/shadow_casters.hpp"

#include "component_access.hpp"
#include "solid/component_pieces.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

bool castsShadow(const Obstacle& obstacle) {
    if (obstacle.piece.oneWay) return false;
    return obstacle.component ? obstacle.component->castsShadows
                              : obstacle.map->internals().layers[obstacle.n].castsShadows;
}

/// Takes back the part of a component's last move and turn that the frame does not show yet.
Transform rewindOf(const Component& c, double behind) {
    const Transform move = Transform::translation(ComponentAccess::lastMove(c) * -behind);
    const double turn = c.changeAngle ? ComponentAccess::lastRotation(c) * behind : 0;
    if (turn == 0) return move;
    return move * Transform::translation(c.center()) * Transform::rotation(-turn) * Transform::translation(-c.center());
}

} // namespace

void ShadowCasters::collect(const World& world, const Query& query) {
    found_.clear();
    pieces_.clear();
    edges_.clear();
    if (query.area.empty()) return;
    findInMaps(world, query);
    findComponents(world, query.area);

    // A carrier has an outline of its own, so that its light can leave it out.
    const auto isCarried = [&](const Obstacle& obstacle) {
        return obstacle.component &&
               std::binary_search(query.carriers.begin(), query.carriers.end(), obstacle.component, std::less());
    };
    for (const Obstacle& obstacle : found_)
        if (!isCarried(obstacle)) add(obstacle, query);
    outlineFrom(0, nullptr);
    for (std::size_t i = 0; i < found_.size() && !query.carriers.empty();) {
        const std::size_t first = pieces_.size();
        const Component* solid = found_[i].component;
        for (; i < found_.size() && found_[i].component == solid; ++i)
            if (isCarried(found_[i])) add(found_[i], query);
        if (pieces_.size() > first) outlineFrom(first, solid);
    }
    if (pieces_.size() == maxPieces)
        report("some solids cast no shadow: those near the lights in view have over 16,384 convex pieces. Use smaller "
               "lights, or clear castsShadows on small solids");
}

void ShadowCasters::findInMaps(const World& world, const Query& query) {
    const WorldState& state = world.internals();
    state.planes.forEach<TileMap>(state.stepped ? state.steppedId : world.scene, [&](TileMap& map) {
        const TileStore& store = map.internals();
        store.addWalls(query.area, map, found_);
        const Aabb area = query.area & store.solidAabb();
        const double cellArea = store.geometry().cellArea();
        // Tiles smaller than a texel, as in a minimap, are too small for the light map to show.
        if (area.empty() || cellArea * query.toTexels.determinant() < 1) return;
        if (area.rect().width * area.rect().height > maxCells * cellArea)
            return report("a map's tiles cast no shadows: the lights in view reach over 262,144 of its cells. Zoom in, "
                          "or use smaller lights");
        store.addSolidTiles(area, map, found_);
    });
}

void ShadowCasters::findComponents(const World& world, const Aabb& area) {
    WorldState& state = world.internals();
    state.bodies.addSolids(area, nullptr, found_);
    StaticScene* statics = state.findStatic(world.fake.scene);
    if (!statics) return;
    if (!state.stepped || state.ticking > 0) statics->applyChanges();
    statics->forTouching(area, [&](std::uint32_t slot) {
        Component* c = statics->scene.slots()[slot];
        if (c->solid != Solid::No)
            forPiecesOf(*c, c->solid, [&](const ConvexPiece& piece) { found_.push_back({piece, {}, c}); });
    });
}

void ShadowCasters::add(const Obstacle& obstacle, const Query& query) {
    if (pieces_.size() == maxPieces || !castsShadow(obstacle)) return;
    const Transform toTexels =
        obstacle.component ? query.toTexels * rewindOf(*obstacle.component, query.behind) : query.toTexels;
    constexpr double far = 1e12; // beyond this, doubles cannot place a corner within a texel
    constexpr Aabb usable{-far, -far, far, far};
    if (obstacle.piece.slanted || toTexels.xAxis.y != 0) {
        const ConvexPiece piece = obstacle.piece.mapped(toTexels);
        const auto isUsable = [&](Point corner) { return usable.contains(Aabb::around(corner)); };
        if (std::all_of(piece.corners.begin(), piece.corners.end(), isUsable)) pieces_.push_back(piece);
        return;
    }

    const Aabb& own = obstacle.piece.box;
    const double scale = toTexels.xAxis.x;
    const Aabb box =
        (Aabb{own.left * scale, own.top * scale, own.right * scale, own.bottom * scale} + toTexels.origin) & usable;
    if (box.empty()) return;
    // Tiles come in rows, so joining each to the one before leaves the outline far less to sort.
    ConvexPiece* last = pieces_.empty() || obstacle.component ? nullptr : &pieces_.back();
    if (last && !last->slanted && last->box.top == box.top && last->box.bottom == box.bottom &&
        std::abs(last->box.right - box.left) < linearSlop)
        last->box.right = box.right;
    else
        pieces_.push_back({box});
}

void ShadowCasters::outlineFrom(std::size_t firstPiece, const Component* carrier) {
    for (const ConvexPiece& piece : pieces().subspan(firstPiece)) outline_.add(piece);
    outline_.finish(edges_, carrier);
}

} // namespace limner
