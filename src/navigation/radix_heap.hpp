#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace limner {

/// A priority queue for keys that are never below the last one popped, as in Dijkstra's search. An item waits in the
/// list for the highest base-64 digit in which it differs from that key, so nothing is ever compared.
class RadixHeap {
public:
    void clear() {
        items_.clear();
        occupied_ = {};
        free_ = none;
        floor_ = 0;
    }

    [[gnu::always_inline]] void push(std::uint32_t key, std::uint32_t value) {
        if (free_ == none) [[unlikely]]
            grow();
        const std::uint32_t index = free_;
        free_ = items_[index].next;
        items_[index].key = key;
        items_[index].value = value;
        file(index);
    }

    /// Takes a value with the lowest key. Returns false if there is none.
    [[gnu::always_inline]] bool pop(std::uint32_t& value) {
        while (occupied_[0] == 0)
            if (!spreadLowestList()) return false;
        const int digit = std::countr_zero(occupied_[0]);
        const std::uint32_t index = heads_[0][digit];
        Item& item = items_[index];
        heads_[0][digit] = item.next;
        occupied_[0] ^= static_cast<std::uint64_t>(item.next == none) << digit;
        item.next = free_;
        free_ = index;
        value = item.value;
        return true;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr int digitBits = 6;
    static constexpr int levels = 6;

    struct Item {
        std::uint32_t key = 0;
        std::uint32_t value = 0;
        std::uint32_t next = none;
    };

    [[gnu::noinline]] void grow() {
        free_ = items_.size();
        items_.emplace_back();
    }

    [[gnu::always_inline]] void file(std::uint32_t index) {
        Item& item = items_[index];
        const unsigned level = (31U - std::countl_zero((item.key ^ floor_) | 1)) / digitBits;
        const unsigned digit = item.key >> level * digitBits & 63;
        item.next = (occupied_[level] >> digit & 1) != 0 ? heads_[level][digit] : none;
        heads_[level][digit] = index;
        occupied_[level] |= std::uint64_t{1} << digit;
    }

    /// Raises the floor to the lowest list's keys, which sends its items to lower levels.
    bool spreadLowestList() {
        int level = 1;
        while (level < levels && occupied_[level] == 0) ++level;
        if (level == levels) return false;
        std::uint32_t index = heads_[level][std::countr_zero(occupied_[level])];
        occupied_[level] &= occupied_[level] - 1;
        floor_ = items_[index].key;
        if (items_[index].next != none) floor_ = floor_ >> level * digitBits << level * digitBits;
        while (index != none) {
            const std::uint32_t next = items_[index].next;
            file(index);
            index = next;
        }
        return true;
    }

    std::vector<Item> items_;
    std::uint32_t free_ = none;
    std::uint32_t floor_ = 0;
    std::array<std::uint64_t, levels> occupied_{};
    std::array<std::array<std::uint32_t, 64>, levels> heads_{};
};

} // namespace limner
