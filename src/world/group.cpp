#include <limner/group.hpp>

#include "members.hpp"
#include "solid/component_pieces.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

namespace limner {

GroupBase::GroupBase(World& world, const GroupOptions& options)
    : GroupOptions(options), members_(std::make_shared<Members>(world)) {
    world.internals().groups.push_back(members_);
}

GroupBase::~GroupBase() {
    clear();
}

std::size_t GroupBase::count() const {
    return members_->count();
}

bool GroupBase::has(const Component& component) const {
    return members_->find(component) != nullptr;
}

void GroupBase::remove(Component& component) {
    if (Members::Member* member = members_->find(component)) Members::remove(*member);
}

void GroupBase::clear() {
    members_->clear();
}

void* GroupBase::allocate(std::size_t size, std::size_t alignment) {
    return members_->allocate(members_->poolFor(size, alignment));
}

void GroupBase::adopt(Component& spawned, std::size_t size, std::size_t alignment, PlainType plainType) {
    members_->adopt(spawned, members_->poolFor(size, alignment), *this, plainType);
}

void GroupBase::join(Component& component) {
    members_->add(component);
}

std::size_t GroupBase::placeCount(const Members& members) {
    return members.slots();
}

Component* GroupBase::memberFrom(const Members& members, std::size_t& slot, std::size_t end) {
    for (; slot < end; ++slot)
        if (Component* member = members.at(slot); member && !member->destroyed()) return member;
    return nullptr;
}

Component* GroupBase::nearestTo(Point point) const {
    Component* nearest = nullptr;
    double least = Aabb::infinity;
    for (std::size_t slot = 0; Component* member = memberFrom(*members_, slot, members_->slots()); ++slot) {
        const Point gap = member->center() - point;
        if (!(dot(gap, gap) < least)) continue;
        least = dot(gap, gap);
        nearest = member;
    }
    return nearest;
}

std::optional<Hit> GroupBase::rayCast(Point from, Point to) const {
    std::optional<Hit> first;
    const Aabb way = Aabb::around(from).swept(to - from);
    for (std::size_t slot = 0; Component* member = memberFrom(*members_, slot, members_->slots()); ++slot) {
        if (!aabbOf(*member).touches(way)) continue;
        forPiecesOf(*member, Solid::Block, [&](const ConvexPiece& piece) {
            const auto hit = rayHit(from, to, piece);
            if (!hit || (first && first->distance <= hit->distance)) return;
            first = hit;
            first->component = *member;
        });
    }
    return first;
}

} // namespace limner
