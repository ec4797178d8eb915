#include "mixer.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace limner {
namespace {

constexpr int voiceCount = AudioOutput::voiceCount;
constexpr int streamVoice = AudioOutput::streamVoice;

} // namespace

std::shared_ptr<Mixer> Mixer::shared() {
    static const auto mixer = std::make_shared<Mixer>();
    return mixer;
}

Mixer::~Mixer() {
    for (int i = 0; i < voiceCount; ++i) release(i);
}

double Mixer::Voice::gain() const {
    const Volumes* volumes = source->volumes.get();
    if (!volumes) return volume;
    return volumes->muted ? 0 : volume * volumes->master * (music ? volumes->music : volumes->sfx);
}

void Mixer::forVoicesOf(const SoundSource& source, auto action) {
    for (int i = 0; i < voiceCount; ++i)
        if (voices_[i].source.get() == &source && output_.busy(i)) action(i, voices_[i]);
}

void Mixer::play(const std::shared_ptr<SoundSource>& source, double volume) {
    bool continues = false;
    forVoicesOf(*source, [&](int i, Voice& voice) {
        const bool isLong = i == streamVoice || source->clip->seconds() > SoundSource::shortSeconds;
        if (!voice.paused && !voice.loop && !isLong) return;
        continues = true;
        voice.volume = volume;
        output_.setGain(i, voice.gain());
        if (std::exchange(voice.paused, false)) output_.setPaused(i, false);
    });
    if (!continues) start({.source = source, .volume = volume, .music = source->music, .loop = source->loop}, false);
}

void Mixer::autoplay(const std::shared_ptr<SoundSource>& source) {
    start({.source = source, .volume = source->volume, .music = source->music, .loop = source->loop, .autoplay = true},
          false);
}

void Mixer::playMusic(const std::shared_ptr<SoundSource>& source) {
    stop(*source);
    start({.source = source, .volume = source->volume, .music = true, .loop = source->loop}, true);
}

void Mixer::start(Voice voice, bool mayStream) {
    sweep();
    SoundSource& source = *voice.source;
    const SoundSource* streaming = voices_[streamVoice].source.get();
    // There is only one stream, so a short sound is decoded whole and leaves the stream to the music.
    if (source.clip && source.clip->streamed() && source.clip->seconds() <= SoundSource::shortSeconds &&
        (streaming || !mayStream))
        source.load(SoundSource::shortSeconds);
    if (!source.clip) return;

    const bool streamed = source.clip->streamed();
    const std::optional<int> index = streamed ? streamVoice : voiceForEffect();
    if (!index) {
        report("cannot play the sound " + inQuotes(source.path) + ": all " + std::to_string(streamVoice) +
               " voices are playing loops or music");
        return;
    }
    std::string warning;
    if (streamed && streaming) {
        warning = "the sound " + inQuotes(source.path) + " has stopped " + inQuotes(streaming->path) +
                  ": only one can be streamed at a time";
    }
    voice.order = ++starts_;
    output_.start(*index, *source.clip, voice.gain(), voice.loop, voice.music || voice.autoplay);
    voices_[*index] = std::move(voice); // after start(), since this may free the old clip
    if (!warning.empty()) report(warning);
}

/// Voice stealing: takes a free voice, or else the oldest voice of the sound that has the most. Rapid fire then cuts
/// off its own tails, and not a line of speech.
std::optional<int> Mixer::voiceForEffect() const {
    for (int i = 0; i < streamVoice; ++i)
        if (!voices_[i].source) return i;

    std::optional<int> best;
    std::ptrdiff_t most = 0;
    for (int i = 0; i < streamVoice; ++i) {
        const Voice& voice = voices_[i];
        if (voice.persistent()) continue;
        const auto copies =
            std::count_if(voices_.begin(), voices_.end(), [&](const Voice& v) { return v.source == voice.source; });
        if (best && (copies < most || (copies == most && voice.order > voices_[*best].order))) continue;
        best = i;
        most = copies;
    }
    return best;
}

void Mixer::pause(const SoundSource& source) {
    forVoicesOf(source, [&](int i, Voice& voice) {
        voice.paused = true;
        output_.setPaused(i, true);
    });
}

void Mixer::stop(const SoundSource& source) {
    forVoicesOf(source, [&](int i, const Voice&) { release(i); });
}

void Mixer::stopOwnedVoices(const SoundSource& source) {
    forVoicesOf(source, [&](int i, const Voice& voice) {
        if (voice.persistent() || voice.paused) release(i);
    });
    sweep();
}

bool Mixer::isPlaying(const SoundSource& source) const {
    for (int i = 0; i < voiceCount; ++i)
        if (voices_[i].source.get() == &source && !voices_[i].paused && output_.busy(i)) return true;
    return false;
}

void Mixer::reload(SoundSource& source) {
    const bool streams = source.clip ? source.clip->streamed() : source.music;
    auto clip = std::make_unique<const Clip>(source.path, streams ? 0 : SoundSource::shortSeconds);
    std::vector<Voice> persistent;
    forVoicesOf(source, [&](int i, const Voice& voice) {
        if (voice.persistent() && !voice.paused) persistent.push_back(voice);
        release(i);
    });
    sweep();
    source.clip = std::move(clip);
    for (const Voice& voice : persistent) start(voice, streams);
}

void Mixer::applyVolume(const SoundSource& source) {
    forVoicesOf(source, [&](int i, Voice& voice) {
        voice.volume = source.volume;
        output_.setGain(i, voice.gain());
    });
}

/// If a sound is playing on several voices, only the newest loops.
void Mixer::applyLoop(const SoundSource& source) {
    std::uint64_t newest = 0;
    forVoicesOf(source, [&](int, const Voice& voice) { newest = std::max(newest, voice.order); });
    forVoicesOf(source, [&](int i, Voice& voice) {
        voice.loop = source.loop && voice.order == newest;
        output_.setLoop(i, voice.loop);
    });
}

void Mixer::applyVolumes() {
    for (int i = 0; i < voiceCount; ++i)
        if (voices_[i].source) output_.setGain(i, voices_[i].gain());
}

void Mixer::release(int index) {
    output_.stop(index);
    voices_[index] = {};
}

void Mixer::sweep() {
    for (int i = 0; i < voiceCount; ++i)
        if (voices_[i].source && !output_.busy(i)) release(i);
}

} // namespace limner
