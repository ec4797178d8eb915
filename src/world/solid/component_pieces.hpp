#pragma once

#include "collision.hpp"
#include "solid/piece.hpp"

#include <span>

namespace limner {

/// The piece of a slope, or else the box, in the square from (-1, -1) to (1, 1).
Piece unitPiece(Solid solid);
std::span<const Piece> unitEllipsePieces();

/// Calls `visit(piece)` for each piece of the shape that a component crashes with, as if it were that solid.
template <class Visit>
void forPiecesOf(const Component& c, Solid solid, Visit visit) {
    const Shape shape = shapeOf(c);
    const Extent box = extentOf(shape);
    if (box.empty()) return;
    const bool oneWay = solid == Solid::OneWay;
    const bool sloped = solid == Solid::SlopeLeft || solid == Solid::SlopeRight;
    if (!shape.radius && shape.angle == 0 && !sloped) return visit(Piece{box, {}, false, oneWay});

    const Transform turned =
        Transform::translation(shape.box.center()) * Transform::rotation(shape.radius ? 0 : shape.angle);
    const Point half =
        shape.radius ? Point{*shape.radius, *shape.radius} : Point{shape.box.width, shape.box.height} * 0.5;
    const Piece plain = unitPiece(solid);
    for (const Piece& unit : shape.radius ? unitEllipsePieces() : std::span(&plain, 1)) {
        Piece piece = unit.mapped(turned * Transform::scaling(half.x, half.y));
        piece.oneWay = oneWay;
        visit(piece);
    }
}

} // namespace limner
