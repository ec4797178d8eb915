#pragma once

#include "aabb.hpp"
#include "tiles/tile_grid.hpp"

#include <utility>
#include <vector>

namespace limner {

/// Whether a layout's skew leaves its cells a usable shape: at most four tiles each way, and a quarter of their area.
bool hasUsableSkew(const TileLayout& layout);

/// Converts between cells and world positions for each orientation, by Tiled's rules.
class CellGeometry {
public:
    explicit CellGeometry(const TileLayout& layout);

    const TileLayout& layout() const { return layout_; }
    /// The size of a cell's box.
    Point size() const { return size_; }
    /// The bounds of a cell's outline, relative to its corner. Only an oblique cell reaches outside its box.
    const Aabb& cellBounds() const { return cellBounds_; }
    /// The area that each cell covers.
    double cellArea() const { return step_.x * step_.y * (isometric_ ? 2 : 1) - skew_.x * skew_.y; }

    /// The top-left corner of a cell's box.
    Point corner(int tx, int ty) const {
        if (isometric_) return {(tx - ty + layout_.rows - 1.0) * step_.x, (1.0 * tx + ty) * step_.y};
        // An oblique cell's box stands on the bottom-left corner of its outline.
        if (oblique_) return {tx * step_.x + (ty + 1.0) * skew_.x, ty * step_.y + tx * skew_.y};
        return Point{tx * step_.x, ty * step_.y} + (isShifted(layout_.staggerColumns ? tx : ty) ? shift_ : Point{});
    }
    /// A cell's outline, relative to that corner.
    std::vector<Point> outline() const;
    Cell cellAt(Point point) const;
    /// The bounding box of a range of cells.
    Rect boxOf(const CellRange& range) const;
    /// A range that holds every cell whose corner is in an area.
    CellRange cellsWithCornersIn(const Aabb& area) const;

    /// Calls `visit(tx, ty)` in drawing order for every cell whose corner is in an area, and a few more. With an odd
    /// `stride` it visits only the multiples of the stride, which form a coarser grid of the same orientation.
    template <class Visit>
    void forCellsInOrder(const Aabb& area, int stride, Visit visit) const {
        const auto [left, top, right, bottom] = stepsIn(area, stride);
        const bool plain = layout_.orientation == Orientation::Orthogonal || oblique_;
        for (int row = top; row <= bottom; ++row) {
            if (isometric_) {
                // A row on screen is a diagonal of the map.
                for (int column = left + ((left + row) & 1); column <= right; column += 2)
                    visit((row + column) / 2 * stride, (row - column) / 2 * stride);
            } else if (!plain && layout_.staggerColumns) {
                for (const bool lower : {false, true})
                    for (int column = left + (isShifted(left) == lower ? 0 : 1); column <= right; column += 2)
                        visit(column * stride, row * stride);
            } else {
                const int ty = (plain && layout_.bottomToTop ? top + bottom - row : row) * stride;
                const bool backwards = plain && layout_.rightToLeft;
                const auto [first, last] = oblique_ ? obliqueColumnsIn(area, ty, stride) : std::pair(left, right);
                for (int column = first; column <= last; ++column)
                    visit((backwards ? first + last - column : column) * stride, ty);
            }
        }
    }

private:
    bool isShifted(int index) const { return ((index & 1) != 0) != layout_.staggerEven; }
    /// The columns and rows on screen whose corners may be in an area.
    CellRange stepsIn(const Aabb& area, int stride) const;
    /// The first and the last of those columns in one row of an oblique map.
    std::pair<int, int> obliqueColumnsIn(const Aabb& area, int ty, int stride) const;
    /// The column and the row, with their fractions, at a point of an oblique map.
    Point unskewed(Point point) const;

    TileLayout layout_;
    bool isometric_;
    bool oblique_;
    Point skew_;
    Point size_;
    Point step_;  // from one column or row on screen to the next
    Point shift_; // of every second row or column
    Point side_;  // the length of a hexagon's sides that run across, or down
    Aabb cellBounds_;
};

} // namespace limner
