#pragma once

#include "collision.hpp"
#include "solid/obstacles.hpp"
#include "spatial_grid.hpp"
#include "tiles/lattice.hpp"
#include "tiles/tile_grid.hpp"

#include <limner/tile_map.hpp>

#include <deque>
#include <memory>
#include <vector>

namespace limner {

/// What a TileMap keeps.
class TileStore {
public:
    /// The most solid pieces that a map's kinds may have, and its objects.
    static constexpr std::size_t maxPieces = 1'000'000;

    struct Kind : TileKind {
        Point shownSize;
        Point reach;                   ///< Of its look and its pieces, from its middle.
        std::vector<double> frameEnds; ///< In milliseconds.
        std::vector<Piece> pieces;     ///< In its own pixels. With none, its whole cell is what may be solid.
    };
    struct Layer : MapLayer {
        TileGrid cells;
        CellRange area; ///< Round all the tiles that it has held.
        Extent reach;   ///< Of any of its tiles, from its cell's corner.
        bool hasSolidKinds = false;
    };

    explicit TileStore(const TileLayout& layout);

    const Lattice& lattice() const { return lattice_; }
    /// The cells that the map spans.
    const CellRange& area() const { return area_; }
    void cover(const CellRange& range) { area_ = area_ | range; }

    /// Null if the id, flags aside, stands for nothing.
    const Kind* kind(TileId id) const {
        id &= ~tileFlags;
        return id < kinds_.size() ? kinds_[id].get() : nullptr;
    }
    /// One more than the highest id.
    TileId kindsEnd() const { return static_cast<TileId>(kinds_.size()); }
    /// False if the map then has too many pieces.
    bool setKind(TileId id, TileKind kind);
    /// The look that the kind with an id has at a time.
    const Kind& frameOf(TileId id, double ms) const;
    /// The cell must be within the limits, and the id 0 or that of a kind.
    void put(Layer& layer, int tx, int ty, TileId id);

    /// From a tile's own pixels to the world's, measured from its cell's corner.
    Transform placement(const Kind& kind, TileId flags) const;
    /// Where the corner is of any cell whose tile in that layer may reach into an area.
    static Extent cornersReaching(const Layer& layer, const Extent& area);
    /// From the square from (-1, -1) to (1, 1) onto an object, flips included.
    static Transform shapeOf(const MapObject& object);
    /// Whether a shape touches a cell's own.
    bool touchesCell(const Shape& shape, Point corner) const;

    // tile_solids.cpp
    /// Cuts the solid objects into pieces. False if there are too many.
    bool listWalls();
    void addWalls(const Extent& area, TileMap& map, std::vector<Obstacle>& to) const;
    void addSolidTiles(const Extent& area, TileMap& map, std::vector<Obstacle>& to) const;
    /// A box round all its solid tiles.
    Extent solidExtent() const;

    std::deque<Layer> layers;
    MapLayer spare;            ///< What a game gets for a layer that is not there.
    std::uint32_t watchId = 0; ///< By which it is found when its file changes, wherever it has moved.

private:
    struct Wall {
        Piece piece;
        int n;
        std::size_t object;
    };

    void widen(Layer& layer, const Kind& kind, TileId flags) const;
    void addPiecesOf(const MapObject& object, std::vector<Piece>& to, std::size_t most) const;

    Lattice lattice_;
    CellRange area_;
    std::vector<std::unique_ptr<Kind>> kinds_; // by id
    std::size_t kindPieces_ = 0;
    std::vector<Piece> cellPieces_;
    std::vector<Wall> walls_;
    SpatialGrid wallGrid_;
};

} // namespace limner
