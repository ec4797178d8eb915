#include "solid/convex_piece.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// The interval of a move during which the separation on every axis is below `margin`.
struct OverlapInterval {
    double enter = -Aabb::infinity;
    double leave = Aabb::infinity;

    OverlapInterval(const Separations& separations, Point move, double margin) {
        for (const auto& [normal, gap] : separations) {
            const double rate = dot(normal, move);
            if (rate < 0)
                enter = std::max(enter, (margin - gap) / rate);
            else if (rate > 0)
                leave = std::min(leave, (margin - gap) / rate);
            else if (gap >= margin)
                leave = -Aabb::infinity;
        }
    }
};

/// The time of impact and the contact normal. At a corner several sides qualify. A slanted side is preferred, then the
/// uppermost, since that one continues the ground before it.
Contact contactOf(const Separations& separations, Point move) {
    Contact contact{0, {}, Aabb::infinity};
    for (const auto& [normal, gap] : separations)
        if (const double rate = dot(normal, move); rate < 0) contact.time = std::max(contact.time, gap / -rate);

    const Separation* chosen = nullptr;
    const auto gapAtContact = [&](const Separation& separation) {
        return separation.gap + dot(separation.normal, move) * contact.time;
    };
    const auto rank = [](Point normal) { return normal.y - (normal.x * normal.y != 0 ? 2 : 0); };
    for (const Separation& separation : separations)
        if (dot(separation.normal, move) < 0 && gapAtContact(separation) >= -2 * linearSlop &&
            (!chosen || rank(separation.normal) < rank(chosen->normal)))
            chosen = &separation;
    if (!chosen) chosen = &separations.widest();
    contact.normal = chosen->normal;
    for (const Separation& separation : separations)
        if (&separation != chosen) contact.breadth = std::min(contact.breadth, -gapAtContact(separation));
    return contact;
}

bool blocksFrom(const ConvexPiece& piece, Point normal) {
    return !piece.oneWay || normal.y < -0.5;
}

} // namespace

ConvexPiece ConvexPiece::of(std::array<Point, 4> corners, bool oneWay) {
    ConvexPiece piece{Aabb::of(corners), corners, false, oneWay};
    const Point across = corners[2] - corners[0];
    const Point back = corners[3] - corners[1];
    if (across.x * back.y < across.y * back.x) std::swap(piece.corners[1], piece.corners[3]);
    for (std::size_t i = 0; i < 4; ++i) {
        const Point side = corners[(i + 1) % 4] - corners[i];
        piece.slanted = piece.slanted || (side.x != 0 && side.y != 0);
    }
    return piece;
}

ConvexPiece ConvexPiece::mapped(const Transform& by) const {
    if (slanted) return of({by(corners[0]), by(corners[1]), by(corners[2]), by(corners[3])}, oneWay);
    return of(
        {by({box.left, box.top}), by({box.right, box.top}), by({box.right, box.bottom}), by({box.left, box.bottom})},
        oneWay);
}

// Trapezoidal decomposition: between two neighbouring vertices' x, a polygon is a stack of trapezoids. Unlike ear
// clipping, this works for any outline.
void decompose(std::span<const Point> points, bool closed, bool oneWay, std::vector<ConvexPiece>& pieces,
               std::size_t most) {
    if (!closed || points.size() < 3) {
        for (std::size_t i = 1; i < points.size() && pieces.size() <= most; ++i)
            pieces.push_back(ConvexPiece::of({points[i - 1], points[i], points[i], points[i - 1]}, oneWay));
        return;
    }
    std::vector<double> cuts;
    for (const Point point : points) {
        // Beyond this a crossing could overflow into NaN, which cannot be sorted.
        if (!(std::abs(point.x) + std::abs(point.y) < 1e150))
            return report("a solid polygon was ignored: it has the point " + numberText(point.x) + ", " +
                          numberText(point.y) + "; expected finite coordinates");
        // Adding 0 turns -0 into 0. The two compare equal, so standard libraries could sort them differently.
        cuts.push_back(point.x + 0.0);
    }
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());

    std::vector<std::pair<double, double>> crossings; // the y of each side at the slab's left and right
    for (std::size_t slab = 1; slab < cuts.size() && pieces.size() <= most; ++slab) {
        const double left = cuts[slab - 1];
        const double right = cuts[slab];
        crossings.clear();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto [a, b] =
                std::minmax(points[i], points[(i + 1) % points.size()], [](Point p, Point q) { return p.x < q.x; });
            const auto heightAt = [from = a, to = b](double x) {
                return x == to.x ? to.y : from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
            };
            if (a.x <= left && right <= b.x) crossings.emplace_back(heightAt(left) + 0.0, heightAt(right) + 0.0);
        }
        std::sort(crossings.begin(), crossings.end(),
                  [](auto p, auto q) { return std::pair(p.first + p.second, p) < std::pair(q.first + q.second, q); });
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            const auto [leftTop, leftBottom] = std::minmax(crossings[i - 1].first, crossings[i].first);
            const auto [rightTop, rightBottom] = std::minmax(crossings[i - 1].second, crossings[i].second);
            pieces.push_back(ConvexPiece::of(
                {{{left, leftTop}, {right, rightTop}, {right, rightBottom}, {left, leftBottom}}}, oneWay));
        }
    }
}

const std::vector<Point>& unitEllipse() {
    static const std::vector<Point> outline = [] {
        constexpr int half = 16;
        std::vector<Point> points;
        for (int i = 0; i <= half; ++i) points.push_back(trig::direction(trig::pi * i / half));
        for (int i = half - 1; i > 0; --i) points.push_back({points[i].x, -points[i].y});
        return points;
    }();
    return outline;
}

// NOLINTNEXTLINE(*-member-init): only the first `count` are read
Separations::Separations(const Aabb& box, const ConvexPiece& piece) {
    all[0] = {{0, -1}, piece.box.top - box.bottom};
    all[1] = {{-1, 0}, piece.box.left - box.right};
    all[2] = {{1, 0}, box.left - piece.box.right};
    all[3] = {{0, 1}, box.top - piece.box.bottom};
    for (std::size_t i = 0; piece.slanted && i < 4; ++i) {
        const Point side = piece.corners[(i + 1) % 4] - piece.corners[i];
        // The direction of a near-zero edge is only rounding noise.
        if (side.x == 0 || side.y == 0 || dot(side, side) < linearSlop * linearSlop) continue;
        const Point normal = Point{side.y, -side.x} * (1 / trig::length(side));
        const Point nearest{normal.x > 0 ? box.left : box.right, normal.y > 0 ? box.top : box.bottom};
        all[count++] = {normal, dot(normal, nearest - piece.corners[i])};
    }
}

const Separation& Separations::widest() const {
    return *std::max_element(begin(), end(), [](const Separation& a, const Separation& b) { return a.gap < b.gap; });
}

std::optional<Contact> sweep(const Aabb& box, Point move, const ConvexPiece& piece) {
    if (!box.swept(move).touches(piece.box)) return std::nullopt;
    const Separations separations(box, piece);
    const auto [enter, leave] = OverlapInterval(separations, move, -linearSlop);
    if (!(enter <= 1 && enter < leave && leave > 0)) return std::nullopt;
    // A box wedged between two pieces may be slightly inside one. It must not tunnel through that piece.
    const auto [out, gap] = separations.widest();
    if (enter < 0 && (gap < -tolerance || dot(out, move) > -linearSlop / 16)) return std::nullopt;
    const Contact contact = enter < 0 ? Contact{0, out, 0} : contactOf(separations, move);
    return blocksFrom(piece, contact.normal) ? std::optional(contact) : std::nullopt;
}

std::optional<Hit> rayHit(Point from, Point to, const ConvexPiece& piece) {
    const Point move = to - from;
    const Separations separations(Aabb::around(from), piece);
    const auto [enter, leave] = OverlapInterval(separations, move, linearSlop);
    if (!(enter <= 1 && enter < leave && leave > 0)) return std::nullopt;
    const Separation& out = separations.widest();
    const bool inside = out.gap < -linearSlop;
    // A ray that starts on a surface may leave it or run along it.
    if (!inside && out.gap <= linearSlop && dot(out.normal, move) >= 0) return std::nullopt;
    if (inside && piece.oneWay) return std::nullopt;

    const Contact contact = inside ? Contact{0, out.normal, 0} : contactOf(separations, move);
    if (!blocksFrom(piece, contact.normal)) return std::nullopt;
    Hit hit;
    hit.point = from + move * std::min(contact.time, 1.0);
    hit.normal = contact.normal;
    if (!inside) hit.point = snapToSide(piece.box, hit.normal, hit.point);
    hit.distance = trig::length(hit.point - from);
    return hit;
}

} // namespace limner
