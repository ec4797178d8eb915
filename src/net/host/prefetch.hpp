#pragma once

#include <cstddef>
#include <cstdint>

namespace limner::net {

/// Prefetches `size` bytes from `start`, which need not be a valid address. With thousands of players, each player's
/// records have left the cache by its next turn.
inline void prefetch(const void* start, std::size_t size) {
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < size; offset += cacheLine) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): adding to the pointer could leave its object
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + offset));
    }
}

} // namespace limner::net
