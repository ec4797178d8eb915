// The broad phase, for pairs. Positions are plain fields, so the engine is not told when a component moves. Each query
// therefore builds a grid of the smaller group and looks up each member of the larger. That reads each component once
// and is never stale.

#include <limner/group.hpp>

#include "collision.hpp"
#include "members.hpp"
#include "scene.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace limner {
namespace {

/// Gives a member's bounding box for the query: its shape, or a square of side `distance` about its centre.
struct QueryBounds {
    std::optional<double> distance;

    Aabb operator()(const Component& c) const {
        return distance ? Aabb::around(c.center()).expanded(*distance * 0.500001) : aabbOf(c);
    }
};

/// A size between the median and the large members' of a sample, so that one huge member does not set the cell size.
double typicalSize(const Members& members, const QueryBounds& bounds) {
    std::array<double, 15> sizes{};
    std::size_t count = 0;
    const std::size_t stride = members.slots() / sizes.size() + 1;
    for (std::size_t slot = 0; slot < members.slots(); slot += stride) {
        while (slot < members.slots() && !members.at(slot)) ++slot;
        const Aabb box = members.at(slot) ? bounds(*members.at(slot)) : Aabb();
        if (const double size = std::max(box.right - box.left, box.bottom - box.top); size >= 0) sizes[count++] = size;
    }
    std::sort(sizes.begin(), sizes.end()); // the unused zeros come first
    const auto sample = std::span(sizes).last(std::max<std::size_t>(count, 1));
    return std::sqrt((sample[count / 2] + 1) * (sample[count * 7 / 8] + 1));
}

template <class Visit>
void forBoxes(const Members& members, const QueryBounds& bounds, Visit visit) {
    for (std::uint32_t slot = 0; slot < members.slots(); ++slot) {
        if (const Component* later = members.at(slot + prefetchDistance)) {
            __builtin_prefetch(&later->x);
            __builtin_prefetch(&later->angle);
            __builtin_prefetch(&later->type);
        }
        if (const Component* member = members.at(slot)) visit(slot, bounds(*member));
    }
}

void findCandidates(const Members& firsts, const Members& seconds, const QueryBounds& bounds, Members::Search& search) {
    const bool gridFirsts = firsts.count() < seconds.count();
    const Members& inGrid = gridFirsts ? firsts : seconds;
    const Members& queried = gridFirsts ? seconds : firsts;
    const double cell = std::max(1.25 * typicalSize(inGrid, bounds), 2 * typicalSize(queried, bounds));
    search.grid.reset(std::clamp(cell, 0.125, 1e9), inGrid.slots());
    forBoxes(inGrid, bounds, [&](std::uint32_t slot, const Aabb& box) { search.grid.set(slot, box); });

    search.pairs.clear();
    forBoxes(queried, bounds, [&](std::uint32_t slot, const Aabb& box) {
        search.grid.forTouching(box, [&](std::uint32_t other) {
            if (&firsts != &seconds || slot < other)
                search.pairs.push_back(gridFirsts ? std::pair(other, slot) : std::pair(slot, other));
        });
    });
    std::sort(search.pairs.begin(), search.pairs.end());
}

} // namespace

void GroupBase::findPairs(const GroupBase& others, std::optional<double> distance,
                          const std::function<void(Component&, Component&)>& visit) const {
    if (empty() || others.empty()) return;
    // `visit` may destroy either group, or start another query.
    const std::shared_ptr<Members> firsts = members_;
    const std::shared_ptr<Members> seconds = others.members_;
    auto search = firsts->search ? std::move(firsts->search) : std::make_unique<Members::Search>();
    findCandidates(*firsts, *seconds, {distance}, *search);

    for (const auto& [first, second] : search->pairs) {
        Component* a = firsts->at(first);
        Component* b = seconds->at(second);
        if (!a || !b || a == b || a->destroyed() || b->destroyed()) continue;
        if (!(distance ? trig::length(a->center() - b->center()) <= *distance : a->crashWith(*b))) continue;
        visit(*a, *b);
        for (const Component* handled : {firsts->at(first), seconds->at(second)})
            if (handled) MemberIndex::noteMoved(*handled);
    }
    firsts->search = std::move(search);
}

} // namespace limner
