#pragma once

#include "solid/convex_piece.hpp"

#include <limner/component.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace limner {

/// A convex piece at its end-of-tick position, and the component or tile that it belongs to.
struct Obstacle {
    ConvexPiece piece;
    Point motion{}; ///< Its displacement in this tick.
    Component* component = nullptr;
    TileMap* map = nullptr;
    int n = 0;
    int tx = 0;
    int ty = 0;
    std::uint32_t tid = 0;
    std::uint32_t rank = ~0U; ///< Of two that a ray meets together, the lower counts, or else the first.
    double swing = 0;         ///< As a Body has.

    void describeIn(Hit& hit) const;
};

/// Shape casts, ray casts and overlap queries against everything solid. One body makes several small queries in one
/// area, so the nearby obstacles are cached. `left` is the fraction of the tick that moving obstacles still have to
/// travel.
class Obstacles {
public:
    struct CastHit : Contact {
        Obstacle obstacle;
    };

    explicit Obstacles(World& world) : world_(world) {}

    /// Clears the cache, and starts queries. A body that moves is what the filter ignores.
    void begin(const QueryFilter& filter, int scene, bool skipsOneWay = false);
    std::optional<CastHit> cast(const Aabb& box, Point move, double left);
    std::optional<Hit> rayCast(Point from, Point to);
    std::optional<Hit> boxCast(const Aabb& box, Point move);
    std::optional<Hit> circleCast(Point center, double radius, Point move);
    /// The obstacle that a box penetrates most. The result's `breadth` is the depth, and its normal points out.
    std::optional<CastHit> deepestOverlap(const Aabb& box, double left);
    /// How far a box must rise to stand on the one-way solids that have turned up into it in this tick.
    double riseOntoPlanks(const Aabb& box);

    /// Calls `visit(obstacle, separations)` for each obstacle that the box overlaps, except one-way ones.
    template <class Visit>
    void forOverlapping(const Aabb& box, double left, Visit visit) {
        fetch(box);
        for (const Obstacle& obstacle : near_) {
            const Aabb relative = box + obstacle.motion * left;
            if (obstacle.piece.oneWay || !relative.expanded(-linearSlop).touches(obstacle.piece.box)) continue;
            if (const Separations separations(relative, obstacle.piece); separations.widest().gap < -linearSlop)
                visit(obstacle, separations);
        }
    }

private:
    void fetch(const Aabb& area);
    /// The static layer's solids and the maps' objects.
    void addScenery(const Aabb& area);
    void addTiles(const Aabb& area);
    /// Calls `test()` for each segment of a move, with `near_` holding that segment's obstacles. `test` returns the
    /// time of the earliest hit so far, and the loop stops once it has passed that time.
    template <class Test>
    void forSegments(const Aabb& box, Point move, Test test);
    template <class HitOn>
    std::optional<Hit> firstHit(const Aabb& box, Point move, HitOn hitOn);
    void forLongMove(const Aabb& box, Point move, const std::function<double()>& test);
    void forTilesAlong(const Aabb& box, Point move, double found, const std::function<double()>& test);

    World& world_;
    QueryFilter filter_;
    int scene_ = 0;
    bool skipsOneWay_ = false;
    Aabb fetched_;
    std::vector<Obstacle> near_;
};

} // namespace limner
