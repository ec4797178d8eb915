#pragma once

#include <cstddef>

namespace limner::net {

/// Frees what a string or a vector keeps from a burst that is over. No address is charged for that memory, so it must
/// not pile up from room to room.
template <class Container>
void freeSpareCapacity(Container& container) {
    constexpr std::size_t slack = 4096 / sizeof(typename Container::value_type);
    if (container.capacity() > 4 * container.size() + slack) container.shrink_to_fit();
}

} // namespace limner::net
