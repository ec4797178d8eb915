#pragma once

#include <cstddef>
#include <cstdint>

namespace limner::net {

/// Asks for so many bytes from an address on, which need not be valid. With thousands of players, each one's records
/// have left the cache by the time its turn comes again.
inline void prefetch(const void* start, std::size_t size) {
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < size; offset += cacheLine) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): adding to the pointer could leave its object
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(start) + offset));
    }
}

} // namespace limner::net
