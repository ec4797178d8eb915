#pragma once

#include "component_list.hpp"

#include <cstdint>
#include <vector>

namespace limner {

/// Puts a world's attached components where their parents take them, parents first.
class Attachments {
public:
    explicit Attachments(World& world) : world_(world) {}

    /// Call for each component that joins a scene or is attached. One with no parent is ignored.
    void add(Component& c);
    /// Call before solid collision, so that a wall on a lift is a moving solid like any other.
    void placeSolids() { place(true); }
    /// Call when the parents have reached their places for this tick.
    void placeAll() { place(false); }

private:
    void place(bool onlySolids);

    World& world_;
    ComponentList children_;
    std::vector<Component*> chain_; // scratch
};

} // namespace limner
