#pragma once

#include "hash.hpp"

#include <cmath>

namespace limner {

/// Smooth noise from 0 to 1, which takes a new value at each whole `time`.
inline double valueNoise(std::uint64_t seed, double time) {
    const auto valueAt = [seed](double whole) {
        return static_cast<double>(hashWith(scramble(seed), static_cast<std::int64_t>(whole)) >> 40) / (1 << 24);
    };
    const double whole = std::floor(time);
    const double part = time - whole;
    return valueAt(whole) + (valueAt(whole + 1) - valueAt(whole)) * part * part * (3 - 2 * part);
}

} // namespace limner
