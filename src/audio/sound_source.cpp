#include "sound_source.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

void SoundSource::load(double wholeSeconds) {
    const auto reportFailure = [this](std::string_view failure) {
        if (!failure.empty()) report("cannot load the sound " + inQuotes(path) + ": " + std::string(failure));
    };
    clip.reset();
    try {
        clip = std::make_unique<const Clip>(path, wholeSeconds);
        clip->afterLoading(reportFailure);
    } catch (const Error& error) {
        reportFailure(error.what());
    }
}

double checkedVolume(double wanted, double otherwise) {
    if (!std::isnan(wanted)) return std::clamp(wanted, 0.0, 1.0);
    report("a volume is NaN, and is ignored; expected a number from 0 to 1");
    return otherwise;
}

} // namespace limner
