#pragma once

#include "scene.hpp"
#include "spatial_grid.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace limner {

/// One scene of the static layer: its components, and a spatial grid of them.
class StaticScene {
public:
    explicit StaticScene(World& world) : scene(world) { scene.logChangesTo(changed_); }

    /// Updates the grid for the components that were added, removed or teleported.
    void applyChanges();
    /// Call once a tick. Applies the changes, updates the components in the cameras' `views`, and scans a batch of the
    /// others for writes.
    void refresh(std::span<const Aabb> views);
    /// Makes the next refresh() update every component.
    void invalidate() { fullScanDue_ = true; }

    /// Calls `visit(slot)` for each component that may be visible or solid in an area, in no particular order.
    template <class Visit>
    void forTouching(const Aabb& area, Visit visit) const {
        grid_.forTouching(area, [&](std::uint32_t slot) {
            if (scene.slots()[slot]) visit(slot);
        });
    }
    /// Like forTouching(), but may also visit components nearby. It reuses the last refresh()'s query when it can.
    template <class Visit>
    void forNearView(const Aabb& area, Visit visit) const {
        if (!firstView_.contains(area) || !changed_.empty()) return forTouching(area, visit);
        for (const std::uint32_t slot : std::span(inView_).first(inFirstView_)) visit(slot);
    }
    /// The slots that refresh() found in any view, each once. Components with custom drawing always count as in view.
    const std::vector<std::uint32_t>& inView() const { return inView_; }

    Scene scene;

private:
    void updateEntry(std::size_t slot);
    void scan();
    /// Appends the slots in a view to inView_.
    void collect(const Aabb& view);
    void removeDuplicates();

    static constexpr double chunkSide = 128;

    SpatialGrid grid_{chunkSide};
    std::vector<std::uint32_t> changed_;
    std::size_t applied_ = 0; // how many of changed_ have been applied since the last refresh
    Aabb firstView_;
    std::vector<std::uint32_t> inView_;
    std::size_t inFirstView_ = 0;               // how many of inView_, from its start
    std::vector<bool> listed_;                  // by slot, while several views are merged
    std::vector<std::uint64_t> positionHashes_; // of each component's x and y when its grid entry was updated
    std::size_t quickScanAt_ = 0;               // the slots at which the two scans resume
    std::size_t fullScanAt_ = 0;
    bool fullScanDue_ = false;
};

} // namespace limner
