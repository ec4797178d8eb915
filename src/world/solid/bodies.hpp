#pragma once

#include "solid/body.hpp"
#include "solid/obstacles.hpp"
#include "spatial_grid.hpp"

#include <functional>
#include <utility>
#include <vector>

namespace limner {

/// The components of the current scene that are solid or collide. They first move as any do. Then, when all solids
/// are where the tick leaves them, each that collides has its move made again by a Mover.
class Bodies {
public:
    explicit Bodies(World& world) : world_(world), obstacles_(world) {}

    /// Call before it moves. What it has moved since the last tick counts too, unless that was a jump.
    void note(Component& c);
    static void noteJump(const Component& c);
    /// Moves those noted in this tick, forgets the others, and calls hitSolid().
    void resolve();
    /// Takes a component to be where it is, with no way there, and keeps its contacts.
    Body& place(Component& c);
    /// One tick for a steered component, while all else stands still: `steer`, its own motion, and its collision.
    /// True if that should destroy it, which is left to the caller.
    bool stepAlone(Component& c, const std::function<void()>& steer);

    std::optional<Hit> rayCast(Point from, Point to, const Component* ignoring);
    bool isSolid(const Rect& box, const Component* ignoring);

    /// Adds the pieces of the solid components that reach into an area.
    void addSolids(const Extent& area, const Component* self, std::vector<Obstacle>& to) const;

private:
    Obstacles& asItIsNow(const Component* ignoring);
    void listSolids();
    void listSolid(std::uint32_t index);
    Body& bodyOf(Component& c);
    bool isDisturbed(const Component& c) const;
    void move(Body& body);
    void answerBounces();
    bool isStillThere(const Hit& hit) const;
    void deliverHits();

    World& world_;
    std::vector<Body> bodies_;
    std::vector<std::uint32_t> solids_; // their indices
    SpatialGrid grid_;                  // of all that each solid passes over, while they are resolved
    bool resolving_ = false;
    Obstacles obstacles_;

    // Working memory.
    std::vector<std::pair<double, std::uint32_t>> order_;
    std::vector<Hit> latestHits_;
    std::vector<std::pair<Ref<>, Hit>> hits_;
};

} // namespace limner
