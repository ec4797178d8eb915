// A map's tiles and objects as obstacles.

#include "solid/component_pieces.hpp"
#include "solid/decomposition.hpp"
#include "tiles/object_outline.hpp"
#include "tiles/tile_store.hpp"

namespace limner {
namespace {

bool mayBeSolid(const TileStore::Layer& layer) {
    return layer.shown && (layer.solid ? layer.solid != Solid::No : layer.hasSolidKinds);
}

} // namespace

void TileStore::addSolidTiles(const Aabb& area, TileMap& map, std::vector<Obstacle>& to, CollisionLayers mask) const {
    for (int n = 0; const Layer& layer : layers) {
        if (mayBeSolid(layer)) {
            layer.cells.forEach(geometry_.cellsWithCornersIn(cornerArea(layer, area)), [&](int tx, int ty, TileId id) {
                const Kind& made = *kind(id);
                if (made.solid == Solid::No && !layer.solid) return;
                if ((layer.collisionLayers.value_or(made.collisionLayers) & mask) == 0) return;
                const Point corner = geometry_.corner(tx, ty) + layer.offset;
                const bool oneWay = made.solid == Solid::OneWay || layer.solid == Solid::OneWay;
                const auto add = [&](ConvexPiece piece) {
                    piece.oneWay = piece.oneWay || oneWay;
                    if (piece.box.touches(area)) to.push_back({piece, {}, nullptr, &map, n, tx, ty, id & ~tileFlags});
                };
                if (!made.pieces.empty()) {
                    const Transform toWorld = Transform::translation(corner) * placement(made, id);
                    for (const ConvexPiece& piece : made.pieces) add(piece.mapped(toWorld));
                    return;
                }
                for (const ConvexPiece& piece : cellPieces_)
                    add(piece.slanted ? piece.mapped(Transform::translation(corner)) : ConvexPiece{piece.box + corner});
            });
        }
        ++n;
    }
}

Aabb TileStore::solidAabb() const {
    Aabb all;
    for (const Layer& layer : layers) {
        if (!mayBeSolid(layer) || layer.reach.empty()) continue;
        const Aabb cells = Aabb::of(geometry_.boxOf(layer.area));
        const auto [left, top, right, bottom] = layer.reach + layer.offset;
        all = all | Aabb{cells.left + left, cells.top + top, cells.right + right, cells.bottom + bottom};
    }
    return all;
}

void TileStore::addPiecesOf(const MapObject& object, std::vector<ConvexPiece>& to, std::size_t most) const {
    using enum MapObject::Shape;
    if (object.shape == Polygon || object.shape == Polyline)
        return decompose(object.points, object.shape == Polygon, false, to, most);

    const ConvexPiece plain = unitPiece(object.solid);
    std::span pieces = object.shape == Ellipse ? unitEllipsePieces() : std::span(&plain, 1);
    std::vector<ConvexPiece> capsule;
    if (object.shape == Capsule) {
        decompose(unitOutline(object), true, false, capsule, most);
        pieces = capsule;
    }
    Transform toWorld = shapeOf(object);
    if (const Kind* made = kind(object.tile); made && !made->pieces.empty()) {
        pieces = made->pieces;
        toWorld = toWorld * Transform{{2 / made->shownSize.x, 0}, {0, 2 / made->shownSize.y}, {-1, -1}};
    }
    for (const ConvexPiece& piece : pieces) to.push_back(piece.mapped(toWorld));
}

bool TileStore::listWalls() {
    walls_.clear();
    wallGrid_.reset(64, 0);
    std::vector<ConvexPiece> pieces;
    for (int n = 0; n < std::ssize(layers); ++n) {
        for (std::size_t index = 0; index < layers[n].objects.size(); ++index) {
            if (layers[n].objects[index].solid == Solid::No) continue;
            pieces.clear();
            addPiecesOf(layers[n].objects[index], pieces, maxPieces - walls_.size());
            if (walls_.size() + pieces.size() > maxPieces) return false;
            for (const ConvexPiece& piece : pieces) {
                wallGrid_.set(walls_.size(), piece.box);
                walls_.push_back({piece, n, index});
            }
        }
    }
    return true;
}

void TileStore::addWalls(const Aabb& area, TileMap& map, std::vector<Obstacle>& to, CollisionLayers mask) const {
    wallGrid_.forTouching(area, [&](std::uint32_t id) {
        auto [piece, n, index] = walls_[id];
        const Layer& layer = layers[n];
        const Solid solid = layer.shown && index < layer.objects.size() ? layer.objects[index].solid : Solid::No;
        piece.oneWay = piece.oneWay || solid == Solid::OneWay;
        if (solid != Solid::No && (layer.collisionLayers.value_or(1) & mask) != 0)
            to.push_back({piece, {}, nullptr, &map, n});
    });
}

} // namespace limner
