#pragma once

#include <cstdint>

namespace limner {

/// The odd number nearest 2^64 divided by the golden ratio.
inline constexpr std::uint64_t goldenGamma = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser: each bit of the input flips about half of the output's.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Combines `value` with a running hash. Unlike std::hash, the result is the same on every platform.
constexpr std::uint64_t hashWith(std::uint64_t hash, std::uint64_t value) {
    return scramble((hash + goldenGamma) ^ value);
}

} // namespace limner
