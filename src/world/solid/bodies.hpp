#pragma once

#include "solid/body.hpp"
#include "solid/obstacles.hpp"
#include "spatial_grid.hpp"

#include <functional>
#include <utility>
#include <vector>

namespace limner {

/// Solid collision for the current scene. Components first move freely. Then, with every solid at its final position, a
/// Mover sweeps each colliding component along its move.
class Bodies {
public:
    explicit Bodies(World& world) : world_(world), obstacles_(world) {}

    /// Call before the component moves. Changes to its position since the last tick are swept too, unless they were a
    /// teleport.
    void track(Component& c);
    static void onTeleport(const Component& c);
    /// Resolves the bodies tracked in this tick, drops the others, and calls hitSolid().
    void resolve();
    /// Sets the body's start position to the component's, so that no move is swept. The contacts are kept.
    Body& syncBody(Component& c);
    /// Runs one tick for a steered component while everything else stands still: `steer`, its motion, then its
    /// collision. Returns true if the collision should destroy it, which is left to the caller.
    bool stepAlone(Component& c, const std::function<void()>& steer);

    std::optional<Hit> rayCast(Point from, Point to, const Component* ignoring);
    bool isSolid(const Rect& box, const Component* ignoring);

    /// Appends the convex pieces of the solid components that touch an area.
    void addSolids(const Aabb& area, const Component* self, std::vector<Obstacle>& to) const;
    /// Visits a scene's solid components that touch an area, where they are now.
    void forSolids(int sceneNumber, const Aabb& area, const std::function<void(Component&)>& visit) const;

private:
    Obstacles& currentObstacles(const Component* ignoring);
    void buildGrid();
    void updateGrid(std::uint32_t index);
    Body& bodyOf(Component& c);
    bool isNearMovingSolid(const Component& c) const;
    void move(Body& body);
    void bounceOthers();
    bool stillExists(const Hit& hit) const;
    void dispatchHits();

    World& world_;
    std::vector<Body> bodies_;
    std::vector<std::uint32_t> solids_; // indices into bodies_
    SpatialGrid grid_;                  // the solids' swept bounds, valid while resolving_
    bool resolving_ = false;
    Obstacles obstacles_;

    // Scratch memory.
    std::vector<std::pair<double, std::uint32_t>> order_;
    std::vector<Hit> latestHits_;
    std::vector<std::pair<Ref<>, Hit>> hits_;
};

} // namespace limner
