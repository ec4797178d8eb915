#pragma once

#include <limner/sound.hpp>

// The ranges of the numbers that a game gives to sound, and the checks that keep them there.
namespace limner {

/// The range of a setting, and its name for messages.
struct SoundLimit {
    const char* name;
    double low;
    double high;
    bool clampsQuietly = false; ///< For values that games work out, and that often overshoot.

    /// Clamps `wanted`. NaN is reported, and returns `otherwise`.
    double operator()(double wanted, double otherwise) const;
};

inline constexpr double secondsInADay = 86400;

inline constexpr SoundLimit checkedVolume{"a volume", 0, 1, true};
inline constexpr SoundLimit checkedPan{"a pan", -1, 1, true};
inline constexpr SoundLimit checkedPitch{"a pitch", 1.0 / 16, 16}; // what browsers allow a media element

/// A fade's length, from milliseconds.
double fadeSeconds(double ms);
/// A place that is not finite is reported, and returns `otherwise`.
std::optional<Point> checkedPlace(std::optional<Point> wanted, std::optional<Point> otherwise);
SoundOptions checkedOptions(SoundOptions options);

} // namespace limner
