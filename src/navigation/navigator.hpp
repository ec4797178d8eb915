#pragma once

#include "nav_grid.hpp"
#include "navigation/navigation_hooks.hpp"
#include "saturated.hpp"
#include "search.hpp"

#include <memory>
#include <string_view>
#include <vector>

namespace limner {

class Chasers;

inline constexpr double maxBodySide = 1e6;

/// A world's path-finding: a NavGrid for each kind of body that the game has asked about, and the chasers.
class Navigator final : public NavigationHooks {
public:
    /// How far apart a path's ends may be each way, in cells.
    static constexpr double maxSpan = 2048;

    /// Makes it on first use.
    static Navigator& of(World& world);
    explicit Navigator(World& world);
    ~Navigator() override;

    void steer(const Scene& scene) override;
    void checkStatic(const StaticScene& statics, std::size_t slot) override { solids.checkStatic(statics, slot); }

    // These three go by the last call of solids.sync().
    Lattice latticeFor(Point size, const PathOptions& options, CollisionLayers ownMask = 255) const;
    /// Whether paths between `ends` keep to the map by default.
    bool isOnMap(const Aabb& ends) const { return solids.mapBounds().contains(ends); }
    /// A grid that is up to date, for paths between `ends`. While it is shared, it serves no other options.
    const std::shared_ptr<NavGrid>& gridFor(const Lattice& lattice, const PathOptions& options, const Aabb& ends,
                                            bool onMap);

    SolidWatcher solids;
    std::unique_ptr<Chasers> chasers;
    Search search; ///< For findPath().
    std::uint32_t searches = 0;

private:
    std::vector<std::shared_ptr<NavGrid>> grids_; // the last used first
};

/// Reports what is wrong with them, if anything is, as the reason why `caller` failed.
bool areValid(const PathOptions& options, std::string_view caller);
/// Whether a point is one that paths may start or end at. NaN is not.
inline bool isInRange(Point point) {
    return std::abs(point.x) <= 1e12 && std::abs(point.y) <= 1e12;
}
/// Reports a point that is not.
bool isValid(Point point, std::string_view caller);
/// A body's size: what its options give, or else its own.
inline Point sizeFor(Point given, Point own) {
    return {limited(given.x > 0 ? given.x : own.x, 0, maxBodySide),
            limited(given.y > 0 ? given.y : own.y, 0, maxBodySide)};
}

} // namespace limner
