// Bodies that are put on one spot. Each would have to find its own way out past all the others, so a heap of them is
// laid out at once instead, on a lattice that is flood-filled from the spot.

#include "component_access.hpp"
#include "solid/bodies.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <set>

namespace limner {
namespace {

/// Fewer push one another apart quickly enough.
constexpr std::ptrdiff_t minHeap = 9;

} // namespace

void Bodies::spreadHeaps() {
    newcomers_.clear();
    for (const std::uint32_t index : solids_) {
        const Body& body = bodies_[index];
        if (!body.placed || body.resolved) continue;
        const Component& c = *body.rawTarget();
        const double side = std::min(body.box.width, body.box.height);
        const Point center = body.from + body.box.center();
        if (c.solid != Solid::Block || c.collide == Collide::Destroy || (c.collisionLayers & c.collisionMask) == 0 ||
            ComponentAccess::isSteered(c) || !(side >= 1 && std::isfinite(side + center.x + center.y)))
            continue;
        // Bodies whose centres share a cell that is no larger than they are all overlap.
        const double size = std::ldexp(1.0, std::ilogb(side));
        newcomers_.push_back({{size, std::floor(center.x / size), std::floor(center.y / size)}, index});
    }
    if (std::ssize(newcomers_) < minHeap) return;
    std::sort(newcomers_.begin(), newcomers_.end(), [](const Newcomer& a, const Newcomer& b) {
        return a.cell != b.cell ? a.cell < b.cell : a.index < b.index;
    });

    const auto forHeaps = [this](auto visit) {
        for (auto first = newcomers_.begin(), end = first; first != newcomers_.end(); first = end) {
            while (end != newcomers_.end() && end->cell == first->cell) ++end;
            if (end - first >= minHeap) visit(std::span(&*first, end - first));
        }
    };
    forHeaps([this](std::span<const Newcomer> heap) {
        for (const Newcomer& each : heap) grid_.set(bodies_[each.index].gridId, {});
    });
    forHeaps([this](std::span<const Newcomer> heap) { spread(heap); });
}

void Bodies::spread(std::span<const Newcomer> heap) {
    Point size;
    for (const Newcomer& each : heap)
        size = {std::max(size.x, bodies_[each.index].box.width), std::max(size.y, bodies_[each.index].box.height)};
    const Body& first = bodies_[heap.front().index];
    const Point origin = first.from + Point{first.box.x, first.box.y};
    const QueryFilter filter{.mask = first.rawTarget()->collisionMask};

    // The fill goes through a wall only when the room is full.
    using Cell = std::pair<int, int>;
    std::set<Cell> seen{{0, 0}};
    std::vector<Cell> open{{0, 0}};
    std::vector<Cell> walled;
    const auto expand = [&](Cell at) {
        for (const auto& [x, y] : {Cell{0, -1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, 1}})
            if (const Cell next{at.first + x, at.second + y}; seen.insert(next).second) open.push_back(next);
    };
    std::vector<Point> places;
    const std::size_t most = 16 * newcomers_.size() + 256;
    for (std::size_t nextOpen = 0, nextWalled = 0; places.size() < heap.size() && seen.size() < most;) {
        if (nextOpen == open.size()) {
            expand(walled[nextWalled++]);
            continue;
        }
        const Cell cell = open[nextOpen++];
        const Point corner = origin + Point{cell.first * size.x, cell.second * size.y};
        bool isTaken = false;
        bool isWall = false;
        obstacles_.begin(filter, world_.internals().stepped.id);
        obstacles_.forOverlapping({corner.x, corner.y, corner.x + size.x, corner.y + size.y}, 1,
                                  [&](const Obstacle& obstacle, const Separations&) {
                                      isTaken = true;
                                      isWall =
                                          isWall || !obstacle.component || obstacle.component->collide == Collide::No;
                                  });
        if (!isTaken) places.push_back(corner);
        if (isWall)
            walled.push_back(cell);
        else
            expand(cell);
    }

    for (std::size_t i = 0; i < heap.size(); ++i) {
        Body& body = bodies_[heap[i].index];
        Component& c = *body.rawTarget();
        const Point shift = i < places.size() ? places[i] - (body.from + Point{body.box.x, body.box.y}) : Point{};
        body.from = body.from + shift;
        c.x += shift.x;
        c.y += shift.y;
        updateGrid(heap[i].index);
    }
}

} // namespace limner
