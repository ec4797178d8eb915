#pragma once

#include <limner/component.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace limner {

struct SceneSlot;

/// Components in the order added. Each stores its slot, so adding and removing are O(1). A removal leaves a hole until
/// the next sweep(), so a loop over the slots is safe whatever its body does.
class Scene {
public:
    explicit Scene(World& world);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    World& world() const { return world_; }
    /// Holes are null. add() invalidates the span.
    std::span<Component* const> slots() const { return slots_; }
    std::size_t holes() const { return holes_; }
    std::size_t count() const { return slots_.size() - holes_; }

    bool has(Component& c) const { return c.scene_ == this || slotOf(c) != nullptr; }
    /// Whether a component moves in some scene of this world, as opposed to being in none or in the static layer.
    bool isElsewhere(const Component& c) const { return c.scene_ && &c.scene_->world_ == &world_ && !c.scene_->log_; }
    /// The slot of a component that it has.
    std::uint32_t slot(Component& c) const { return *slotOf(c); }
    void add(Component& c);
    void remove(Component& c);
    /// Removes the holes, which renumbers the slots.
    void sweep();
    /// An incremental sweep(), for a pass that reads each component anyway. moveDown() moves a component into a hole,
    /// and truncate() drops the holes that are left at the end.
    void moveDown(Component& c, std::size_t from, std::size_t to) {
        (c.scene_ == this ? c.slot_ : *slotOf(c)) = static_cast<std::uint32_t>(to);
        slots_[from] = nullptr;
        slots_[to] = &c;
    }
    void truncate(std::size_t size);

    /// From now on, appends to `log` the slot of each component that is added, removed or teleported.
    void logChangesTo(std::vector<std::uint32_t>& log) { log_ = &log; }
    static void logChange(const Component& c);

    /// Call when a component may have been given code of the game's to move it.
    static void noteRescripted(const Component& c);
    /// The first slot of which that was noted, or that was renumbered by sweep(), since forgetRescripted().
    std::size_t firstRescripted() const { return firstRescripted_; }
    void forgetRescripted() { firstRescripted_ = SIZE_MAX; }

    static void removeFromAll(Component& c);
    /// Points all of a component's scenes at its new address.
    static void relocate(Component& c);

private:
    std::uint32_t* slotOf(Component& c) const;
    /// Where this scene is, or belongs, among a component's further scenes.
    std::vector<SceneSlot>::iterator placeAmong(std::vector<SceneSlot>& entries) const;
    void log(std::uint32_t slot) const {
        if (log_) log_->push_back(slot);
    }

    World& world_;
    const std::uint64_t serial_;
    std::vector<Component*> slots_;
    std::size_t holes_ = 0;
    std::size_t firstRescripted_ = 0;
    std::vector<std::uint32_t>* log_ = nullptr;
};

/// How many components ahead a loop prefetches. Without it, a loop over many components stalls on memory.
inline constexpr std::size_t prefetchDistance = 16;

inline void prefetch([[maybe_unused]] const void* component) {
#ifndef __wasm__ // which has no prefetch, and whose compiler would keep the empty loop
    for (std::size_t offset = 0; offset < sizeof(Component); offset += 64)
        __builtin_prefetch(static_cast<const char*>(component) + offset);
#endif
}

inline void prefetchAhead(std::span<Component* const> slots, std::size_t slot) {
    if (slot + prefetchDistance < slots.size() && slots[slot + prefetchDistance])
        prefetch(slots[slot + prefetchDistance]);
}

} // namespace limner
