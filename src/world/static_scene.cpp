#include "static_scene.hpp"

#include "collision.hpp"
#include "component_access.hpp"
#include "hash.hpp"
#include "image_source.hpp"
#include "pivot.hpp"
#include "world_state.hpp"

#include <limner/static_layer.hpp>

#include <algorithm>
#include <utility>

namespace limner {
namespace {

/// The bounds of everything that a component may draw or block.
Aabb boundsOf(const Component& c) {
    if (ComponentAccess::drewItself(c)) return {-Aabb::infinity, -Aabb::infinity, Aabb::infinity, Aabb::infinity};
    const Rect box = c.box();
    const Point half = Point{box.width, box.height} * (std::max(c.scale * overhangOf(c.image), 1.0) / 2);
    const Aabb drawn =
        Aabb::around(box.center() + pivotShift(c), c.angle == 0 ? half : Point{half.x + half.y, half.x + half.y});
    return c.isCircle || ComponentAccess::isShaped(c) ? drawn | aabbOf(c) : drawn;
}

std::uint64_t positionHash(const Component& c) {
    return hashWith(hashWith(0, __builtin_bit_cast(std::uint64_t, c.x)), __builtin_bit_cast(std::uint64_t, c.y));
}

/// How many components each tick checks for a new x or y, which reads one cache line each, and how many it checks in
/// full.
constexpr std::size_t quickScanLength = 4096;
constexpr std::size_t fullScanLength = 512;

} // namespace

void StaticScene::updateEntry(std::size_t slot) {
    Component* c = scene.slots()[slot];
    if (c) positionHashes_[slot] = positionHash(*c);
    if (c) ComponentAccess::setDrewItself(*c, scene.world().internals().plainTypes.drawsItself(*c));
    grid_.set(static_cast<std::uint32_t>(slot), c ? boundsOf(*c) : Aabb());
    if (const auto& navigation = scene.world().internals().navigation) navigation->checkStatic(*this, slot);
}

void StaticScene::applyChanges() {
    positionHashes_.resize(scene.slots().size());
    for (; applied_ < changed_.size(); ++applied_) updateEntry(changed_[applied_]);
}

void StaticScene::scan() {
    const auto slots = scene.slots();
    for (std::size_t left = fullScanDue_ ? slots.size() : std::min(slots.size(), fullScanLength); left > 0; --left) {
        if (fullScanAt_ >= slots.size()) fullScanAt_ = 0;
        prefetchAhead(slots, fullScanAt_);
        updateEntry(fullScanAt_++);
    }
    if (std::exchange(fullScanDue_, false) || slots.size() <= fullScanLength) return;

    constexpr std::size_t ahead = 32;
    for (std::size_t left = std::min(slots.size(), quickScanLength); left > 0; --left, ++quickScanAt_) {
        if (quickScanAt_ >= slots.size()) quickScanAt_ = 0;
        if (quickScanAt_ + ahead < slots.size() && slots[quickScanAt_ + ahead])
            __builtin_prefetch(&slots[quickScanAt_ + ahead]->y);
        if (const Component* c = slots[quickScanAt_]; c && positionHash(*c) != positionHashes_[quickScanAt_])
            updateEntry(quickScanAt_);
    }
}

void StaticScene::collect(const Aabb& view) {
    const auto first = static_cast<std::ptrdiff_t>(inView_.size());
    // Neighbours in the world are far apart in memory, so each is prefetched while the query goes on.
    grid_.forTouching(view, [this](std::uint32_t slot) {
        inView_.push_back(slot);
        __builtin_prefetch(static_cast<const void*>(&scene.slots()[slot]));
        __builtin_prefetch(&positionHashes_[slot], 1);
    });
    const auto isHole = [this](std::uint32_t slot) { return !scene.slots()[slot]; };
    inView_.erase(std::remove_if(inView_.begin() + first, inView_.end(), isHole), inView_.end());
}

void StaticScene::removeDuplicates() {
    listed_.resize(scene.slots().size());
    std::size_t kept = 0;
    for (const std::uint32_t slot : inView_) {
        if (!listed_[slot]) inView_[kept++] = slot;
        listed_[slot] = true;
    }
    inView_.resize(kept);
    for (const std::uint32_t slot : inView_) listed_[slot] = false;
}

void StaticScene::refresh(std::span<const Aabb> views) {
    if (scene.holes() > scene.count()) {
        scene.sweep();
        grid_.reset(chunkSide, scene.count());
        changed_.clear();
        fullScanDue_ = true;
    }
    // Apply all changes again: the game may have written a component's fields after a ray cast applied its change.
    applied_ = 0;
    applyChanges();
    changed_.clear();
    applied_ = 0;

    scan();
    inView_.clear();
    firstView_ = views.empty() ? Aabb() : views.front();
    collect(firstView_);
    inFirstView_ = inView_.size();
    if (views.size() > 1) {
        for (const Aabb& view : views.subspan(1)) collect(view);
        removeDuplicates();
    }
    for (const std::uint32_t slot : inView_) prefetch(scene.slots()[slot]);
    if (scene.slots().size() > fullScanLength)
        for (const std::uint32_t slot : inView_) updateEntry(slot);
}

int StaticLayer::orDefault(std::optional<int> given) const {
    return given.value_or(world_.internals().stack.at(0) ? scene : 0);
}

void StaticLayer::addComponent(Component& component, std::optional<int> toScene, PlainType plainType) {
    WorldState& state = world_.internals();
    state.plainTypes.add(plainType);
    state.statics.try_emplace(orDefault(toScene), world_).first->second.scene.add(component);
    state.list(component);
}

void StaticLayer::remove(Component& component, std::optional<int> fromScene) {
    if (StaticScene* statics = world_.internals().findStatic(orDefault(fromScene))) statics->scene.remove(component);
}

std::size_t StaticLayer::count() const {
    const StaticScene* statics = world_.internals().findStatic(scene);
    return statics ? statics->scene.count() : 0;
}

void StaticLayer::refresh() {
    for (auto& [id, statics] : world_.internals().statics) statics.invalidate();
}

} // namespace limner
