#pragma once

#include "aabb.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace limner {

/// A hierarchical spatial hash of numbered boxes, for a world of any size. Each box is stored in at most four cells, on
/// the finest level where it fits. All levels share one table, so memory is proportional to the number of boxes and
/// set() is O(1).
class SpatialGrid {
public:
    explicit SpatialGrid(double cellSize = 64) { reset(cellSize, 0); }

    /// Clears the grid, sizes it for about `expected` boxes, and keeps its memory.
    void reset(double cellSize, std::size_t expected);
    /// Adds or moves a box. An empty box removes it.
    void set(std::uint32_t id, const Aabb& box);

    /// Calls `visit(id)` once for each box that touches `area`, and perhaps for some that miss it only by a float's
    /// rounding. The order is the same on every system. `visit` must not change the grid.
    template <class Visit>
    void forTouching(const Aabb& area, Visit visit) const {
        if (area.empty()) return;
        const Box wanted = boxOf(area);
        if (!touch(bounds_, wanted)) return;
        const Cells finest = cellsOf(wanted);
        if (std::int64_t{finest.right - finest.left + 1} * (finest.bottom - finest.top + 1) > std::ssize(items_) + 4) {
            for (std::uint32_t id = 0; id < items_.size(); ++id)
                if (items_[id].level != unlisted && touch(items_[id].box, wanted)) visit(id);
            return;
        }
        for (std::uint32_t levels = levels_; levels != 0; levels &= levels - 1) {
            const int level = std::countr_zero(levels);
            const Cells cells = finest.at(level);
            for (int y = cells.top; y <= cells.bottom; ++y) {
                for (int x = cells.left; x <= cells.right; ++x) {
                    for (Node node = heads_[bucket(x, y, level)]; node != none; node = chain(node).next) {
                        const Item& item = items_[node / 4];
                        if (!touch(item.box, wanted)) continue;
                        // A box may share several cells with the area. Only the first of them reports it.
                        const Cells own = cellsOf(item.box).at(level);
                        if (item.level == level && std::max(own.left, cells.left) == x &&
                            std::max(own.top, cells.top) == y)
                            visit(node / 4);
                    }
                }
            }
        }
    }

private:
    /// An item's id times four, plus the index of one of its cells.
    using Node = std::uint32_t;
    static constexpr Node none = ~Node{0};
    static constexpr int unlisted = -1;

    /// Left, top, right and bottom, in the finest grid's cells.
    using Box = std::array<float, 4>;
    struct Cells {
        int left, top, right, bottom;

        /// Each level's cells are four times as wide as those of the one before.
        Cells at(int level) const {
            return {left >> 2 * level, top >> 2 * level, right >> 2 * level, bottom >> 2 * level};
        }
        friend bool operator==(const Cells&, const Cells&) = default;
    };
    struct Chain {
        Node next = none;
        Node previous = none;
    };
    struct Item {
        Box box{};
        int level = unlisted;
        std::array<Chain, 4> chains;
    };

    // Scaling, clamping and rounding are all monotonic, so boxes that touch still touch afterwards.
    static constexpr int maxCell = 1 << 28;
    Box boxOf(const Aabb& e) const {
        const auto scaled = [this](double at) {
            return std::min(std::max(static_cast<float>(at * perCell_), -1.0F * maxCell), 1.0F * maxCell);
        };
        return {scaled(e.left), scaled(e.top), scaled(e.right), scaled(e.bottom)};
    }
    static Cells cellsOf(const Box& box) {
        const auto cell = [](float at) { return static_cast<int>(double{at} + maxCell); };
        return {cell(box[0]), cell(box[1]), cell(box[2]), cell(box[3])};
    }
    static bool touch(const Box& a, const Box& b) {
        return std::max({a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]}) <= 0;
    }
    /// Neighbours in a row are neighbours in the table, and the cells of one box never share a bucket.
    std::size_t bucket(std::uint32_t x, std::uint32_t y, std::uint32_t level) const {
        return (x + y * stride_ + level * 0x9e3779b9) & (heads_.size() - 1);
    }

    const Chain& chain(Node node) const { return items_[node / 4].chains[node % 4]; }
    Chain& chain(Node node) { return items_[node / 4].chains[node % 4]; }
    template <class Visit>
    void forNodes(std::uint32_t id, Visit visit);
    void link(std::uint32_t id);
    void unlink(std::uint32_t id);
    void rehash(std::size_t expected);

    double perCell_ = 1;
    std::uint32_t stride_ = 1;
    std::uint32_t levels_ = 0; // a bit for each level that has been used
    Box bounds_{};             // of every box that has been set
    std::vector<Node> heads_;
    std::vector<Item> items_;
};

} // namespace limner
