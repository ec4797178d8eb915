#pragma once

#include "extent.hpp"

#include <limner/solid.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace limner {

/// An overlap of no more than this is a touch. It is what lets a box slide over the joint of two tiles.
inline constexpr double slack = 1.0 / 65536;
/// The least width of a moving box. A point would slip through a joint.
inline constexpr double thinnest = 16 * slack;
/// More than rounding and slack can add up to, and less than anyone can see.
inline constexpr double hair = 256 * slack;

/// A convex solid of up to four corners. Every solid shape is cut into these.
struct Piece {
    Extent box;
    std::array<Point, 4> corners{}; ///< Clockwise, if it is slanted. Two may be the same.
    bool slanted = false;           ///< Otherwise it is just its box.
    bool oneWay = false;

    static Piece of(std::array<Point, 4> corners, bool oneWay);
    Piece mapped(const Transform& by) const;
};

/// Adds the pieces of a polygon, convex or not, or of an open line. It stops once `pieces` holds more than `most`.
void cutIntoPieces(std::span<const Point> points, bool closed, bool oneWay, std::vector<Piece>& pieces,
                   std::size_t most);
/// A polygon within half a percent of the ellipse that fills the square from (-1, -1) to (1, 1).
const std::vector<Point>& unitEllipse();

/// How far a box is from a piece along one of its sides' normals. They overlap if all these are negative.
struct Gap {
    Point normal;
    double width;
};

struct Gaps {
    Gaps(const Extent& box, const Piece& piece);
    const Gap* begin() const { return all.data(); }
    const Gap* end() const { return all.data() + count; }
    /// The shortest way out, if they overlap.
    const Gap& widest() const;

    std::array<Gap, 8> all;
    std::size_t count = 4;
};

/// Where a moving box first meets a piece.
struct Contact {
    double time; ///< The share of the move.
    Point normal;
    double breadth; ///< Of the part that touches; 0 for a corner on a corner.
};

/// A point moved exactly onto the upright or level side of a box that has that normal. Any other leaves it alone.
constexpr Point ontoSide(const Extent& box, Point normal, Point point) {
    if (normal.y == 0) point.x = normal.x < 0 ? box.left : box.right;
    if (normal.x == 0) point.y = normal.y < 0 ? box.top : box.bottom;
    return point;
}

/// Nothing if it only grazes the piece, or starts well inside it.
std::optional<Contact> sweep(const Extent& box, Point move, const Piece& piece);
/// A ray that starts inside hits at once. One along a joint does not slip through.
std::optional<Hit> rayHit(Point from, Point to, const Piece& piece);

} // namespace limner
