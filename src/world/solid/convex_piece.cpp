#include "solid/convex_piece.hpp"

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

std::array<Point, 4> ConvexPiece::outline() const {
    if (slanted) return corners;
    return {{{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}};
}

ConvexPiece ConvexPiece::mapped(const Transform& by) const {
    const auto [a, b, c, d] = outline();
    return of({by(a), by(b), by(c), by(d)}, oneWay);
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

double Separations::distanceOut(Point direction) const {
    double out = Aabb::infinity;
    for (const auto& [normal, gap] : *this)
        if (const double rate = dot(normal, direction); rate > 0) out = std::min(out, -gap / rate);
    return out;
}

Point contactPoint(const Aabb& box, const Aabb& bounds, Point normal) {
    if (normal.x != 0 && normal.y != 0)
        return {normal.x > 0 ? box.left : box.right, normal.y > 0 ? box.top : box.bottom};
    const auto [left, top, right, bottom] = box & bounds;
    return snapToSide(bounds, normal, {(left + right) / 2, (top + bottom) / 2});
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

// The circle's centre is a ray, against the piece's sides moved out by the radius and a circle at each corner.
std::optional<Hit> circleHit(Point center, double radius, Point move, const ConvexPiece& piece) {
    const double length = trig::length(move);
    const Point way = length > 0 ? move * (1 / length) : Point{};
    const Separations separations(Aabb::around(center), piece);
    Point nearest = separations.widest().gap < 0 ? center : Point{Aabb::infinity, 0};
    double distance = Aabb::infinity;
    Point normal;
    const auto meet = [&](double at, Point out) {
        if (at < distance) normal = out;
        distance = std::min(distance, at);
    };
    const std::array<Point, 4> corners = piece.outline();
    for (std::size_t i = 0; i < 4; ++i) {
        const Point from = center - corners[i];
        const Point side = corners[(i + 1) % 4] - corners[i];
        const double sideLength = trig::length(side);
        const Point along = sideLength > linearSlop ? side * (1 / sideLength) : Point{};
        const Point onSide = corners[i] + along * std::clamp(dot(from, along), 0.0, sideLength);
        if (trig::length(onSide - center) < trig::length(nearest - center)) nearest = onSide;

        const Point out{along.y, -along.x};
        if (const double rate = -dot(out, way); rate > 1e-12 && dot(out, from) >= radius - linearSlop) {
            const double at = std::max(dot(out, from) - radius, 0.0) / rate;
            if (const double where = dot(from + way * at, along); where >= 0 && where <= sideLength) meet(at, out);
        }
        const double aside = from.x * way.y - from.y * way.x;
        if (const double ahead = -dot(from, way); ahead > 0 && std::abs(aside) < radius - linearSlop) {
            const double at = std::max(ahead - std::sqrt(radius * radius - aside * aside), 0.0);
            meet(at, (from + way * at) * (1 / trig::length(from + way * at)));
        }
    }

    if (const double gap = trig::length(center - nearest); gap < radius - linearSlop) {
        if (piece.oneWay) return std::nullopt;
        return Hit{nearest, gap > 0 ? (center - nearest) * (1 / gap) : separations.widest().normal};
    }
    if (!(distance <= length) || !blocksFrom(piece, normal)) return std::nullopt;
    return Hit{center + way * distance - normal * radius, normal, {}, distance};
}

} // namespace limner
