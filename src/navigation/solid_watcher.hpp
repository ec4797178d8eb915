#pragma once

#include "solid/obstacles.hpp"
#include "spatial_grid.hpp"

#include <array>
#include <functional>
#include <vector>

namespace limner {

class StaticScene;

/// Finds out where the current scene's obstacles have changed. Tiles report their edits. Components, layers and objects
/// are written without notice, so a hash of each is compared with the last.
class SolidWatcher {
public:
    /// `onlyTileCosts` says that no solid has changed there.
    using Listener = std::function<void(const Aabb& area, bool onlyTileCosts)>;
    using Ignored = std::array<const Component*, 2>;

    /// The grid that suits the scene's maps.
    struct Tiling {
        Point origin;
        double side = 16;
        friend bool operator==(const Tiling&, const Tiling&) = default;
    };

    SolidWatcher(World& world, Listener listener) : world_(world), listener_(std::move(listener)) {}

    /// Tells the listener of all changes since the last call.
    void sync();
    void checkStatic(const StaticScene& statics, std::size_t slot);
    /// From the next sync(), these are not obstacles. Neither are chasers and their targets.
    void ignore(const Ignored& components) { ignored_ = components; }

    /// The obstacles that may touch an area. It is valid until the next call.
    const std::vector<Obstacle>& obstaclesIn(const Aabb& area, CollisionLayers mask);

    World& world() const { return world_; }
    const Tiling& tiling() const { return tiling_; }
    /// Bounds all tiles and solids.
    Aabb extent() const { return extent_ | wallExtent_ | staticExtent_; }
    /// Bounds the maps that have a size.
    const Aabb& mapBounds() const { return mapBounds_; }

private:
    struct Record {
        std::uint64_t hash = 0;
        Aabb box;
        bool onlyTileCosts = false;
        int sign = 1; ///< -1 for an old one, while two lists are compared.
    };

    bool isObstacle(const Component& c) const;
    Record recordOf(const Component* c) const;
    /// Makes `fresh_` the new `known`, and reports the records that only one of them has. Returns whether any did.
    bool replace(std::vector<Record>& known);
    void syncLayers();
    void syncWalls();
    void syncComponents();
    void syncStatics();

    World& world_;
    Listener listener_;
    Ignored ignored_{};
    Tiling tiling_;
    Aabb extent_, wallExtent_, staticExtent_, mapBounds_;

    std::uint64_t lastVersion_ = 0; // given to a map
    std::uint64_t objectsHash_ = 0;
    std::vector<Record> layers_, walls_, components_;
    std::vector<std::pair<ConvexPiece, CollisionLayers>> pieces_; // of the components
    SpatialGrid pieceGrid_;
    const StaticScene* statics_ = nullptr; // only compared
    std::vector<Record> staticSlots_;
    std::vector<std::size_t> ignoredSlots_;

    // Scratch memory.
    std::vector<Record> fresh_, differing_;
    std::vector<Obstacle> found_;
};

} // namespace limner
