// Clips and voices, as js/host/audio.ts loads and plays them.
#include "audio_output.hpp"

#include "web/host.hpp"

#include <limits>
#include <utility>
#include <vector>

namespace limner {
namespace host {

/// What is known of a clip. Its address is its name in JavaScript.
struct ClipState {
    double seconds = std::numeric_limits<double>::infinity();
    bool loading = true;
    std::string failure;
    std::vector<Clip::Listener> listeners;
};

LIMNER_IMPORT(openClip) void openClip(ClipState* clip, const char* path, std::size_t size, double wholeSeconds);
LIMNER_IMPORT(makeClip) void makeClip(ClipState* clip, const float* samples, std::size_t count, int rate);
LIMNER_IMPORT(closeClip) void closeClip(const ClipState* clip);
/// The voice starts with its first setVoice().
LIMNER_IMPORT(prepareVoice)
void prepareVoice(int voice, const ClipState* clip, double volume, double fadeIn, double loopStart, double loopEnd,
                  bool patient);
LIMNER_IMPORT(setVoice) void setVoice(int voice, double left, double right, double pitch, bool loop, bool paused);
LIMNER_IMPORT(fadeVoice) void fadeVoice(int voice, double volume, double seconds, bool thenStop);
LIMNER_IMPORT(stopVoice) void stopVoice(int voice);
LIMNER_IMPORT(isVoiceBusy) bool isVoiceBusy(int voice);

LIMNER_EXPORT(clipLoaded) void clipLoaded(ClipState* clip, double seconds, int failureSize) {
    const std::string failure = takeReply(failureSize); // a listener may end the clip
    clip->seconds = seconds;
    clip->loading = false;
    clip->failure = failure;
    for (const Clip::Listener& listener : std::exchange(clip->listeners, {})) listener(failure);
}

} // namespace host

struct Clip::Impl : host::ClipState {};

Clip::Clip(const std::string& path, ClipUse use) : impl_(std::make_unique<Impl>()) {
    // A media element cannot loop between two points without a gap, so such a file is worth 115 MB of samples.
    constexpr double longestWithLoopPoints = 300;
    host::openClip(impl_.get(), path.data(), path.size(), use.loopPoints ? longestWithLoopPoints : shortSeconds);
}

Clip::Clip(std::span<const float> samples, int rate) : impl_(std::make_unique<Impl>()) {
    impl_->seconds = static_cast<double>(samples.size()) / rate;
    impl_->loading = false;
    host::makeClip(impl_.get(), samples.data(), samples.size(), rate);
}

Clip::~Clip() {
    host::closeClip(impl_.get());
}

void Clip::afterLoading(const Listener& listener) const {
    if (impl_->loading)
        impl_->listeners.push_back(listener);
    else
        listener(impl_->failure);
}

bool Clip::loaded() const {
    return !impl_->loading && impl_->failure.empty();
}

double Clip::seconds() const {
    return impl_->seconds;
}

struct AudioOutput::Impl {};

AudioOutput::AudioOutput() = default;
AudioOutput::~AudioOutput() = default;

void AudioOutput::start(int voice, const Clip& clip, const VoiceStart& start, const VoiceSettings& settings) {
    host::prepareVoice(voice, clip.impl_.get(), start.volume, start.fadeIn, start.loopStart, start.loopEnd,
                       start.patient);
    set(voice, settings);
}

void AudioOutput::stop(int voice) {
    host::stopVoice(voice);
}

void AudioOutput::set(int voice, const VoiceSettings& settings) {
    host::setVoice(voice, settings.left, settings.right, settings.pitch, settings.loop, settings.paused);
}

void AudioOutput::fade(int voice, double volume, double seconds, bool thenStop) {
    host::fadeVoice(voice, volume, seconds, thenStop);
}

bool AudioOutput::busy(int voice) const {
    return host::isVoiceBusy(voice);
}

} // namespace limner
