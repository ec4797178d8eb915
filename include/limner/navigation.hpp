#pragma once

#include <limner/component.hpp>
#include <limner/tile.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace limner {

/// What it costs to cross the tiles that have an id, in any shown layer.
struct TileCost {
    TileId id = 0;
    double cost = 1; ///< From 0.25 to 63, where plain ground is 1. Infinity keeps a body out.

    friend constexpr bool operator==(const TileCost&, const TileCost&) = default;
};

/// What it costs to cross a box of the world.
struct AreaCost {
    Rect area{};
    double cost = 1; ///< From 0.25 to 63, where plain ground is 1. Infinity keeps a body out.

    friend constexpr bool operator==(const AreaCost&, const AreaCost&) = default;
};

/// The body that a path is for, and where it may go.
struct PathOptions {
    double width = 0; ///< The size of the body's upright box. 0 is the component's own, or else a point.
    double height = 0;
    std::vector<TileCost> tileCosts{}; ///< Where several costs meet, the highest counts.
    std::vector<AreaCost> areaCosts{};
    bool diagonals = true; ///< Whether it may step diagonally between cells. It never cuts a corner.
    bool smooth = true;    ///< Whether it takes straight short cuts at any angle. It needs `diagonals`.
    /// The side of the grid's cells. 0 is the map's tile, halved until it is at most 32 pixels, or 16 with no map.
    double cellSize = 0;
    /// The box that the body stays in. By default that is the map, if the map has a size and holds both ends.
    std::optional<Rect> bounds{};
    CollisionLayers mask = 255; ///< Only solids in these collision layers block it. A component's own mask counts too.

    friend bool operator==(const PathOptions&, const PathOptions&) = default;
};

/// A route for the centre of a body.
struct Path {
    bool found = false;          ///< If false, there is no route, and there are no points.
    std::vector<Point> points{}; ///< The start, each corner, and the end.
    double length = 0;           ///< In pixels.
};

/// The cheapest path round the solids of the current scene, for a body whose centre is at `from`. It ends with the body
/// centred on `to` or, where a solid is too near for that, covering `to`.
Path findPath(World& world, Point from, Point to, const PathOptions& options = {});
/// The same for a component's box, from where it is. The components that are given are not obstacles.
Path findPath(const Component& body, const Component& target, const PathOptions& options = {});
Path findPath(const Component& body, Point to, const PathOptions& options = {});

/// The way to one goal from everywhere, for a crowd that the game steers itself. It searches only as far as it is
/// asked about, and notices changes to the solids once in a tick.
class FlowField {
public:
    FlowField(World& world, Point goal, const PathOptions& options = {});
    FlowField(FlowField&& other) noexcept;
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField();

    Point goal() const;
    void setGoal(Point to);
    /// The unit vector along which a body with its centre at `from` should move. It is (0, 0) at the goal, and where
    /// there is no path.
    Point direction(Point from);
    /// The length in pixels of the grid's cheapest path from there, with each part multiplied by its cost. It is
    /// infinity where there is no path.
    double cost(Point from);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// How move::chase() steers.
struct ChaseOptions {
    double stopAt = 0;  ///< It stops when its centre is this near the target's, with nothing solid between them.
    double spacing = 1; ///< The room that it keeps from other chasers, as a multiple of its size. 0 lets them overlap.
    PathOptions path{};
};

/// How a component's chase went in the last tick.
enum class ChaseStatus : std::uint8_t {
    None, ///< It is not chasing.
    Moving,
    Arrived, ///< It is at its target, or within `stopAt`.
    NoPath,  ///< It waits until there is a path.
};

namespace move {

/// Sets its speeds in each tick, to take it to a target round solids and apart from other chasers. `speed` is in pixels
/// a tick. It lasts until stopChase(), another chase(), or the end of either component.
void chase(Component& c, const Component& target, double speed, const ChaseOptions& options = {});
void chase(Component& c, Point target, double speed, const ChaseOptions& options = {});
/// Ends its chase, if it has one, and stops it.
void stopChase(Component& c);
/// Whether it is on its way, has arrived, or has no path.
ChaseStatus chaseStatus(const Component& c);

} // namespace move

} // namespace limner
