// Fields are plain, so nothing tells of a move. Each search therefore lists the smaller group in a grid afresh, and
// looks up each member of the larger: one read of every component, and no result that is stale.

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

/// The box in which a member may meet another.
struct Reach {
    std::optional<double> distance;

    Extent operator()(const Component& c) const {
        return distance ? Extent::around(c.center()).grown(*distance * 0.500001) : extentOf(c);
    }
};

/// A size between those of the middling and the larger members, from a sample, so that one boss does not count.
double typicalSize(const Members& members, const Reach& reach) {
    std::array<double, 15> sizes{};
    std::size_t count = 0;
    const std::size_t stride = members.places() / sizes.size() + 1;
    for (std::size_t place = 0; place < members.places(); place += stride) {
        while (place < members.places() && !members.at(place)) ++place;
        const Extent box = members.at(place) ? reach(*members.at(place)) : Extent();
        if (const double size = std::max(box.right - box.left, box.bottom - box.top); size >= 0) sizes[count++] = size;
    }
    std::sort(sizes.begin(), sizes.end()); // the unused zeros come first
    const auto sample = std::span(sizes).last(std::max<std::size_t>(count, 1));
    return std::sqrt((sample[count / 2] + 1) * (sample[count * 7 / 8] + 1));
}

template <class Visit>
void forBoxes(const Members& members, const Reach& reach, Visit visit) {
    for (std::uint32_t place = 0; place < members.places(); ++place) {
        if (const Component* later = members.at(place + prefetchDistance)) {
            __builtin_prefetch(&later->x);
            __builtin_prefetch(&later->angle);
            __builtin_prefetch(&later->type);
        }
        if (const Component* member = members.at(place)) visit(place, reach(*member));
    }
}

void findCandidates(const Members& firsts, const Members& seconds, const Reach& reach, Members::Search& search) {
    const bool listFirsts = firsts.count() < seconds.count();
    const Members& listed = listFirsts ? firsts : seconds;
    const Members& sought = listFirsts ? seconds : firsts;
    const double cell = std::max(1.25 * typicalSize(listed, reach), 2 * typicalSize(sought, reach));
    search.grid.reset(std::clamp(cell, 0.125, 1e9), listed.places());
    forBoxes(listed, reach, [&](std::uint32_t place, const Extent& box) { search.grid.set(place, box); });

    search.pairs.clear();
    forBoxes(sought, reach, [&](std::uint32_t place, const Extent& box) {
        search.grid.forTouching(box, [&](std::uint32_t other) {
            if (&firsts != &seconds || place < other)
                search.pairs.push_back(listFirsts ? std::pair(other, place) : std::pair(place, other));
        });
    });
    std::sort(search.pairs.begin(), search.pairs.end());
}

} // namespace

void GroupBase::findPairs(const GroupBase& others, std::optional<double> distance,
                          const std::function<void(Component&, Component&)>& visit) const {
    if (empty() || others.empty()) return;
    // `visit` may end either group, or search again.
    const std::shared_ptr<Members> firsts = members_;
    const std::shared_ptr<Members> seconds = others.members_;
    auto search = firsts->search ? std::move(firsts->search) : std::make_unique<Members::Search>();
    findCandidates(*firsts, *seconds, {distance}, *search);

    for (const auto& [first, second] : search->pairs) {
        Component* a = firsts->at(first);
        Component* b = seconds->at(second);
        if (!a || !b || a == b || a->destroyed() || b->destroyed()) continue;
        if (distance ? trig::length(a->center() - b->center()) <= *distance : a->crashWith(*b)) visit(*a, *b);
    }
    firsts->search = std::move(search);
}

} // namespace limner
