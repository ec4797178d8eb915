#pragma once

#include <limner/component.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace limner {

/// Components in the order added. Each knows its place, so adding and removing are O(1). A removal leaves a hole
/// until the next sweep(), so a loop over the places is safe whatever its body does.
class Scene {
public:
    explicit Scene(World& world) : world_(world) {}
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    World& world() const { return world_; }
    /// Null at the holes. It is stale after add().
    std::span<Component* const> places() const { return places_; }
    std::size_t holes() const { return holes_; }
    std::size_t count() const { return places_.size() - holes_; }

    bool has(Component& c) const { return placeOf(c) != nullptr; }
    void add(Component& c);
    void remove(Component& c);
    /// Closes the holes, which renumbers the places.
    void sweep();
    /// The same by steps, for a pass that reads each component anyway: moves one down into a hole, and drops the holes
    /// that this leaves at the end.
    void moveDown(Component& c, std::size_t from, std::size_t to) {
        (c.scene_ == this ? c.place_ : *placeOf(c)) = static_cast<std::uint32_t>(to);
        places_[from] = nullptr;
        places_[to] = &c;
    }
    void truncate(std::size_t size);

    /// From now on, the place of each component that is added, taken out or jumps is added to `log`.
    void logChangesTo(std::vector<std::uint32_t>& log) { log_ = &log; }
    static void noteChange(const Component& c);

    static void removeFromAll(Component& c);
    /// Points all of a component's scenes at its new address.
    static void relocate(Component& c);

private:
    std::uint32_t* placeOf(Component& c) const;
    void log(std::uint32_t place) const {
        if (log_) log_->push_back(place);
    }

    World& world_;
    std::vector<Component*> places_;
    std::size_t holes_ = 0;
    std::vector<std::uint32_t>* log_ = nullptr;
};

/// How many components ahead a pass asks the cache for. One over many components waits on memory otherwise.
inline constexpr std::size_t prefetchDistance = 8;

inline void prefetch(const void* component) {
    for (std::size_t offset = 0; offset < sizeof(Component); offset += 64)
        __builtin_prefetch(static_cast<const char*>(component) + offset);
}

inline void prefetchAhead(std::span<Component* const> places, std::size_t place) {
    if (place + prefetchDistance < places.size() && places[place + prefetchDistance])
        prefetch(places[place + prefetchDistance]);
}

} // namespace limner
