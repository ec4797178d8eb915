#pragma once

#include <cstddef>

namespace limner {

/// How many blocks this process has been given by malloc or new, on any thread and for any library.
std::size_t allocationCount();
/// The size of those not yet freed.
std::size_t allocatedBytes();

} // namespace limner
