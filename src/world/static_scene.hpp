#pragma once

#include "scene.hpp"
#include "spatial_grid.hpp"

#include <cstdint>
#include <vector>

namespace limner {

/// One scene of the static layer: its components, listed by the chunks of the world that they lie in.
class StaticScene {
public:
    explicit StaticScene(World& world) : scene(world) { scene.logChangesTo(changed_); }

    /// Lists again those that were added, taken out or teleported.
    void catchUp();
    /// A tick's upkeep: catches up, lists again those in `view`, and searches some more of the others for changes.
    void refresh(const Extent& view);
    /// Makes the next refresh() list them all again.
    void distrust() { distrusted_ = true; }

    /// Calls `visit(place)` for each that may show or be solid in an area, in no useful order.
    template <class Visit>
    void forTouching(const Extent& area, Visit visit) const {
        grid_.forTouching(area, [&](std::uint32_t place) {
            if (scene.places()[place]) visit(place);
        });
    }
    /// The same, but perhaps for some nearby too. That spares a frame the search that its tick has just made.
    template <class Visit>
    void forAbout(const Extent& area, Visit visit) const {
        if (!viewed_.holds(area) || !changed_.empty()) return forTouching(area, visit);
        for (const std::uint32_t place : inView_) visit(place);
    }
    /// The places that refresh() found in view, and those that draw themselves.
    const std::vector<std::uint32_t>& inView() const { return inView_; }

    Scene scene;

private:
    void list(std::size_t place);
    void search();

    static constexpr double chunkSide = 128;

    SpatialGrid grid_{chunkSide};
    std::vector<std::uint32_t> changed_;
    std::size_t caughtUp_ = 0; // how many of those have been listed since the last refresh
    Extent viewed_;
    std::vector<std::uint32_t> inView_;
    std::vector<std::uint64_t> corners_; // a digest of each one's x and y, as it was listed
    std::size_t glanced_ = 0;            // the places at which the two searches go on
    std::size_t searched_ = 0;
    bool distrusted_ = false;
};

} // namespace limner
