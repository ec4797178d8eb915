#pragma once

#include "component_list.hpp"
#include "spatial_grid.hpp"

#include <cstdint>
#include <utility>
#include <vector>

namespace limner {

/// Whether a component touches another now, or did so on the `motion` that has just brought it here.
bool touchesAlong(const Component& still, const Component& moved, Point motion);

/// Tells the components that have onEnter() or onLeave() of the bodies that come and go.
class Sensors {
public:
    explicit Sensors(World& world) : world_(world) {}

    /// Call for each component that joins a scene or is given a handler. Any but a sensor is ignored.
    void add(Component& c);
    /// Call once the bodies have moved. Gives whether it called a handler.
    bool tick();
    bool any() const { return !sensors_.empty(); }

private:
    struct Overlap {
        std::pair<std::uint32_t, std::uint64_t> serials; // the sensor's, and the body's
        Ref<> sensor;
        Ref<> body;
    };

    void findOverlaps();

    World& world_;
    ComponentList sensors_;
    std::vector<Overlap> overlaps_; // in the order of their serials

    // Scratch memory.
    SpatialGrid grid_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> found_; // indices of a sensor and a body
    std::vector<Overlap> next_;
    std::vector<Overlap> left_;
    std::vector<std::size_t> entered_; // indices into overlaps_
};

} // namespace limner
