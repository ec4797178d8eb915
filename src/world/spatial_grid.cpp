#include "spatial_grid.hpp"

namespace limner {

void SpatialGrid::reset(double cellSize, std::size_t expected) {
    perCell_ = 1 / cellSize;
    levels_ = 0;
    bounds_ = {maxCell, maxCell, -maxCell, -maxCell};
    items_.clear();
    rehash(expected);
}

void SpatialGrid::rehash(std::size_t expected) {
    heads_.assign(std::bit_ceil(std::max<std::size_t>(8 * expected, 64)), none);
    // The golden ratio keeps any run of rows far apart in the table.
    stride_ = static_cast<std::uint32_t>(0.618034 * static_cast<double>(heads_.size())) | 1;
    for (std::uint32_t id = 0; id < items_.size(); ++id) link(id);
}

void SpatialGrid::set(std::uint32_t id, const Aabb& box) {
    if (id >= items_.size()) {
        items_.resize(id + 1);
        if (4 * items_.size() > heads_.size()) rehash(items_.size());
    }
    Item& item = items_[id];
    if (box.empty()) {
        unlink(id);
        item.level = unlisted;
        return;
    }

    const Box wanted = boxOf(box);
    if (item.level != unlisted && wanted == item.box) return;
    const Cells finest = cellsOf(wanted);
    const auto fits = [](const Cells& c) { return c.right - c.left <= 1 && c.bottom - c.top <= 1; };
    int level = 0;
    while (!fits(finest.at(level))) ++level;
    const bool stays = item.level == level && cellsOf(item.box).at(level) == finest.at(level);
    if (!stays) unlink(id);
    item.box = wanted;
    bounds_ = {std::min(bounds_[0], wanted[0]), std::min(bounds_[1], wanted[1]), std::max(bounds_[2], wanted[2]),
               std::max(bounds_[3], wanted[3])};
    item.level = level;
    levels_ |= 1U << level;
    if (!stays) link(id);
}

template <class Visit>
void SpatialGrid::forNodes(std::uint32_t id, Visit visit) {
    const int level = items_[id].level;
    if (level == unlisted) return;
    const Cells cells = cellsOf(items_[id].box).at(level);
    Node node = 4 * id;
    for (int y = cells.top; y <= cells.bottom; ++y)
        for (int x = cells.left; x <= cells.right; ++x) visit(node++, heads_[bucket(x, y, level)]);
}

void SpatialGrid::link(std::uint32_t id) {
    forNodes(id, [this](Node node, Node& head) {
        chain(node) = {head, none};
        if (head != none) chain(head).previous = node;
        head = node;
    });
}

void SpatialGrid::unlink(std::uint32_t id) {
    forNodes(id, [this](Node node, Node& head) {
        const auto [next, previous] = chain(node);
        (previous == none ? head : chain(previous).next) = next;
        if (next != none) chain(next).previous = previous;
    });
}

} // namespace limner
