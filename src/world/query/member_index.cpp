#include "query/member_index.hpp"

#include "collision.hpp"
#include "members.hpp"
#include "world_state.hpp"

namespace limner {

void Epochs::setWatching(bool watching) {
    if (std::exchange(isWatching_, watching) != watching && onWatching) onWatching(watching);
}

void MemberIndex::noteMoved(const Component& c) {
    Link::find<Members::Member>(c, Link::Role::Member, [](const Members::Member& member) {
        MemberIndex* index = member.members->index.get();
        if (!index || !index->isLive()) return false;
        const std::uint32_t slot = member.members->slotOf(member);
        if (index->noted_.empty() || index->noted_.back() != slot) index->noted_.push_back(slot);
        if (index->noted_.size() > index->known_) index->invalidate(); // reading them all is now cheaper
        return false;
    });
}

bool MemberIndex::isLive() const {
    return members_.world && liveIn_ == members_.world->internals().epochs.current();
}

bool MemberIndex::countQuery() {
    if (!members_.world) return false;
    const std::uint64_t epoch = members_.world->internals().epochs.current();
    if (std::exchange(countedIn_, epoch) != epoch) scans_ = 0;
    if (scans_ == scansPerEpoch) return true;
    ++scans_;
    return false;
}

const BoxTree& MemberIndex::tree() {
    const std::uint32_t slots = members_.slots();
    if (isLive()) {
        // The newest is always read again, since a game often tries several places for what it has just spawned.
        for (const std::uint32_t slot : noted_) tree_.set(slot, boxOf(slot));
        for (std::uint32_t slot = std::max(known_, 1U) - 1; slot < slots; ++slot) tree_.set(slot, boxOf(slot));
    } else {
        tree_.setAll(slots, [this](std::uint32_t slot) { return boxOf(slot); });
        Epochs& epochs = members_.world->internals().epochs;
        liveIn_ = epochs.current();
        epochs.setWatching(true);
    }
    noted_.clear();
    known_ = slots;
    return tree_;
}

// It holds the centre too, for nearest(): a hit box may lie apart from that, and a negative size has no box.
Aabb MemberIndex::boxOf(std::uint32_t slot) const {
    const Component* c = members_.at(slot);
    if (!c) return {};
    const Aabb box = aabbOf(*c);
    if (isPlainBox(*c) && !box.empty()) return box;
    const Aabb center = Aabb::around(c->center());
    return box.empty() ? center : box | center;
}

} // namespace limner
