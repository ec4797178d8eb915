#include "support/allocations.hpp"

#include <malloc.h>

#include <atomic>

namespace {

std::atomic<std::size_t> count;

} // namespace

std::size_t limner::allocationCount() {
    return count;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, readability-inconsistent-*): the
// runtimes' own names
#ifdef LIMNER_SANITIZE

#include <sanitizer/allocator_interface.h>

void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/) {
    ++count;
}

std::size_t limner::allocatedBytes() {
    return __sanitizer_get_current_allocated_bytes();
}

#else

extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t items, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);

void* malloc(std::size_t size) {
    ++count;
    return __libc_malloc(size);
}

void* calloc(std::size_t items, std::size_t size) {
    ++count;
    return __libc_calloc(items, size);
}

void* realloc(void* block, std::size_t size) {
    ++count;
    return __libc_realloc(block, size);
}
}

std::size_t limner::allocatedBytes() {
    const auto info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

#endif
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, readability-inconsistent-*)
