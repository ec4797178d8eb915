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

LIMNER_IMPORT(openClip) void openClip(ClipState* clip, const char* path, std::size_t size);
LIMNER_IMPORT(closeClip) void closeClip(const ClipState* clip);
LIMNER_IMPORT(startVoice) void startVoice(int voice, const ClipState* clip, double gain, bool loop, bool patient);
LIMNER_IMPORT(stopVoice) void stopVoice(int voice);
LIMNER_IMPORT(setVoiceGain) void setVoiceGain(int voice, double gain);
LIMNER_IMPORT(setVoiceLoop) void setVoiceLoop(int voice, bool loop);
LIMNER_IMPORT(setVoicePaused) void setVoicePaused(int voice, bool paused);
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

Clip::Clip(const std::string& path, double /*wholeSeconds*/) : impl_(std::make_unique<Impl>()) {
    host::openClip(impl_.get(), path.data(), path.size());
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

/// Any voice can play a media element, so none needs the one stream.
bool Clip::streamed() const {
    return false;
}

double Clip::seconds() const {
    return impl_->seconds;
}

struct AudioOutput::Impl {};

AudioOutput::AudioOutput() = default;
AudioOutput::~AudioOutput() = default;

void AudioOutput::start(int voice, const Clip& clip, double gain, bool loop, bool patient) {
    host::startVoice(voice, clip.impl_.get(), gain, loop, patient);
}

void AudioOutput::stop(int voice) {
    host::stopVoice(voice);
}

void AudioOutput::setGain(int voice, double gain) {
    host::setVoiceGain(voice, gain);
}

void AudioOutput::setLoop(int voice, bool loop) {
    host::setVoiceLoop(voice, loop);
}

void AudioOutput::setPaused(int voice, bool paused) {
    host::setVoicePaused(voice, paused);
}

bool AudioOutput::busy(int voice) const {
    return host::isVoiceBusy(voice);
}

} // namespace limner
