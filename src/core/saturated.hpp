#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace limner {

/// Like std::clamp(), but NaN gives `least`.
inline double limited(double value, double least, double most) {
    return value >= least ? std::min(value, most) : least;
}

/// A saturating cast to an integer type of up to 32 bits. NaN becomes 0.
template <class T>
T saturated(double value) {
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(std::isnan(value) ? 0 : std::clamp<double>(value, Limits::min(), Limits::max()));
}

} // namespace limner
