#include "sound_source.hpp"

#include "sound_limits.hpp"
#include "strings.hpp"
#include "synthesizer.hpp"

#include <limner/report.hpp>

namespace limner {
namespace {

void checkLoaded(const SoundSource& source, std::string_view failure) {
    if (!failure.empty()) {
        report("cannot load " + source.title() + ": " + std::string(failure));
    } else if (source.options.loopStart >= source.clip->seconds()) {
        report("the loopStart of " + source.title() + " is past its end, and is ignored; expected seconds");
    }
}

} // namespace

SoundSource::SoundSource(std::string_view file, const SoundOptions& given, bool isMusic)
    : path(file), options(checkedOptions(given)), music(isMusic) {
    try {
        clip = openClip();
        clip->afterLoading([this](std::string_view failure) { checkLoaded(*this, failure); });
    } catch (const Error& error) {
        checkLoaded(*this, error.what());
    }
}

SoundSource::SoundSource(const Synth& synth, const SoundOptions& given, bool isMusic)
    : options(checkedOptions(given)), music(isMusic), clip(std::make_unique<const Clip>(synthesize(synth), synthRate)) {
    checkLoaded(*this, {});
}

std::unique_ptr<const Clip> SoundSource::openClip() const {
    const ClipUse use{.music = music, .loopPoints = options.loopStart > 0 || options.loopEnd > 0};
    return std::make_unique<const Clip>(path.value_or(""), use);
}

std::string SoundSource::title() const {
    return path ? "the sound " + inQuotes(*path) : "a Synth";
}

} // namespace limner
