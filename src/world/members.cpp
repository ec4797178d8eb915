#include "members.hpp"

#include "component_access.hpp"
#include "scene.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {

void* Pool::take() {
    if (free_.empty()) {
        const std::size_t slots = std::size_t{16} << std::min<std::size_t>(blocks_.size(), 8);
        const std::align_val_t alignment{std::max<std::size_t>(alignment_, 64)};
        blocks_.emplace_back(::operator new(slots * size_, alignment), Release{alignment});
        // In reverse, so that slots are taken in address order.
        for (std::size_t slot = slots; slot-- > 0;)
            release(static_cast<std::byte*>(blocks_.back().get()) + slot * size_);
    }
    if (free_.size() > prefetchDistance) prefetch(free_[free_.size() - 1 - prefetchDistance]);
    void* slot = free_.back();
    free_.pop_back();
    return slot;
}

Members::~Members() {
    clear();
    recycle();
}

Members::Member* Members::find(const Component& c) const {
    return Link::find<Member>(c, Link::Role::Member, [this](const Member& member) { return member.members == this; });
}

std::uint32_t Members::poolFor(std::size_t size, std::size_t alignment) {
    std::uint32_t pool = 0;
    while (pool < pools_.size() && !pools_[pool].matches(size, alignment)) ++pool;
    if (pool == pools_.size()) pools_.emplace_back(size, alignment);
    return pool;
}

Members::Member& Members::add(Component& c) {
    Member* member = find(c);
    if (!member) {
        member = &links_.emplace_back();
        member->point(c, Link::Role::Member);
        member->members = this;
        ++count_;
    }
    return *member;
}

void Members::adopt(Component& c, std::optional<std::uint32_t> pool, const GroupOptions& options, PlainType plainType) {
    const bool destroyedByConstructor = pool && c.destroyed();
    Member& member = add(c);
    member.owned = true;
    if (pool) {
        member.pool = *pool;
        member.spawned = &c;
    }
    if (destroyedByConstructor) return c.destroy();
    if (c.life == 0) c.life = options.life;
    c.destroyOutside = c.destroyOutside || options.destroyOutside;
    if (world) world->internals().add(c, options.scene.value_or(world->scene), plainType);
}

bool Members::ownsAny() const {
    return std::any_of(links_.begin(), links_.end(), [](const Member& each) { return each.owned && each.rawTarget(); });
}

void Members::remove(Member& member) {
    if (member.owned) return member.rawTarget()->destroy();
    leave(member);
    member.reset();
}

void Members::clear() {
    for (Member& member : links_)
        if (member.rawTarget()) remove(member);
}

void Members::truncate(std::size_t size) {
    for (; links_.size() > size; links_.pop_back())
        if (links_.back().rawTarget()) --count_;
    if (index) index->invalidate();
}

void Members::leave(const Member& member) {
    --member.members->count_;
    if (member.spawned) member.members->toRecycle_.emplace_back(member.spawned, member.pool);
}

void Members::recycle() {
    // From the back, so that the next spawns take their storage in its old order. A destructor may destroy or spawn.
    while (!toRecycle_.empty()) {
        if (toRecycle_.size() > prefetchDistance) prefetch(toRecycle_[toRecycle_.size() - 1 - prefetchDistance].first);
        const auto [component, pool] = toRecycle_.back();
        toRecycle_.pop_back();
        void* slot = dynamic_cast<void*>(component);
        // Its destructor may run the game's code, if only the destructors of its data and its handlers' captures.
        if (world && (typeid(*component) != typeid(Component) || ComponentAccess::hasExtras(*component)))
            world->internals().noteWrites();
        component->~Component();
        pools_[pool].release(slot);
    }
    if (links_.size() - count_ > count_) compact();
}

// Moving a link writes to its component, hence the prefetch.
void Members::compact() {
    std::size_t kept = 0;
    for (std::size_t slot = 0; slot < links_.size(); ++slot) {
        if (const Component* later = at(slot + 2 * prefetchDistance)) prefetch(later);
        if (at(slot)) links_[kept++] = links_[slot];
    }
    links_.resize(kept);
    if (index) index->invalidate();
}

} // namespace limner
