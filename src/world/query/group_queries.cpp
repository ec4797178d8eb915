// The questions that a group answers about one place: a shape, a point or a ray.

#include <limner/group.hpp>

#include "members.hpp"
#include "solid/component_pieces.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// Calls `visit(member, slot)` for each member that passes a filter and may score within what `visit` last returned.
template <class Score, class Visit>
void search(Members& members, const QueryFilter& filter, const Score& score, Visit visit) {
    const auto visitSlot = [&](std::uint32_t slot) {
        Component* member = members.at(slot);
        return member && !member->destroyed() && passes(*member, filter) ? visit(*member, slot) : BoxTree::miss;
    };
    if (members.usesIndex(members.count())) return members.index->tree().search(score, visitSlot);
    for (std::uint32_t slot = 0; slot < members.slots(); ++slot) visitSlot(slot);
}

Component& handOut(Component& member) {
    MemberIndex::noteMoved(member);
    return member;
}

} // namespace

void GroupBase::findHits(const Component& other, const QueryFilter& filter,
                         const std::function<void(Component&)>& visit) const {
    // `visit` may destroy the group or the other component, or start another query.
    const std::shared_ptr<Members> members = members_;
    const Ref<const Component> target = other;
    const auto visitIfHit = [&](std::size_t slot) {
        Component* member = members->at(slot);
        if (!member || !target || member == target.get() || !passes(*member, filter) || !member->crashWith(*target))
            return;
        visit(handOut(*member));
        if (member = members->at(slot); member) MemberIndex::noteMoved(*member);
    };
    if (!members->usesIndex(members->count())) {
        for (std::size_t slot = 0, end = members->slots(); slot < end; ++slot) visitIfHit(slot);
        return;
    }

    // Nested queries keep their candidates above this one's.
    struct Candidates {
        std::vector<std::uint32_t>& slots;
        std::size_t first = slots.size();
        ~Candidates() { slots.resize(first); }
    } const found{members->candidates};
    members->index->tree().search(score::Touching(aabbOf(other)), [&](std::uint32_t slot) {
        found.slots.push_back(slot);
        return BoxTree::miss;
    });
    std::sort(found.slots.begin() + static_cast<std::ptrdiff_t>(found.first), found.slots.end());
    for (std::size_t i = found.first, end = found.slots.size(); i < end; ++i) visitIfHit(found.slots[i]);
}

// Of two members that are as near, or that a ray meets together, the earlier wins.

Component* GroupBase::nearestTo(Point point, const QueryFilter& filter) const {
    Component* nearest = nullptr;
    std::pair<double, std::uint32_t> least{Aabb::infinity, 0};
    search(*members_, filter, score::Distance(point), [&](Component& member, std::uint32_t slot) {
        const Point gap =
            (isPlainBox(member) ? Rect{member.x, member.y, member.width, member.height}.center() : member.center()) -
            point;
        if (const double squared = dot(gap, gap);
            squared < least.first || (squared == least.first && slot < least.second)) {
            least = {squared, slot};
            nearest = &member;
        }
        return searchLimit(least.first);
    });
    return nearest ? &handOut(*nearest) : nullptr;
}

std::optional<Hit> GroupBase::rayCast(Point from, Point to, const QueryFilter& filter) const {
    std::optional<Hit> first;
    std::uint32_t firstSlot = 0;
    const Aabb way = Aabb::around(from).swept(to - from);
    const double length = trig::length(to - from);
    search(*members_, filter, score::Sweep(Aabb::around(from), to - from), [&](Component& member, std::uint32_t slot) {
        if (!aabbOf(member).touches(way)) return BoxTree::miss;
        forPiecesOf(member, Solid::Block, [&](const ConvexPiece& piece) {
            const auto hit = rayHit(from, to, piece);
            if (!hit || (first && std::pair(first->distance, firstSlot) <= std::pair(hit->distance, slot))) return;
            first = hit;
            firstSlot = slot;
        });
        return first && length > 0 ? searchLimit(first->distance / length) : BoxTree::miss;
    });
    if (first) first->component = handOut(*members_->at(firstSlot));
    return first;
}

} // namespace limner
