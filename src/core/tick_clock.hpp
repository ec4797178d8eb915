#pragma once

#include <algorithm>
#include <cmath>

namespace limner {

/// The fixed-timestep accumulator: converts frame times into whole ticks. The simulation runs up to one tick ahead of
/// the clock, and each frame interpolates between the last two ticks.
class TickClock {
public:
    /// Seconds. After a longer stall the game resumes where it was, instead of racing through all that it missed.
    static constexpr double longestCatchUp = 0.2;

    /// How many ticks of that length are now due.
    int advance(double seconds, double tickLength) {
        constexpr double rounding = 1e-6;
        if (seconds > 0) lead_ -= std::min(seconds, std::max(longestCatchUp, tickLength)) / tickLength;
        const double ticks = std::ceil(-lead_ - rounding);
        lead_ += ticks;
        if (std::abs(lead_) < 1e-9) lead_ = 0;
        return static_cast<int>(ticks);
    }

    /// The interpolation factor: 0 is the tick before the last, and 1 is the last.
    double progress() const { return std::min(1 - lead_, 1.0); }

private:
    double lead_ = 0; // in ticks
};

} // namespace limner
