#include "light/shadow_casters.hpp"

#include "component_access.hpp"
#include "solid/component_pieces.hpp"
#include "solid/decomposition.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

std::vector<ConvexPiece> regularPolygon(int sides) {
    // Its corners are outside the unit circle by as much as its sides are inside.
    const double radius = 2 / (1 + trig::cos(trig::pi / sides));
    std::vector<Point> points;
    points.reserve(sides);
    for (int i = 0; i < sides / 2; ++i) points.push_back(trig::direction(trig::pi * (2 * i + 1) / sides) * radius);
    for (int i = sides / 2; i-- > 0;) points.push_back({points[i].x, -points[i].y});
    std::vector<ConvexPiece> pieces;
    decompose(points, true, false, pieces, points.size());
    return pieces;
}

/// A unit circle, with only as many sides as a circle of `texels` in radius needs.
std::span<const ConvexPiece> unitCircleFor(double texels) {
    static const std::vector<ConvexPiece> small = regularPolygon(8);
    static const std::vector<ConvexPiece> medium = regularPolygon(16);
    if (texels > 24) return unitEllipsePieces();
    return texels > 6 ? medium : small;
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
    pieces_.clear();
    edges_.clear();
    carriers_.clear();
    outlined_ = 0;
    if (query.area.empty()) return;
    addMaps(world, query);
    addComponents(world, query);
    finishOutline(nullptr);
    // A carrier has an outline of its own, so that its light can leave it out.
    for (const Component* carrier : carriers_) {
        add(*carrier, query);
        finishOutline(carrier);
    }
    if (pieces_.size() == maxPieces)
        report("some solids cast no shadow: those near the lights in view have over 16,384 convex pieces. Use smaller "
               "lights, or clear castsShadows on small solids");
}

void ShadowCasters::addMaps(const World& world, const Query& query) {
    const WorldState& state = world.internals();
    found_.clear();
    state.planes.forEach<TileMap>(state.stack.baseNumber(), [&](TileMap& map) {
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
    for (const Obstacle& each : found_)
        if (!each.piece.oneWay && each.map->internals().layers[each.n].castsShadows) add(each.piece, query.toTexels);
}

void ShadowCasters::addComponents(const World& world, const Query& query) {
    const auto visit = [this, &query](const Component& c) {
        if (c.solid == Solid::No || c.solid == Solid::OneWay || !c.castsShadows) return;
        if (std::binary_search(query.carriers.begin(), query.carriers.end(), &c, std::less()))
            carriers_.push_back(&c);
        else
            add(c, query);
    };
    WorldState& state = world.internals();
    state.bodies.forSolids(state.stack.baseNumber(), query.area, visit);
    StaticScene* statics = state.findStatic(world.fake.scene);
    if (!statics) return;
    if (!state.stepped.scene || state.ticking > 0) statics->applyChanges();
    statics->forTouching(query.area, [&](std::uint32_t slot) { visit(*statics->scene.slots()[slot]); });
}

void ShadowCasters::add(const Component& solid, const Query& query) {
    if (pieces_.size() == maxPieces) return;
    const Transform toTexels = query.toTexels * rewindOf(solid, query.behind);
    const Shape shape = shapeOf(solid);
    if (!shape.radius) return forPiecesOf(solid, solid.solid, [&](const ConvexPiece& piece) { add(piece, toTexels); });
    const double radius = *shape.radius * query.toTexels.xAxis.x;
    if (!(radius > 0)) return;
    for (const ConvexPiece& piece : unitCircleFor(radius))
        add(piece, {{radius, 0}, {0, radius}, toTexels(shape.box.center())});
}

void ShadowCasters::add(const ConvexPiece& piece, const Transform& toTexels) {
    if (pieces_.size() == maxPieces) return;
    constexpr double far = 1e12; // beyond this, doubles cannot place a corner within a texel
    constexpr Aabb usable{-far, -far, far, far};
    if (piece.slanted || toTexels.xAxis.y != 0) {
        const ConvexPiece mapped = piece.mapped(toTexels);
        const auto isUsable = [&](Point corner) { return usable.contains(Aabb::around(corner)); };
        if (std::all_of(mapped.corners.begin(), mapped.corners.end(), isUsable)) pieces_.push_back(mapped);
        return;
    }

    const Aabb& own = piece.box;
    const double scale = toTexels.xAxis.x;
    const Aabb box =
        (Aabb{own.left * scale, own.top * scale, own.right * scale, own.bottom * scale} + toTexels.origin) & usable;
    if (box.empty()) return;
    // Tiles come in rows, so joining each to the one before leaves the outline far less to sort.
    ConvexPiece* last = pieces_.size() > outlined_ ? &pieces_.back() : nullptr;
    if (last && !last->slanted && last->box.top == box.top && last->box.bottom == box.bottom &&
        std::abs(last->box.right - box.left) < linearSlop)
        last->box.right = box.right;
    else
        pieces_.push_back({box});
}

void ShadowCasters::finishOutline(const Component* carrier) {
    for (; outlined_ < pieces_.size(); ++outlined_) outline_.add(pieces_[outlined_]);
    outline_.finish(edges_, carrier);
}

} // namespace limner
