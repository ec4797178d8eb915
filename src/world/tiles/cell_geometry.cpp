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

bool hasUsableSkew(const TileLayout& layout) {
    const Point inTiles{layout.skew.x / layout.tileWidth, layout.skew.y / layout.tileHeight};
    return std::abs(inTiles.x) <= 4 && std::abs(inTiles.y) <= 4 && inTiles.x * inTiles.y <= 0.75;
}

CellGeometry::CellGeometry(const TileLayout& layout)
    : layout_(layout), isometric_(layout.orientation == Orientation::Isometric),
      oblique_(layout.orientation == Orientation::Oblique), skew_(oblique_ ? layout.skew : Point{}),
      size_{layout.tileWidth, layout.tileHeight}, step_(isometric_ ? size_ * 0.5 : size_) {
    cellBounds_ = oblique_ ? Aabb::of(outline()) : Aabb{0, 0, size_.x, size_.y};
    if (isometric_ || oblique_ || layout.orientation == Orientation::Orthogonal) return;
    // Tiled works these out in whole pixels, from sizes made even.
    const auto even = [](double length) { return std::max(2 * std::floor(length / 2), 2.0); };
    size_ = {even(size_.x), even(size_.y)};
    cellBounds_ = {0, 0, size_.x, size_.y};
    const double side = layout.orientation == Orientation::Hexagonal ? std::max(layout.hexSide, 0.0) : 0;
    side_ = layout.staggerColumns ? Point{side, 0} : Point{0, side};
    const Point half{std::trunc((size_.x - side_.x) / 2) + side_.x, std::trunc((size_.y - side_.y) / 2) + side_.y};
    step_ = layout.staggerColumns ? Point{half.x, size_.y} : Point{size_.x, half.y};
    shift_ = layout.staggerColumns ? Point{0, half.y} : Point{half.x, 0};
}

std::vector<Point> CellGeometry::outline() const {
    const auto [width, height] = size_;
    if (layout_.orientation == Orientation::Orthogonal) return {{0, 0}, {width, 0}, {width, height}, {0, height}};
    if (oblique_) return {{-skew_.x, 0}, {width - skew_.x, skew_.y}, {width, height + skew_.y}, {0, height}};
    const auto [x, y] = (size_ - side_) * 0.5;
    return {{0, y},      {x, 0},         {width - x, 0}, {width, y}, {width, height - y}, {width - x, height},
            {x, height}, {0, height - y}};
}

Point CellGeometry::unskewed(Point point) const {
    return {(point.x * size_.y - point.y * skew_.x) / cellArea(), (point.y * size_.x - point.x * skew_.y) / cellArea()};
}

std::pair<int, int> CellGeometry::obliqueColumnsIn(const Aabb& area, int ty, int stride) const {
    const Aabb fromFirst = area + -corner(0, ty);
    double first = fromFirst.left / size_.x;
    double last = fromFirst.right / size_.x;
    if (skew_.y != 0) {
        first = std::max(first, (skew_.y > 0 ? fromFirst.top : fromFirst.bottom) / skew_.y);
        last = std::min(last, (skew_.y > 0 ? fromFirst.bottom : fromFirst.top) / skew_.y);
    }
    return {-floorToCell(-first / stride), floorToCell(last / stride)};
}

CellRange CellGeometry::stepsIn(const Aabb& area, int stride) const {
    if (area.empty()) return {};
    if (oblique_) {
        constexpr double far = 1e14; // beyond any cell, and finite, so that no skew multiplies it into NaN
        Aabb cells;
        for (const double x : {area.left, area.right})
            for (const double y : {area.top, area.bottom})
                cells = cells | Aabb::around(
                                    unskewed(Point{std::clamp(x, -far, far), std::clamp(y, -far, far)} - corner(0, 0)));
        return {-floorToCell(-cells.left / stride), -floorToCell(-cells.top / stride),
                floorToCell(cells.right / stride), floorToCell(cells.bottom / stride)};
    }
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
    if (oblique_) return {floorToCell(unskewed(point).x), floorToCell(unskewed(point).y)};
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
            all = all | (cellBounds_ + corner(tx, ty));
        }
    }
    return all.rect();
}

} // namespace limner
