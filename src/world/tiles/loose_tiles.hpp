#pragma once

#include "spatial_grid.hpp"

#include <limner/tile.hpp>

#include <algorithm>
#include <vector>

namespace limner {

/// A tile that no cell can hold, since it is off the grid, translucent or on top of another. It is only drawn.
struct LooseTile {
    TileId id = 0; ///< With its flips; 0 once it has been erased.
    float alpha = 1;
    Rect box;

    friend bool operator==(const LooseTile&, const LooseTile&) = default;
};

/// A layer's loose tiles, in drawing order.
class LooseTiles {
public:
    void add(const LooseTile& tile) {
        grid_.set(static_cast<std::uint32_t>(tiles_.size()), Aabb::of(tile.box));
        tiles_.push_back(tile);
    }
    const std::vector<LooseTile>& all() const { return tiles_; }

    /// Replaces `found` with the indices of those that touch an area, in order.
    void findIn(const Aabb& area, std::vector<std::uint32_t>& found) const {
        found.clear();
        grid_.forTouching(area, [&](std::uint32_t index) { found.push_back(index); });
        std::sort(found.begin(), found.end());
    }
    /// Erases those whose middles are in a cell's box.
    void eraseIn(const Rect& cell) {
        grid_.forTouching(Aabb::of(cell), [&](std::uint32_t index) {
            const auto [x, y] = tiles_[index].box.center();
            if (x >= cell.x && x < cell.right() && y >= cell.y && y < cell.bottom()) tiles_[index].id = 0;
        });
    }

private:
    std::vector<LooseTile> tiles_;
    SpatialGrid grid_;
};

} // namespace limner
