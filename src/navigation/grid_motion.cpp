// Where a body can go in a straight line: on a NavGrid's cells, and among the solids where cells are too coarse.

#include "nav_grid.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// In pixels. A body is this much smaller on the grid, so that one which fills a cell does not touch the next.
constexpr double clearance = linearSlop / 4;

} // namespace

NavGrid::Extent NavGrid::extentOf(Point size) const {
    // A point would slip between two blocked cells that meet at a corner.
    const auto radius = [this](double length, int squares) {
        return std::clamp(((length - 2 * clearance) / side() - squares + 1) / 2, 0.001, 0.5);
    };
    return {Point{std::max(size.x, minBoxSize), std::max(size.y, minBoxSize)} * 0.5,
            {radius(size.x, lattice_.columns), radius(size.y, lattice_.rows)}};
}

bool NavGrid::fits(Point at, Point radius) const {
    if (!isInside(at)) return false;
    const int left = static_cast<int>(at.x - radius.x);
    const int right = static_cast<int>(at.x + radius.x);
    const Weight* top = &weights_[indexOf({0, static_cast<int>(at.y - radius.y)})];
    const Weight* bottom = &weights_[indexOf({0, static_cast<int>(at.y + radius.y)})];
    return std::max({top[left], top[right], bottom[left], bottom[right]}) != blockedWeight;
}

bool NavGrid::isClear(Point from, Point to, Point radius, Weight most) const {
    if (!isInside(from) || !isInside(to)) return false;
    const Point move = to - from;
    const int step = move.y < 0 ? -1 : 1;
    const double perRow = std::abs(move.y) > 1e-9 ? 1 / move.y : 0;
    const int lastRow = static_cast<int>(to.y + step * radius.y);
    for (int y = static_cast<int>(from.y - step * radius.y); (lastRow - y) * step >= 0; y += step) {
        // The part of the move during which the body is on this row.
        const double reach = step * (0.5 + radius.y);
        const double enter = std::max((y + 0.5 - reach - from.y) * perRow, 0.0);
        const double leave = perRow == 0 ? 1 : std::min((y + 0.5 + reach - from.y) * perRow, 1.0);
        const double first = from.x + move.x * enter;
        const double last = from.x + move.x * leave;
        const Weight* row = &weights_[indexOf({0, y})];
        const int right = static_cast<int>(std::max(first, last) + radius.x);
        for (int x = static_cast<int>(std::min(first, last) - radius.x); x <= right; ++x)
            if (row[x] > most) return false;
    }
    return true;
}

Point NavGrid::slideOnCells(Point at, Point move, Point radius) const {
    if (isClear(at, at + move, radius)) return move;
    // One axis at a time, the faster first, and by less than a cell so that no wall is jumped.
    const Point start = at;
    const auto advance = [&](double Point::* axis, double by) {
        Point next = at;
        next.*axis += std::clamp(by, -0.9, 0.9);
        const bool isFree = fits(next, radius);
        const double edge = radius.*axis + clearance / side();
        if (!isFree && by > 0) next.*axis = std::max(at.*axis, std::floor(at.*axis + radius.*axis) + 1 - edge);
        if (!isFree && by < 0) next.*axis = std::min(at.*axis, std::floor(at.*axis - radius.*axis) + edge);
        at = next;
        return isFree;
    };
    const bool isLevel = std::abs(move.x) >= std::abs(move.y);
    const auto along = isLevel ? &Point::x : &Point::y;
    const auto across = isLevel ? &Point::y : &Point::x;
    double aside = move.*across;
    if (!advance(along, move.*along)) {
        // A body that has caught only the corner of an opening lines up with it.
        Point ahead = at;
        ahead.*along += move.*along > 0 ? 1 : -1;
        const double spare = std::abs(move.*along) - std::abs(at.*along - start.*along);
        if (weight(cellAt(ahead)) != blockedWeight && spare > 0)
            aside = std::clamp(std::floor(at.*across) + 0.5 - at.*across, -spare, spare);
    }
    advance(across, aside);
    return at - start;
}

Contact NavGrid::firstContact(const Aabb& box, Point move) const {
    Contact first{1, {}, 0};
    for (const auto& [piece, weight] : patches_) {
        const auto contact = weight == blockedWeight ? sweep(box, move, piece) : std::nullopt;
        if (contact &&
            (contact->time < first.time || (contact->time == first.time && contact->breadth > first.breadth)))
            first = *contact;
    }
    return first;
}

Point NavGrid::slideOnSolids(Point at, Point move, Point half) {
    const Aabb box = Aabb::around(at, half);
    gatherPatches(box.expanded(trig::length(move)));
    const Contact contact = firstContact(box, move);
    if (contact.time == 1) return move;
    const Point done = move * contact.time;
    const Point rest = (move - contact.normal * dot(move, contact.normal)) * (1 - contact.time);
    return done + rest * firstContact(box + done, rest).time;
}

bool NavGrid::canReach(Point from, Point to, Point half) {
    const Aabb box = Aabb::around(from, half);
    gatherPatches(box.swept(to - from));
    const Point end = from + (to - from) * firstContact(box, to - from).time;
    return covers(end, half, to);
}

std::optional<NavGrid::Anchor> NavGrid::anchorOf(Point point, const Extent& body, End end) {
    const Point at = toGrid(point);
    const Cell own = cellAt(at);
    if (fits(at, body.radius)) return Anchor{own, point};
    const int range = anchorRange();
    if (!(std::max(std::abs(at.x - own.tx), std::abs(at.y - own.ty)) <= range)) return std::nullopt;

    gatherPatches(Aabb::around(point, body.half).expanded((2 * range + 1) * side()));
    std::optional<Anchor> best;
    double bestDistance = Aabb::infinity;
    for (int y = std::max(own.ty - range, 0); y <= std::min(own.ty + range, height_ - 1); ++y) {
        for (int x = std::max(own.tx - range, 0); x <= std::min(own.tx + range, width_ - 1); ++x) {
            if (weight({x, y}) == blockedWeight) continue;
            const Point middle = toWorld(middleOf({x, y}));
            const double distance = dot(middle - point, middle - point);
            if (best && best->reaches && distance >= bestDistance) continue;

            const Point from = end == End::Start ? point : middle;
            const Point move = end == End::Start ? middle - point : point - middle;
            const double time = firstContact(Aabb::around(from, body.half), move).time;
            const Point stop = time == 1 ? point : from + move * time;
            const bool reaches = time == 1 || (end == End::Goal && covers(stop, body.half, point));
            if (!reaches && best && (best->reaches || distance >= bestDistance)) continue;
            best = Anchor{{x, y}, stop, reaches};
            bestDistance = distance;
        }
    }
    return best;
}

} // namespace limner
