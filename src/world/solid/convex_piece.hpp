#pragma once

#include "aabb.hpp"

#include <limner/solid.hpp>

#include <array>
#include <optional>
#include <vector>

namespace limner {

/// An overlap of up to this much counts as touching. It lets a box slide over the seam between two tiles.
inline constexpr double linearSlop = 1.0 / 65536;
/// The smallest size of a moving box. A point would slip through a seam.
inline constexpr double minBoxSize = 16 * linearSlop;
/// A distance larger than rounding and slop can add up to, but too small to see.
inline constexpr double tolerance = 256 * linearSlop;

/// A convex polygon of up to four corners. Every solid shape is decomposed into these.
struct ConvexPiece {
    Aabb box;
    std::array<Point, 4> corners{}; ///< Clockwise, if it is slanted. Two may be the same.
    bool slanted = false;           ///< If false, the piece is just `box`.
    bool oneWay = false;

    static ConvexPiece of(std::array<Point, 4> corners, bool oneWay);
    ConvexPiece mapped(const Transform& by) const;
    ConvexPiece moved(Point by) const {
        return slanted ? mapped(Transform::translation(by)) : ConvexPiece{box + by, {}, false, oneWay};
    }
    /// Its corners, whether it is slanted or not.
    std::array<Point, 4> outline() const;
};

/// A polygon within half a percent of the ellipse that fills the square from (-1, -1) to (1, 1).
const std::vector<Point>& unitEllipse();

/// The gap between a box and a piece along one separating axis. They overlap if the gap is negative on every axis.
struct Separation {
    Point normal;
    double gap;
};

struct Separations {
    Separations(const Aabb& box, const ConvexPiece& piece);
    const Separation* begin() const { return all.data(); }
    const Separation* end() const { return all.data() + count; }
    /// The axis with the largest gap. If the shapes overlap, it is the minimum translation.
    const Separation& widest() const;
    /// How far the box must go along a unit vector to come out of the piece.
    double distanceOut(Point direction) const;

    std::array<Separation, 8> all;
    std::size_t count = 4;
};

/// The first contact of a moving box with a piece.
struct Contact {
    double time; ///< The time of impact, as a fraction of the move.
    Point normal;
    double breadth; ///< The length of the touching edge; 0 for a corner on a corner.
};

/// Snaps a point onto the side of `box` that has an axis-aligned `normal`. A slanted normal leaves the point alone.
constexpr Point snapToSide(const Aabb& box, Point normal, Point point) {
    if (normal.y == 0) point.x = normal.x < 0 ? box.left : box.right;
    if (normal.x == 0) point.y = normal.y < 0 ? box.top : box.bottom;
    return point;
}

/// The middle of the edge where a box touches a piece with those bounds, or the box's corner on a slant.
Point contactPoint(const Aabb& box, const Aabb& bounds, Point normal);

/// Sweeps a box against a piece. Returns nothing if the box only grazes the piece, or starts deep inside it.
std::optional<Contact> sweep(const Aabb& box, Point move, const ConvexPiece& piece);
/// A ray that starts inside the piece hits at distance 0. A ray along a seam does not slip through.
std::optional<Hit> rayHit(Point from, Point to, const ConvexPiece& piece);
/// The same for a circle that moves. One that only grazes the piece passes.
std::optional<Hit> circleHit(Point center, double radius, Point move, const ConvexPiece& piece);

} // namespace limner
