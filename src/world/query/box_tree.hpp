#pragma once

#include "aabb.hpp"
#include "float_lanes.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

namespace limner {

/// A packed R-tree of numbered boxes, with four children to a node. The boxes lie in one array in the order of a k-d
/// tree, and each node bounds four neighbours on the level beneath, so there are no pointers. A box that moves a little
/// stays in its place. One that is new or has gone far is appended, and each block of 16, 64, 256... is sorted as it
/// fills. The tree's shape is the same on every system.
class BoxTree {
public:
    /// Each box is stored this much larger on every side.
    static constexpr double margin = 8;
    static constexpr float miss = std::numeric_limits<float>::infinity();

    struct Node {
        lanes::Floats left = lanes::all(miss);
        lanes::Floats top = left;
        lanes::Floats right = -left;
        lanes::Floats bottom = -left;
    };

    /// Reads the boxes of all the ids below `count` again, and drops the others.
    void setAll(std::uint32_t count, const std::function<Aabb(std::uint32_t)>& boxOf);
    /// Adds or moves one box. An empty box removes it.
    void set(std::uint32_t id, const Aabb& box);

    /// `score(node)` gives four lower bounds, or `miss`. This calls `visit(id)` for the boxes, roughly from the lowest
    /// score up, and passes over those that score above what `visit` last returned.
    template <class Score, class Visit>
    void search(const Score& score, Visit&& visit) const {
        struct Pending {
            float score;
            std::uint32_t level; // of the node, plus 1. At 0 it is a box.
            std::uint32_t index;
        };
        std::array<Pending, 52> stack; // NOLINT(*-member-init): three for each of 16 levels wait, and four more
        std::size_t size = 0;
        if (!ids_.empty()) stack[size++] = {0, height_, 0};
        for (float limit = std::numeric_limits<float>::max(); size > 0;) {
            const auto [own, level, index] = stack[--size];
            if (own > limit) continue;
            if (level == 0) {
                limit = std::min<float>(limit, visit(ids_[index]));
                continue;
            }
            // Which children pass, and in what order, is too random for branches.
            for (const std::uint32_t key : fromWorst(score(levels_[level - 1][index]))) {
                const auto least = __builtin_bit_cast(float, key & ~3U);
                stack[size] = {least, level - 1, 4 * index + (key & 3)};
                size += least <= limit ? 1 : 0;
            }
        }
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Box {
        float left = miss, top = miss, right = -miss, bottom = -miss;

        static Box around(const Aabb& box, double by);
        bool empty() const { return left > right; }
        bool touches(const Box& o) const {
            return left <= o.right && o.left <= right && top <= o.bottom && o.top <= bottom;
        }
    };
    struct Item {
        Box box;
        std::uint32_t id;
    };

    /// Sorts four scores, which are never negative, and so sort as their bits do. Each has its lane in its last two.
    [[gnu::always_inline]] static std::array<std::uint32_t, 4> fromWorst(lanes::Floats scores) {
        auto keys = __builtin_bit_cast(std::array<std::uint32_t, 4>, scores);
        for (std::uint32_t lane = 0; lane < 4; ++lane) keys[lane] = (keys[lane] & 0x7ffffffc) | lane;
        const auto order = [](std::uint32_t& high, std::uint32_t& low) {
            const std::uint32_t difference = (high ^ low) & -std::uint32_t{high < low};
            high ^= difference;
            low ^= difference;
        };
        order(keys[0], keys[1]);
        order(keys[2], keys[3]);
        order(keys[0], keys[2]);
        order(keys[1], keys[3]);
        order(keys[1], keys[2]);
        return keys;
    }

    Box boxAt(std::size_t level, std::uint32_t index) const;
    void put(std::size_t level, std::uint32_t index, const Box& box);
    void drop(std::uint32_t id);
    void resize(std::uint32_t entries);
    void append(const Item& item);
    /// Sorts the entries from `first` on, and leaves out the dropped ones.
    void sortFrom(std::uint32_t first);
    static void partition(Item* first, std::size_t count);
    /// Recomputes the nodes above a range of entries.
    void refit(std::uint32_t first, std::uint32_t end);

    std::array<std::vector<Node>, 16> levels_; // the first holds the entries' own boxes
    std::uint32_t height_ = 0;
    std::vector<std::uint32_t> ids_;     // by entry, or none where one was dropped
    std::vector<std::uint32_t> entries_; // by id, or none
    std::uint32_t dropped_ = 0;
    float drift_ = 0;         // how far the average box has moved since the last full sort, in its own size
    std::vector<Item> items_; // scratch
    std::vector<Item> far_;   // scratch
};

/// The scores for BoxTree::search(). They round towards finding a box, never missing it.
namespace score {

/// 0 for the boxes that touch an area.
class Touching {
public:
    explicit Touching(const Aabb& area);
    lanes::Floats operator()(const BoxTree::Node& node) const {
        const auto touches =
            (node.left <= right_) & (left_ <= node.right) & (node.top <= bottom_) & (top_ <= node.bottom);
        return touches ? lanes::all(0) : lanes::all(BoxTree::miss);
    }

private:
    lanes::Floats left_, top_, right_, bottom_;
};

/// The squared distance from a point.
class Distance {
public:
    explicit Distance(Point from);
    lanes::Floats operator()(const BoxTree::Node& node) const {
        const lanes::Floats x = lanes::max(lanes::max(node.left - x_, x_ - node.right), lanes::all(0));
        const lanes::Floats y = lanes::max(lanes::max(node.top - y_, y_ - node.bottom), lanes::all(0));
        return (x * x + y * y) * 0.9999F;
    }

private:
    lanes::Floats x_, y_;
};

/// The fraction of a move at which a box comes to touch.
class Sweep {
public:
    Sweep(const Aabb& box, Point move);
    lanes::Floats operator()(const BoxTree::Node& node) const {
        const lanes::Floats enter = lanes::max(x_.enter(node.left, node.right), y_.enter(node.top, node.bottom));
        const lanes::Floats leave = lanes::min(x_.leave(node.left, node.right), y_.leave(node.top, node.bottom));
        const lanes::Floats time = lanes::max(enter, lanes::all(0));
        return time <= lanes::min(leave, lanes::all(1)) ? time : lanes::all(BoxTree::miss);
    }

private:
    struct Axis {
        Axis(double low, double high, double move, double slack);
        lanes::Floats enter(lanes::Floats low, lanes::Floats high) const {
            return ((forward ? low : high) - front) * rate;
        }
        lanes::Floats leave(lanes::Floats low, lanes::Floats high) const {
            return ((forward ? high : low) - back) * rate;
        }

        bool forward;
        lanes::Floats front, back, rate;
    };

    Axis x_, y_;
};

} // namespace score
} // namespace limner
