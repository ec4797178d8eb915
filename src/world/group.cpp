#include <limner/group.hpp>

#include "members.hpp"
#include "world_state.hpp"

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
    const bool isWatched = members.world && members.world->internals().epochs.isWatching();
    if (const Component* last = isWatched && slot > 0 ? members.at(slot - 1) : nullptr) MemberIndex::noteMoved(*last);
    for (; slot < end; ++slot) {
        Component* member = members.at(slot);
        if (!member || member->destroyed()) continue;
        if (isWatched) MemberIndex::noteMoved(*member);
        return member;
    }
    return nullptr;
}

} // namespace limner
