#pragma once

#include "bit_lines.hpp"
#include "regions.hpp"
#include "solid_watcher.hpp"

#include <limner/navigation.hpp>
#include <limner/tile_map.hpp>

#include <optional>
#include <vector>

namespace limner {

/// A cell's cost, in quarters.
using Weight = std::uint8_t;
inline constexpr Weight plainWeight = 4;
inline constexpr Weight blockedWeight = 255;

/// Whether a body's box holds a point.
inline bool covers(Point center, Point half, Point point) {
    return Aabb::around(center, half).expanded(tolerance).contains(Aabb::around(point));
}

/// How a grid lies in the world, for bodies that need a block of `columns` by `rows` squares.
struct Lattice {
    Point origin;
    double side = 16;
    int columns = 1;
    int rows = 1;
    CollisionLayers mask = 255; ///< The layers of the solids that block them.

    friend bool operator==(const Lattice&, const Lattice&) = default;
};

/// The places where bodies of one size may be. A cell stands for a body in the middle of a block of the lattice's
/// squares, and is open if no solid overlaps the block. So whatever its size, the body is here a box of at most a cell.
///
/// It covers only a window of the world, inside a border of blocked cells. "Grid coordinates" count cells from the
/// window's corner.
class NavGrid {
public:
    /// A body's box in the world, and its half size in grid coordinates.
    struct Extent {
        Point half;
        Point radius;
    };
    /// The cell by which a path leaves or reaches a point.
    struct Anchor {
        Cell cell;
        Point end;           ///< Where the body's centre is when it is as near to the point as it can be.
        bool reaches = true; ///< If false, the cell is only the nearest that is open.
    };
    enum class End : std::uint8_t { Start, Goal };

    NavGrid(SolidWatcher& solids, const Lattice& lattice, const std::optional<Rect>& fence,
            std::vector<TileCost> tileCosts)
        : solids_(solids), lattice_(lattice), fence_(fence), tileCosts_(std::move(tileCosts)) {}

    // nav_grid.cpp
    bool isFor(const Lattice& lattice, const std::optional<Rect>& fence, const std::vector<TileCost>& tileCosts) const {
        return lattice == lattice_ && fence == fence_ && tileCosts == tileCosts_;
    }
    const std::vector<AreaCost>& areaCosts() const { return areaCosts_; }
    void setAreaCosts(const std::vector<AreaCost>& costs);
    void invalidate(const Aabb& area, bool onlyTileCosts = false);
    /// Makes the window hold what paths between `ends` need, and redoes the cells that were invalidated.
    void refresh(const Aabb& ends);

    /// If false, there is no path. Blocking a cell splits no region until noteFailedSearch() has them found again.
    bool mayConnect(Cell a, Cell b) { return regions_.find(indexOf(a)) == regions_.find(indexOf(b)); }
    /// Finds the regions again once failed searches have cost about as much as that does.
    void noteFailedSearch(std::size_t cellsSearched);

    int width() const { return width_; }
    int height() const { return height_; }
    double side() const { return lattice_.side; }
    const Weight* weights() const { return weights_.data(); }
    Weight weight(Cell cell) const { return weights_[indexOf(cell)]; }
    /// No cell has a lower weight.
    Weight cheapest() const { return cheapest_; }
    /// Whether all open cells have the same weight.
    bool isUniform() const { return uniform_; }
    const BitLines& rows() const { return rows_; }
    const BitLines& columns() const { return columns_; }
    /// Changes when any cell does.
    std::uint64_t revision() const { return revision_; }
    /// Changes when the window does.
    std::uint64_t windowRevision() const { return windowRevision_; }

    Point toGrid(Point world) const { return {(world.x - corner_.x) / side(), (world.y - corner_.y) / side()}; }
    Point toWorld(Point grid) const { return corner_ + grid * side(); }
    static Point middleOf(Cell cell) { return {cell.tx + 0.5, cell.ty + 0.5}; }
    /// The nearest cell of the window to a point in grid coordinates.
    Cell cellAt(Point at) const;

    // grid_motion.cpp
    Extent extentOf(Point size) const;
    /// Whether a body is only on open cells. This and the next two work in grid coordinates.
    bool fits(Point at, Point radius) const;
    /// Whether a body that goes straight between two points touches no cell that weighs more than `most`.
    bool isClear(Point from, Point to, Point radius, Weight most = blockedWeight - 1) const;
    /// As much of a move as keeps a body that fits on open cells.
    Point slideOnCells(Point at, Point move, Point radius) const;
    /// The same in the world and against the solids themselves, for a body on a cell that a solid partly covers.
    Point slideOnSolids(Point at, Point move, Point half);
    /// Whether a body that goes straight towards a point comes to cover it.
    bool canReach(Point from, Point to, Point half);
    /// Nothing if no open cell is near.
    std::optional<Anchor> anchorOf(Point point, const Extent& body, End end);
    /// How many cells from a point its anchor may be.
    int anchorRange() const { return 2 + std::max(lattice_.columns, lattice_.rows) / 2; }

private:
    /// The side of the blocks of cells that are invalidated together.
    static constexpr int blockSide = 16;

    struct Patch {
        ConvexPiece piece;
        Weight weight;
    };

    std::uint32_t indexOf(Cell cell) const { return cell.ty * width_ + cell.tx; }
    bool isInside(Point at) const { return at.x >= 1 && at.y >= 1 && at.x < width_ - 1 && at.y < height_ - 1; }
    Point halfBlock() const { return Point{1.0 * lattice_.columns, 1.0 * lattice_.rows} * (side() / 2); }
    /// The first and last cells, inside the border, whose blocks of squares overlap an area.
    std::pair<Cell, Cell> cellsOver(const Aabb& area) const;
    void setWindow(const Aabb& window);
    /// Fills `patches_` with the solids, the fence and the costs that may touch an area.
    void gatherPatches(const Aabb& area);
    void rasterize(int block);
    void setWeight(Cell cell, Weight weight);
    /// The first contact of a moving box with what blocks in `patches_`.
    Contact firstContact(const Aabb& box, Point move) const;

    SolidWatcher& solids_;
    Lattice lattice_;
    std::optional<Rect> fence_;
    std::vector<TileCost> tileCosts_;
    std::vector<AreaCost> areaCosts_;
    Aabb areaExtent_;
    Weight cheapest_ = plainWeight;
    bool uniform_ = true;

    Aabb window_;
    Point corner_;
    int width_ = 0;
    int height_ = 0;
    std::vector<Weight> weights_;
    BitLines rows_, columns_;
    Regions regions_;
    std::size_t searchedInVain_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t windowRevision_ = 0;

    int blocksAcross_ = 0;
    std::vector<std::uint8_t> isStale_; // by block
    std::vector<int> staleBlocks_;
    std::vector<Patch> patches_;
};

} // namespace limner
