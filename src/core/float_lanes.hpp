#pragma once

/// Four numbers at a time, in the compilers' vector extensions.
namespace limner::lanes {

inline constexpr int count = 4;

using Floats [[gnu::vector_size(16)]] = float;

inline Floats all(double value) {
    const auto each = static_cast<float>(value);
    return Floats{each, each, each, each};
}

template <class Vector>
[[gnu::always_inline]] inline Vector min(Vector a, Vector b) {
    return b < a ? b : a;
}
template <class Vector>
[[gnu::always_inline]] inline Vector max(Vector a, Vector b) {
    return a < b ? b : a;
}
#if defined(__SSE__) && !defined(__clang__)
// GCC would make four instructions of each.
[[gnu::always_inline]] inline Floats min(Floats a, Floats b) {
    return __builtin_ia32_minps(a, b);
}
[[gnu::always_inline]] inline Floats max(Floats a, Floats b) {
    return __builtin_ia32_maxps(a, b);
}
#endif
[[gnu::always_inline]] inline Floats clamp(Floats value, Floats low, Floats high) {
    return min(max(value, low), high);
}

} // namespace limner::lanes
