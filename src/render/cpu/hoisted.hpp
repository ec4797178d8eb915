#pragma once

#include <cstdint>

namespace limner {

constexpr std::uint32_t bitsOf(float value) {
    return __builtin_bit_cast(std::uint32_t, value);
}

/// A constant to fill a vector with in an inner loop. V8 builds a literal vector afresh each time round, in three
/// instructions, but keeps one that it had to read. `const` lets the compiler move that read out of the loop.
#ifdef __wasm__
template <std::uint32_t bits>
[[gnu::const, gnu::noinline]] std::uint32_t hoisted() {
    static const volatile std::uint32_t value = bits;
    return value;
}
#else
template <std::uint32_t bits>
constexpr std::uint32_t hoisted() {
    return bits;
}
#endif

} // namespace limner
