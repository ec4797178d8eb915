#pragma once

#include "collision.hpp"
#include "solid/obstacles.hpp"
#include "spatial_grid.hpp"
#include "tiles/cell_geometry.hpp"
#include "tiles/loose_tiles.hpp"
#include "tiles/object_index.hpp"
#include "tiles/tile_grid.hpp"

#include <limner/tile_map.hpp>

#include <deque>
#include <memory>
#include <vector>

namespace limner {

/// A TileMap's data.
class TileStore {
public:
    /// The limit on the convex pieces of a map's tile kinds, and separately on those of its objects.
    static constexpr std::size_t maxPieces = 1'000'000;

    struct Kind : TileKind {
        Point shownSize;
        Point reach;                     ///< The half size that covers its picture and pieces.
        std::vector<double> frameEnds;   ///< In milliseconds.
        std::vector<ConvexPiece> pieces; ///< In the tile's pixels. If empty, the shape is the whole cell.
    };
    struct Layer : MapLayer {
        TileGrid cells;
        std::optional<TileGrid> skin; ///< Drawn in place of the cells, as LDtk's auto-layer tiles are for an IntGrid.
        std::optional<LooseTiles> loose; ///< Drawn above either.
        CellRange area;                  ///< Bounds every tile that the layer has held.
        Aabb reach;                      ///< Bounds any of its tiles, relative to the cell's corner.
        bool hasSolidKinds = false;
    };

    /// What has changed since the world's SolidWatcher last looked.
    struct Edits {
        std::uint64_t version = 0; ///< The watcher sets it. 0 says that anything may have changed, and logs nothing.
        std::vector<Aabb> areas;   ///< Of the cells that were written.
        bool objects = false;      ///< Whether the solid objects were listed again.
    };

    explicit TileStore(const TileLayout& layout);

    const CellGeometry& geometry() const { return geometry_; }
    /// A cell's outline, from its corner.
    const std::vector<ConvexPiece>& cellPieces() const { return cellPieces_; }
    /// The cells that the map spans.
    const CellRange& area() const { return area_; }
    void cover(const CellRange& range) { area_ = area_ | range; }

    /// Null if there is no kind with that id. Flags are ignored.
    const Kind* kind(TileId id) const {
        id &= ~tileFlags;
        return id < kinds_.size() ? kinds_[id].get() : nullptr;
    }
    /// One more than the highest id.
    TileId kindsEnd() const { return static_cast<TileId>(kinds_.size()); }
    /// Returns false if the map then has too many pieces.
    bool setKind(TileId id, TileKind kind);
    /// The kind to draw for a tile at a time, following its animation.
    const Kind& frameOf(TileId id, double ms) const;
    /// The cell must be within the limits, and the id 0 or that of a kind.
    void put(Layer& layer, int tx, int ty, TileId id);

    /// The same, for the skin of a layer that has one.
    void putSkin(Layer& layer, int tx, int ty, TileId id);

    /// From a tile's own pixels to the world's, measured from its cell's corner.
    Transform placement(const Kind& kind, TileId flags) const;
    /// The area that holds the corner of every cell whose tile in `layer` may touch `area`.
    static Aabb cornerArea(const Layer& layer, const Aabb& area);
    /// Maps the square from (-1, -1) to (1, 1) onto an object, flips included.
    static Transform shapeOf(const MapObject& object);
    /// Whether a shape touches the outline of the cell at `corner`.
    bool touchesCell(const Shape& shape, Point corner) const;

    // tile_solids.cpp
    /// Decomposes the solid objects into convex pieces. Returns false if there are too many.
    bool listWalls();
    void addWalls(const Aabb& area, TileMap& map, std::vector<Obstacle>& to, CollisionLayers mask = 255) const;
    void addSolidTiles(const Aabb& area, TileMap& map, std::vector<Obstacle>& to, CollisionLayers mask = 255) const;
    /// The bounding box of all solid tiles.
    Aabb solidAabb() const;

    std::deque<Layer> layers;
    ObjectIndex objectIndex;
    Edits edits;
    MapLayer spare;            ///< Returned to a game that asks for a missing layer.
    std::uint32_t watchId = 0; ///< Identifies the map for hot reloading, even after it is moved.

private:
    struct Wall {
        ConvexPiece piece;
        int n;
        std::size_t object;
    };

    void growBounds(Layer& layer, const Kind& kind, TileId flags) const;
    void addPiecesOf(const MapObject& object, std::vector<ConvexPiece>& to, std::size_t most) const;

    CellGeometry geometry_;
    CellRange area_;
    std::vector<std::unique_ptr<Kind>> kinds_; // by id
    std::size_t kindPieces_ = 0;
    std::vector<ConvexPiece> cellPieces_;
    std::vector<Wall> walls_;
    SpatialGrid wallGrid_;
};

} // namespace limner
