#pragma once

#include "members.hpp"
#include "solid/body.hpp"
#include "solid/obstacles.hpp"
#include "solid/pushes.hpp"
#include "spatial_grid.hpp"

#include <array>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace limner {

/// A solid that has just moved to where it is, as one step of a steered body meets it.
struct MovingSolid {
    Ref<> component;
    Point motion;
    double turn = 0; ///< In radians.
};

/// Solid collision for the current scene. Components first move freely. Then, with every solid at its final position, a
/// Mover sweeps each colliding component along its move.
class Bodies {
public:
    explicit Bodies(World& world) : world_(world), indexed_(world), obstacles_(world) {}

    /// Call before the component moves. Changes to its position since the last tick are swept too, unless they were a
    /// teleport.
    void track(Component& c);
    static void onTeleport(const Component& c);
    /// Resolves the bodies tracked in this tick, drops the others, and calls hitSolid().
    void resolve();
    /// Destroys what has struck with Collide::Destroy. resolve() leaves that until any sensors have seen its last move.
    void destroySpent();
    /// Sets the body's start position to the component's, so that no move is swept. The contacts are kept.
    Body& syncBody(Component& c);

    // steering.cpp
    /// Runs one tick for a steered component: `steer`, its motion, its pushes, and its collision. All solids but the
    /// `moving` ones stand still. Returns true if the collision should destroy it, which is left to the caller.
    bool stepAlone(Component& c, const std::function<void()>& steer, std::span<const MovingSolid> moving = {});
    /// The shared crates that the last stepAlone() pushed.
    const std::vector<Ref<>>& pushedAlone() const { return pushedAlone_; }

    /// Makes one if the component has none.
    Body& bodyOf(Component& c);
    const std::vector<Body>& all() const { return bodies_; }

    // solid_queries.cpp
    /// Call for each component that joins a scene.
    void noteAdded(Component& c) {
        if (indexed_.index && indexed_.index->isLive()) indexed_.add(c);
    }
    /// Starts queries about the current scene.
    Obstacles& currentObstacles(const QueryFilter& filter, bool skipsOneWay = false);
    /// Appends the convex pieces of the solid components that touch an area.
    void addSolids(const Aabb& area, const QueryFilter& filter, std::vector<Obstacle>& to);
    /// Outside resolve(): calls `visit(solid, rank)` for those that a moving box may meet before the fraction of its
    /// move that `visit` last returned. Of two that it meets together, the lower rank counts.
    void forSolidsAlong(const Aabb& box, Point move, const QueryFilter& filter,
                        const std::function<double(Component&, std::uint32_t)>& visit);
    /// Visits a scene's solid components that touch an area, where they are now. It reads them all.
    void forSolids(int sceneNumber, const Aabb& area, const std::function<void(Component&)>& visit) const;
    bool isResolving() const { return resolving_; }

private:
    void buildGrid();
    void updateGrid(std::uint32_t index);
    bool isNearMovingSolid(const Component& c) const;
    void moveAll();
    void moveParentsOfSolids();
    /// Moves a solid body after the crates that it pushes.
    void moveInTurn(std::uint32_t index, int depth);
    void move(Body& body);
    void bounceOthers();
    bool stillExists(const Hit& hit) const;
    void dispatchHits();
    void addMovingSolids(const Aabb& area, const QueryFilter& filter, std::vector<Obstacle>& to) const;

    // steering.cpp
    /// Pushes the shared crates that a box would meet along one axis, and returns how far it can then go.
    double clearWay(const Component& c, const Aabb& box, Point way, double distance, int depth);
    void addSolidAlone(Component& c, const Aabb& area, std::vector<Obstacle>& to) const;

    // heaps.cpp
    struct Newcomer {
        std::array<double, 3> cell; // its size, column and row
        std::uint32_t index;
    };
    void spreadHeaps();
    void spread(std::span<const Newcomer> heap);

    // solid_queries.cpp
    /// Visits those of a scene's components that are solid, or that are too new to tell, some of them twice.
    template <class Visit>
    void forCandidates(const Scene& scene, Visit visit) const;
    /// Null if the solids are to be read one by one.
    const BoxTree* solidTree(const Scene& scene);

    World& world_;
    std::vector<Body> bodies_;
    std::vector<std::uint32_t> solids_; // indices into bodies_
    SpatialGrid grid_;                  // the solids' swept bounds, valid while resolving_
    bool resolving_ = false;
    std::uint64_t bodiesMade_ = 0;
    Members indexed_; // the candidates, for as long as each tick asks many questions
    const Scene* indexedScene_ = nullptr;
    bool indexWasUsed_ = false; // since the last resolve()
    std::vector<Ref<>> spent_;
    std::span<const MovingSolid> moving_; // during stepAlone()'s collision
    std::vector<Ref<>> pushedAlone_;
    Pushes pushes_;
    Obstacles obstacles_;

    // Scratch memory.
    std::vector<std::pair<double, std::uint32_t>> order_;
    std::vector<Newcomer> newcomers_;
    std::vector<Hit> latestHits_;
    std::vector<std::pair<Ref<>, Hit>> hits_;
};

} // namespace limner
