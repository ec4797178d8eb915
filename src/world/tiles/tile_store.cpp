#include "tiles/tile_store.hpp"

#include "solid/component_pieces.hpp"
#include "solid/decomposition.hpp"

#include <limner/trig.hpp>

#include <cmath>

namespace limner {

TileStore::TileStore(const TileLayout& layout) : geometry_(layout) {
    if (!layout.infinite && layout.columns > 0 && layout.rows > 0) area_ = {0, 0, layout.columns - 1, layout.rows - 1};
    decompose(geometry_.outline(), true, false, cellPieces_, maxPieces);
}

bool TileStore::setKind(TileId id, TileKind kind) {
    if (id >= kinds_.size()) kinds_.resize(id + 1);
    const bool isNew = !kinds_[id];
    if (isNew) kinds_[id] = std::make_unique<Kind>();
    Kind& made = *kinds_[id];
    // A new look for a kind that blocks nothing, or a whole cell, changes no path.
    if (!isNew && (kind.solid != made.solid || !kind.shapes.empty() || !made.pieces.empty())) edits.version = 0;
    static_cast<TileKind&>(made) = std::move(kind);
    made.shownSize = made.size.x > 0 && made.size.y > 0 ? made.size : geometry_.size();

    made.frameEnds.clear();
    for (double end = 0; const TileFrame& frame : made.frames)
        made.frameEnds.push_back(end += frame.ms > 0 ? frame.ms : 0);

    kindPieces_ -= made.pieces.size();
    made.pieces.clear();
    const Point half = made.shownSize * 0.5;
    for (const TileShape& shape : made.shapes)
        decompose(shape.points, shape.closed, shape.oneWay, made.pieces, maxPieces - std::min(kindPieces_, maxPieces));
    if (made.shapes.empty() && (made.solid == Solid::SlopeLeft || made.solid == Solid::SlopeRight))
        made.pieces.push_back(unitPiece(made.solid).mapped({{half.x, 0}, {0, half.y}, half}));
    kindPieces_ += made.pieces.size();

    Aabb all = Aabb::around(half, half);
    for (const ConvexPiece& piece : made.pieces) all = all | piece.box;
    made.reach = {std::max(half.x - all.left, all.right - half.x), std::max(half.y - all.top, all.bottom - half.y)};
    // Any layer may already hold this kind, with any rotation.
    for (std::size_t n = 0; !isNew && n < layers.size(); ++n)
        for (const TileId flags : {TileId{0}, tileFlipDiagonal, tileTurn120}) growBounds(layers[n], made, flags);
    return kindPieces_ <= maxPieces;
}

const TileStore::Kind& TileStore::frameOf(TileId id, double ms) const {
    const Kind& own = *kind(id);
    const std::vector<double>& ends = own.frameEnds;
    if (ends.empty() || ends.back() == 0) return own;
    const auto frame = std::upper_bound(ends.begin(), ends.end() - 1, std::fmod(ms + 1e-6, ends.back()));
    const Kind* shown = kind(own.frames[frame - ends.begin()].id);
    return shown ? *shown : own;
}

void TileStore::put(Layer& layer, int tx, int ty, TileId id) {
    const Kind* made = kind(id);
    layer.cells.set(tx, ty, made ? id : 0);
    if (made) {
        layer.area = layer.area | CellRange{tx, ty, tx, ty};
        cover(layer.area);
        growBounds(layer, *made, id);
    }
    constexpr std::size_t maxLoggedEdits = 16384;
    if (edits.areas.size() >= maxLoggedEdits) edits.version = 0;
    if (edits.version != 0) edits.areas.push_back(layer.reach + (geometry_.corner(tx, ty) + layer.offset));
}

void TileStore::putSkin(Layer& layer, int tx, int ty, TileId id) {
    const Kind* made = kind(id);
    layer.skin.value().set(tx, ty, made ? id : 0);
    if (!made) return;
    layer.area = layer.area | CellRange{tx, ty, tx, ty};
    growBounds(layer, *made, id);
}

void TileStore::growBounds(Layer& layer, const Kind& kind, TileId flags) const {
    const Point half = kind.shownSize * 0.5;
    const Point cell = geometry_.size();
    Aabb reach = Aabb::around(kind.offset + Point{half.x, cell.y - half.y}, kind.reach);
    if ((flags & (tileFlipDiagonal | tileTurn120)) != 0)
        reach = Aabb::of(boxTransform(placement(kind, flags), Aabb::around(half, kind.reach).rect()));
    layer.reach = layer.reach | reach | geometry_.cellBounds();
    layer.hasSolidKinds = layer.hasSolidKinds || kind.solid != Solid::No;
}

Transform TileStore::placement(const Kind& kind, TileId flags) const {
    const auto has = [flags](TileId flag) { return (flags & flag) != 0; };
    Point size = kind.shownSize;
    Transform turn = Transform::scaling(has(tileFlipX) ? -1 : 1, has(tileFlipY) ? -1 : 1);
    if (geometry_.layout().orientation == Orientation::Hexagonal) {
        const int degrees = (has(tileFlipDiagonal) ? 60 : 0) + (has(tileTurn120) ? 120 : 0);
        if (degrees != 0) turn = Transform::rotation(trig::radians(degrees)) * turn;
    } else if (has(tileFlipDiagonal)) {
        std::swap(turn.xAxis, turn.yAxis);
        std::swap(size.x, size.y);
    }
    turn.origin = kind.offset + Point{size.x / 2, geometry_.size().y - size.y / 2};
    return turn * Transform::translation(kind.shownSize * -0.5);
}

Aabb TileStore::cornerArea(const Layer& layer, const Aabb& area) {
    const Aabb own = area + -layer.offset;
    const Aabb& reach = layer.reach;
    if (reach.empty() || own.empty()) return {};
    return Aabb{own.left - reach.right, own.top - reach.bottom, own.right - reach.left, own.bottom - reach.top}
        .expanded(linearSlop);
}

Transform TileStore::shapeOf(const MapObject& object) {
    Transform shape = Transform::scaling(object.width * ((object.tile & tileFlipX) != 0 ? -0.5 : 0.5),
                                         object.height * ((object.tile & tileFlipY) != 0 ? -0.5 : 0.5));
    if ((object.tile & tileFlipDiagonal) != 0) std::swap(shape.xAxis, shape.yAxis);
    if (object.angle != 0) shape = Transform::rotation(object.angle) * shape;
    shape.origin = object.box().center();
    return shape;
}

bool TileStore::touchesCell(const Shape& shape, Point corner) const {
    const Rect cell = geometry_.cellBounds().rect();
    if (!touches(shape, {{corner.x + cell.x, corner.y + cell.y, cell.width, cell.height}})) return false;
    const Aabb box = aabbOf(shape) + -corner;
    return geometry_.layout().orientation == Orientation::Orthogonal ||
           std::any_of(cellPieces_.begin(), cellPieces_.end(),
                       [&](const ConvexPiece& piece) { return Separations(box, piece).widest().gap <= 0; });
}

} // namespace limner
