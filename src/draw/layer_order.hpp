#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace limner {

/// A stable radix sort by layer. It takes linear time and reuses its memory, since a game may set every object's layer
/// from its y in every tick.
class LayerOrder {
public:
    struct Item {
        std::uint32_t index;
        std::int16_t layer;
    };

    /// Maps a layer to an unsigned number, keeping the order.
    static std::uint16_t rankOf(std::int16_t layer) { return static_cast<std::uint16_t>(layer + 32768); }

    void clear() {
        items_.clear();
        unsorted_ = false;
    }

    void add(std::size_t index, std::int16_t layer) {
        unsorted_ = unsorted_ || (!items_.empty() && layer < items_.back().layer);
        items_.push_back({static_cast<std::uint32_t>(index), layer});
    }

    /// Whether the items were added out of layer order.
    bool unsorted() const { return unsorted_; }

    const std::vector<Item>& items() const { return items_; }

    void sort() {
        spare_.resize(items_.size());
        for (const int shift : {0, 8}) {
            std::array<std::uint32_t, 256> next{};
            for (const Item& item : items_) ++next[(rankOf(item.layer) >> shift) & 255];
            for (std::uint32_t total = 0; std::uint32_t& count : next) total += std::exchange(count, total);
            for (const Item& item : items_) spare_[next[(rankOf(item.layer) >> shift) & 255]++] = item;
            items_.swap(spare_);
        }
    }

    /// Call after sort(). Orders one layer's items by `keyOf(index)`, and ties by index.
    template <class Key>
    void sortWithin(std::int16_t layer, Key keyOf) {
        const auto [first, last] = std::equal_range(items_.begin(), items_.end(), Item{0, layer},
                                                    [](const Item& a, const Item& b) { return a.layer < b.layer; });
        keyed_.clear();
        for (auto item = first; item != last; ++item) keyed_.emplace_back(keyOf(item->index), item->index);
        std::sort(keyed_.begin(), keyed_.end());
        for (auto item = first; const auto& [key, index] : keyed_) (item++)->index = index;
    }

private:
    std::vector<Item> items_;
    std::vector<std::pair<double, std::uint32_t>> keyed_;
    std::vector<Item> spare_;
    bool unsorted_ = false;
};

} // namespace limner
