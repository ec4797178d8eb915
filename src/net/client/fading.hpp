#pragma once

#include <limner/trig.hpp>

#include <algorithm>

namespace limner::net {

/// What is left after that long of the distance between where a thing is drawn and where it is. Half of a small one is
/// gone in 60 ms. A large one goes at a speed that the eye can follow.
inline Point faded(Point error, double seconds) {
    constexpr double decayRate = 10;
    constexpr double fastest = 400; // pixels a second
    const double length = trig::length(error);
    if (!(length >= 0.01)) return {};
    return error * std::max(1 - std::min(decayRate, std::max(fastest / length, 2.0)) * seconds, 0.0);
}

} // namespace limner::net
