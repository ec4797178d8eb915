#pragma once

#include <cstdint>

namespace limner {

/// Seeded random numbers, the same on every system. Not for secrets.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// 64 random bits.
    std::uint64_t bits();
    /// From 0 up to, but never, 1.
    double next();
    /// From `low` up to `high`.
    double range(double low, double high);
    /// A whole number between the two, both included.
    int integer(int low, int high);
    /// True with the given probability, from 0 to 1.
    bool chance(double probability);

    /// A seed that continues the sequence from here.
    std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};

} // namespace limner
