#include "sound_limits.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

double SoundLimit::operator()(double wanted, double otherwise) const {
    if (wanted >= low && wanted <= high) return wanted;
    const bool isNan = std::isnan(wanted);
    if (isNan || !clampsQuietly) {
        report(name + std::string(isNan ? " is NaN, and is ignored" : " is out of range, and is clamped") +
               "; expected a number from " + numberText(low) + " to " + numberText(high));
    }
    return isNan ? otherwise : std::clamp(wanted, low, high);
}

double fadeSeconds(double ms) {
    return SoundLimit{"a fade's length in milliseconds", 0, 3'600'000}(ms, 0) / 1000;
}

std::optional<Point> checkedPlace(std::optional<Point> wanted, std::optional<Point> otherwise) {
    if (!wanted || (std::isfinite(wanted->x) && std::isfinite(wanted->y))) return wanted;
    report("a sound's place is NaN or infinite, and is ignored");
    return otherwise;
}

SoundOptions checkedOptions(SoundOptions options) {
    options.volume = checkedVolume(options.volume, 1);
    options.pitch = checkedPitch(options.pitch, 1);
    options.pitchVariation = SoundLimit{"a sound's pitchVariation", 0, 1}(options.pitchVariation, 0);
    options.pan = checkedPan(options.pan, 0);
    options.range = SoundLimit{"a sound's range", 0, 1e9}(options.range, 0);
    options.loopStart = SoundLimit{"a sound's loopStart, in seconds,", 0, secondsInADay}(options.loopStart, 0);
    options.loopEnd = SoundLimit{"a sound's loopEnd, in seconds,", 0, secondsInADay}(options.loopEnd, 0);
    if (options.loopEnd > 0 && options.loopEnd <= options.loopStart) {
        report("a sound's loopEnd is not after its loopStart, so both are ignored");
        options.loopStart = options.loopEnd = 0;
    }
    return options;
}

} // namespace limner
