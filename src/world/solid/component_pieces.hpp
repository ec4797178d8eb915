#pragma once

#include "collision.hpp"
#include "solid/convex_piece.hpp"

#include <span>

namespace limner {

/// A slope's triangle, or otherwise a box, that fills the square from (-1, -1) to (1, 1).
ConvexPiece unitPiece(Solid solid);
std::span<const ConvexPiece> unitEllipsePieces();

/// Calls `visit(piece)` for each convex piece of a component's collision shape, treating it as that kind of solid.
template <class Visit>
void forPiecesOf(const Component& c, Solid solid, Visit visit) {
    if (isPlainBox(c) && (solid == Solid::Block || solid == Solid::OneWay)) {
        if (c.width >= 0 && c.height >= 0 && !aabbOf(c).empty())
            visit(ConvexPiece{aabbOf(c), {}, false, solid == Solid::OneWay});
        return;
    }
    const Shape shape = shapeOf(c);
    const Aabb box = aabbOf(shape);
    if (box.empty()) return;
    const bool oneWay = solid == Solid::OneWay;
    const bool sloped = solid == Solid::SlopeLeft || solid == Solid::SlopeRight;
    if (!shape.radius && shape.angle == 0 && !sloped) return visit(ConvexPiece{box, {}, false, oneWay});

    const Transform turned =
        Transform::translation(shape.box.center()) * Transform::rotation(shape.radius ? 0 : shape.angle);
    const Point half =
        shape.radius ? Point{*shape.radius, *shape.radius} : Point{shape.box.width, shape.box.height} * 0.5;
    const ConvexPiece plain = unitPiece(solid);
    for (const ConvexPiece& unit : shape.radius ? unitEllipsePieces() : std::span(&plain, 1)) {
        ConvexPiece piece = unit.mapped(turned * Transform::scaling(half.x, half.y));
        piece.oneWay = oneWay;
        visit(piece);
    }
}

} // namespace limner
