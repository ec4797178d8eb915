#include "query/box_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace limner {
namespace {

/// Coordinates are clamped to this, so that a squared distance fits a float.
constexpr double farthest = 1e18;
/// Covers the rounding of a few operations on floats, as a share of the largest number in them.
constexpr double rounding = 1e-6;

float clamped(double value) {
    return static_cast<float>(std::min(std::max(value, -farthest), farthest));
}

double magnitudeOf(const Aabb& box) {
    return std::max({std::abs(box.left), std::abs(box.top), std::abs(box.right), std::abs(box.bottom)});
}

} // namespace

BoxTree::Box BoxTree::Box::around(const Aabb& box, double by) {
    if (box.empty()) return {};
    // The right and the bottom are negated, so that all four move the same way.
    lanes::Floats edges{clamped(box.left), clamped(box.top), clamped(-box.right), clamped(-box.bottom)};
    edges = edges - static_cast<float>(by) - lanes::max(edges, -edges) * static_cast<float>(rounding);
    return {edges[0], edges[1], -edges[2], -edges[3]};
}

BoxTree::Box BoxTree::boxAt(std::size_t level, std::uint32_t index) const {
    const Node& node = levels_[level][index / 4];
    return {node.left[index % 4], node.top[index % 4], node.right[index % 4], node.bottom[index % 4]};
}

void BoxTree::put(std::size_t level, std::uint32_t index, const Box& box) {
    Node& node = levels_[level][index / 4];
    node.left[index % 4] = box.left;
    node.top[index % 4] = box.top;
    node.right[index % 4] = box.right;
    node.bottom[index % 4] = box.bottom;
}

void BoxTree::drop(std::uint32_t id) {
    const std::uint32_t entry = std::exchange(entries_[id], none);
    if (entry == none) return;
    put(0, entry, {});
    ids_[entry] = none;
    ++dropped_;
}

void BoxTree::resize(std::uint32_t entries) {
    ids_.resize(entries, none);
    height_ = 0;
    do {
        entries = (entries + 3) / 4;
        levels_[height_++].resize(entries);
    } while (entries > 1);
    for (std::size_t level = height_; level < levels_.size(); ++level) levels_[level].clear();
}

void BoxTree::setAll(std::uint32_t count, const std::function<Aabb(std::uint32_t)>& boxOf) {
    for (std::uint32_t id = count; id < entries_.size(); ++id) drop(id);
    entries_.resize(count, none);
    far_.clear();
    float moved = 0;
    for (std::uint32_t id = 0; id < count; ++id) {
        const Box box = Box::around(boxOf(id), margin);
        const Box old = entries_[id] == none ? Box() : boxAt(0, entries_[id]);
        if (box.touches(old)) {
            put(0, entries_[id], box);
            moved += (std::abs(box.left - old.left) + std::abs(box.top - old.top)) /
                     (box.right - box.left + box.bottom - box.top + 1);
            continue;
        }
        drop(id);
        if (!box.empty()) far_.push_back({box, id});
    }

    drift_ += moved / static_cast<float>(count + 1);
    if (drift_ > 0.5F || far_.size() > count / 16 || dropped_ > ids_.size() / 2) {
        items_ = far_;
        return sortFrom(0);
    }
    refit(0, ids_.size());
    for (const Item& item : far_) append(item);
}

void BoxTree::set(std::uint32_t id, const Aabb& box) {
    if (id >= entries_.size()) entries_.resize(id + 1, none);
    const std::uint32_t entry = entries_[id];
    const Box old = entry == none ? Box() : boxAt(0, entry);
    const Box wanted = Box::around(box, margin);
    if (wanted.left == old.left && wanted.top == old.top && wanted.right == old.right && wanted.bottom == old.bottom)
        return;
    if (wanted.touches(old))
        put(0, entry, wanted);
    else
        drop(id);
    if (entry != none) refit(entry, entry + 1);
    if (entries_[id] == none && !wanted.empty()) append({wanted, id});
}

void BoxTree::append(const Item& item) {
    const std::uint32_t entry = ids_.size();
    const std::uint32_t oldHeight = height_;
    resize(entry + 1);
    ids_[entry] = item.id;
    entries_[item.id] = entry;
    put(0, entry, item.box);
    refit(height_ == oldHeight ? entry : 0, entry + 1);

    items_.clear();
    if (dropped_ > 16 + entry / 2) return sortFrom(0);
    if (const std::uint32_t block = 1U << (std::countr_zero(entry + 1) & ~1); block >= 16) sortFrom(entry + 1 - block);
}

// Whatever `items_` holds is sorted in with them. A block keeps its length, so that it is not filled and sorted again.
void BoxTree::sortFrom(std::uint32_t first) {
    for (std::uint32_t entry = first; entry < ids_.size(); ++entry) {
        if (ids_[entry] != none) items_.push_back({boxAt(0, entry), std::exchange(ids_[entry], none)});
        put(0, entry, {});
    }
    if (first == 0) {
        for (std::vector<Node>& level : levels_) level.clear();
        resize(items_.size());
        dropped_ = 0;
        drift_ = 0;
    }
    partition(items_.data(), items_.size());
    for (std::uint32_t entry = first; const Item& item : items_) {
        put(0, entry, item.box);
        ids_[entry] = item.id;
        entries_[item.id] = entry++;
    }
    refit(first, ids_.size());
}

// Splits at a power of two, so that each node's entries end up together.
void BoxTree::partition(Item* first, std::size_t count) {
    if (count <= 4) {
        std::sort(first, first + count, [](const Item& a, const Item& b) { return a.id < b.id; });
        return;
    }
    const auto middle = [](const Item& item, bool across) {
        return across ? item.box.left + item.box.right : item.box.top + item.box.bottom;
    };
    Box span;
    for (const Item* item = first; item != first + count; ++item) {
        const float x = middle(*item, true);
        const float y = middle(*item, false);
        span = {std::min(span.left, x), std::min(span.top, y), std::max(span.right, x), std::max(span.bottom, y)};
    }
    const bool across = span.right - span.left > span.bottom - span.top;
    const std::size_t half = std::bit_floor(count - 1);
    std::nth_element(first, first + half, first + count, [&](const Item& a, const Item& b) {
        return middle(a, across) != middle(b, across) ? middle(a, across) < middle(b, across) : a.id < b.id;
    });
    partition(first, half);
    partition(first + half, count - half);
}

void BoxTree::refit(std::uint32_t first, std::uint32_t end) {
    const auto least = [](lanes::Floats v) { return std::min({v[0], v[1], v[2], v[3]}); };
    for (std::size_t level = 0; level + 1 < height_; ++level) {
        first /= 4;
        end = (end + 3) / 4;
        for (std::uint32_t index = first; index < end; ++index) {
            const Node& node = levels_[level][index];
            put(level + 1, index, {least(node.left), least(node.top), -least(-node.right), -least(-node.bottom)});
        }
    }
}

namespace score {

Touching::Touching(const Aabb& area)
    : left_(lanes::all(clamped(area.left))), top_(lanes::all(clamped(area.top))),
      right_(lanes::all(clamped(area.right))), bottom_(lanes::all(clamped(area.bottom))) {}

Distance::Distance(Point from) : x_(lanes::all(clamped(from.x))), y_(lanes::all(clamped(from.y))) {}

Sweep::Axis::Axis(double low, double high, double move, double slack)
    : forward(move >= 0), front(lanes::all(forward ? high + slack : low - slack)),
      back(lanes::all(forward ? low - slack : high + slack)),
      rate(lanes::all((forward ? 1 : -1) / std::min(std::max(std::abs(move), 1e-12), farthest))) {}

// A sweep that floats cannot follow covers everything.
Sweep::Sweep(const Aabb& box, Point move) : x_(0, 0, 0, 2 * farthest), y_(x_) {
    const double slack = (magnitudeOf(box) + std::abs(move.x) + std::abs(move.y)) * rounding;
    if (!(slack < farthest * rounding)) return;
    x_ = {box.left, box.right, move.x, slack};
    y_ = {box.top, box.bottom, move.y, slack};
}

} // namespace score
} // namespace limner
