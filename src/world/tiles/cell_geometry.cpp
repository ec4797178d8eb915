#include "tiles/cell_geometry.hpp"

#include <cmath>

namespace limner {
namespace {

/// Rounds down, and clamps so that the result can be added to without overflow. NaN becomes the lowest value.
int floorToCell(double cells) {
    constexpr double most = 4.0 * TileMap::maxCell;
    return static_cast<int>(std::floor(cells > -most ? std::min(cells, most) : -most));
}

} // namespace

CellGeometry::CellGeometry(const TileLayout& layout)
    : layout_(layout), isometric_(layout.orientation == Orientation::Isometric),
      size_{layout.tileWidth, layout.tileHeight}, step_(isometric_ ? size_ * 0.5 : size_) {
    if (isometric_ || layout.orientation == Orientation::Orthogonal) return;
    // Tiled works these out in whole pixels, from sizes made even.
    const auto even = [](double length) { return std::max(2 * std::floor(length / 2), 2.0); };
    size_ = {even(size_.x), even(size_.y)};
    const double side = layout.orientation == Orientation::Hexagonal ? std::max(layout.hexSide, 0.0) : 0;
    side_ = layout.staggerColumns ? Point{side, 0} : Point{0, side};
    const Point half{std::trunc((size_.x - side_.x) / 2) + side_.x, std::trunc((size_.y - side_.y) / 2) + side_.y};
    step_ = layout.staggerColumns ? Point{half.x, size_.y} : Point{size_.x, half.y};
    shift_ = layout.staggerColumns ? Point{0, half.y} : Point{half.x, 0};
}

std::vector<Point> CellGeometry::outline() const {
    const auto [width, height] = size_;
    if (layout_.orientation == Orientation::Orthogonal) return {{0, 0}, {width, 0}, {width, height}, {0, height}};
    const auto [x, y] = (size_ - side_) * 0.5;
    return {{0, y},      {x, 0},         {width - x, 0}, {width, y}, {width, height - y}, {width - x, height},
            {x, height}, {0, height - y}};
}

CellRange CellGeometry::stepsIn(const Aabb& area, int stride) const {
    if (area.empty()) return {};
    const double origin = isometric_ ? layout_.rows - 1.0 : 0;
    return {-floorToCell(-((area.left - shift_.x) / step_.x - origin) / stride),
            -floorToCell(-(area.top - shift_.y) / step_.y / stride),
            floorToCell((area.right / step_.x - origin) / stride), floorToCell(area.bottom / step_.y / stride)};
}

CellRange CellGeometry::cellsWithCornersIn(const Aabb& area) const {
    const CellRange steps = stepsIn(area, 1);
    if (!isometric_ || steps.empty()) return steps;
    return {(steps.top + steps.left) >> 1, (steps.top - steps.right) >> 1, (steps.bottom + steps.right) >> 1,
            (steps.bottom - steps.left) >> 1};
}

Cell CellGeometry::cellAt(Point point) const {
    if (layout_.orientation == Orientation::Orthogonal)
        return {floorToCell(point.x / size_.x), floorToCell(point.y / size_.y)};
    // Of the few cells whose boxes contain the point, choose the one that it is deepest in.
    const Point half = size_ * 0.5;
    const Point slant = (size_ - side_) * 0.5;
    Cell best;
    double least = Aabb::infinity;
    forCellsInOrder(Aabb::around(point - half, half), 1, [&](int tx, int ty) {
        const Point gap = point - corner(tx, ty) - half;
        const double beyond = (std::abs(gap.x) - side_.x / 2) * slant.y + (std::abs(gap.y) - side_.y / 2) * slant.x;
        if (!(beyond < least) || std::abs(gap.x) > half.x || std::abs(gap.y) > half.y) return;
        least = beyond;
        best = {tx, ty};
    });
    return best;
}

Rect CellGeometry::boxOf(const CellRange& range) const {
    if (range.empty()) return {};
    Aabb all;
    for (const int tx :
         {range.left, std::min(range.left + 1, range.right), std::max(range.right - 1, range.left), range.right}) {
        for (const int ty : {range.top, std::min(range.top + 1, range.bottom), range.bottom}) {
            const Point at = corner(tx, ty);
            all = all | Aabb{at.x, at.y, at.x + size_.x, at.y + size_.y};
        }
    }
    return all.rect();
}

} // namespace limner
