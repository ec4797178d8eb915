#include "light/outline.hpp"

#include "hash.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// Corners are snapped to this many steps in a texel, so that pieces which touch agree exactly.
constexpr double snapSteps = 256;
/// A horizontal or vertical side is cut off this many texels from the origin, so that a coordinate fits in 31 bits.
constexpr double sweepReach = 1 << 21;

Point snapped(Point p) {
    constexpr double rounder = 0x1.8p52 / snapSteps; // a sum this large has no finer fraction
    return {p.x + rounder - rounder, p.y + rounder - rounder};
}

/// One end of a horizontal or vertical side, packed so that events sort by their line and then along it.
struct SweepEvent {
    std::uint64_t bits;

    SweepEvent(std::uint64_t packed) : bits(packed) {}
    SweepEvent(double line, double along, bool reversed, bool opens)
        : bits(pack(line) << 33 | pack(along) << 2 | (reversed ? 2U : 0U) | (opens ? 1U : 0U)) {}

    double line() const { return unpack(bits >> 33); }
    double along() const { return unpack(bits >> 2 & 0x7fffffff); }
    std::size_t facing() const { return bits >> 1 & 1; }
    int change() const { return (bits & 1) != 0 ? 1 : -1; }

    static std::uint64_t pack(double at) {
        return static_cast<std::int32_t>((std::clamp(at, -sweepReach, sweepReach) + sweepReach) * snapSteps);
    }
    static double unpack(std::uint64_t steps) { return static_cast<std::int32_t>(steps) / snapSteps - sweepReach; }
};

double crossOf(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

} // namespace

void Outline::add(const ConvexPiece& piece) {
    const auto [left, top, right, bottom] = piece.box;
    std::array<Point, 4> corners = piece.corners;
    if (!piece.slanted) corners = {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    for (Point& corner : corners) corner = snapped(corner);

    // A piece with no area is part of a polyline. Its two faces must not cancel each other.
    const bool thin = crossOf(corners[2] - corners[0], corners[3] - corners[1]) == 0;
    for (std::size_t i = 0; i < 4; ++i) {
        const Point from = corners[i];
        const Point to = corners[(i + 1) % 4];
        if (from == to) continue;
        if (thin)
            edges_.push_back({from, to});
        else
            addSide(from, to);
    }
}

void Outline::addSide(Point from, Point to) {
    const bool reversed = to.x < from.x || (to.x == from.x && to.y < from.y);
    if (reversed) std::swap(from, to);
    const bool vertical = from.x == to.x;
    if (!vertical && from.y != to.y) return slanted_.push_back({{from.x, from.y, to.x, to.y}, reversed});
    std::vector<std::uint64_t>& events = events_[vertical ? 1 : 0];
    const double line = vertical ? from.x : from.y;
    events.push_back(SweepEvent(line, vertical ? from.y : from.x, reversed, true).bits);
    events.push_back(SweepEvent(line, vertical ? to.y : to.x, reversed, false).bits);
}

void Outline::finish(std::vector<ShadowEdge>& edges, const Component* carrier) {
    sweep(false);
    sweep(true);
    cancelSlantedPairs();
    sealInnerCorners();
    for (const ShadowEdge& edge : edges_) edges.push_back({edge.from, edge.to, carrier});
    edges_.clear();
}

// Along each line, the outline is wherever the sides all face one way.
void Outline::sweep(bool vertical) {
    std::vector<std::uint64_t>& events = events_[vertical ? 1 : 0];
    std::sort(events.begin(), events.end());
    std::array<int, 2> open{}; // how many sides face each way
    int facing = 0;
    Point start;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const SweepEvent event = events[i];
        open[event.facing()] += event.change();
        if (i + 1 < events.size() && events[i + 1] >> 2 == event.bits >> 2) continue;
        const int now = (open[0] > 0 ? 1 : 0) - (open[1] > 0 ? 1 : 0);
        if (now == facing) continue;
        const Point here = vertical ? Point{event.line(), event.along()} : Point{event.along(), event.line()};
        if (facing != 0) edges_.push_back(facing > 0 ? ShadowEdge{start, here} : ShadowEdge{here, start});
        start = here;
        facing = now;
    }
    events.clear();
}

void Outline::cancelSlantedPairs() {
    std::sort(slanted_.begin(), slanted_.end(),
              [](const SlantedSide& a, const SlantedSide& b) { return a.ends < b.ends; });
    for (std::size_t i = 0; i < slanted_.size();) {
        const auto [ends, reversed] = slanted_[i];
        bool shared = false;
        for (; i < slanted_.size() && slanted_[i].ends == ends; ++i) shared |= slanted_[i].reversed != reversed;
        const Point first{ends[0], ends[1]};
        const Point second{ends[2], ends[3]};
        if (!shared) edges_.push_back(reversed ? ShadowEdge{second, first} : ShadowEdge{first, second});
    }
    slanted_.clear();
}

// A shadow's borders are antialiased, which would let a streak of light through an inner corner. So the two edges that
// meet there are lengthened into the solid.
void Outline::sealInnerCorners() {
    constexpr double overlap = 2; // texels
    constexpr std::uint32_t none = ~0U;
    std::size_t size = 4;
    while (size < 3 * edges_.size()) size *= 2;
    byStart_.assign(size, none);
    const auto slotOf = [size](Point p) {
        return scramble(__builtin_bit_cast(std::uint64_t, p.x * 1021.5 + p.y + 0.25)) & (size - 1);
    };
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
        std::size_t slot = slotOf(edges_[i].from);
        // Only a heap of lines on one spot needs more probes, and it would take quadratic time.
        for (int probes = 0; probes < 32 && byStart_[slot] != none; ++probes) slot = (slot + 1) & (size - 1);
        byStart_[slot] = i;
    }

    constexpr std::uint8_t atFrom = 1, atTo = 2;
    innerEnds_.assign(edges_.size(), 0);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        const ShadowEdge& edge = edges_[i];
        for (std::size_t slot = slotOf(edge.to); byStart_[slot] != none; slot = (slot + 1) & (size - 1)) {
            const ShadowEdge& next = edges_[byStart_[slot]];
            if (next.from != edge.to || crossOf(edge.to - edge.from, next.to - next.from) >= 0) continue;
            innerEnds_[i] |= atTo;
            innerEnds_[byStart_[slot]] |= atFrom;
        }
    }
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        if (innerEnds_[i] == 0) continue;
        ShadowEdge& edge = edges_[i];
        const Point side = edge.to - edge.from;
        const Point extra = side * (overlap / std::sqrt(dot(side, side)));
        if ((innerEnds_[i] & atFrom) != 0) edge.from = edge.from - extra;
        if ((innerEnds_[i] & atTo) != 0) edge.to = edge.to + extra;
    }
}

} // namespace limner
