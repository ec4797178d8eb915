#include "mixer.hpp"

#include "sound_limits.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace limner {
namespace {

constexpr int voiceCount = AudioOutput::voiceCount;

} // namespace

std::shared_ptr<Mixer> Mixer::shared() {
    static const auto mixer = std::make_shared<Mixer>();
    return mixer;
}

Mixer::Mixer() {
    GameTime::onTick = [] { shared()->update(); };
}

Mixer::~Mixer() {
    GameTime::onTick = nullptr;
    for (int i = 0; i < voiceCount; ++i) release(i);
}

void Mixer::changeVoicesOf(const SoundSource& source, auto change) {
    for (int i = 0; i < voiceCount; ++i) {
        if (voices_[i].source.get() != &source || !output_.busy(i)) continue;
        change(i, voices_[i]);
        update(i);
    }
}

void Mixer::update(int index) {
    Voice& voice = voices_[index];
    if (!voice.source) return;
    if (!voice.follow()) return release(index);
    const VoiceSettings settings = voice.settings();
    if (std::exchange(voice.sent, settings) != settings) output_.set(index, settings);
}

void Mixer::update() {
    sweep();
    for (int i = 0; i < voiceCount; ++i) update(i);
}

void Mixer::play(const std::shared_ptr<SoundSource>& source, const PlayOptions& options) {
    const double fadeIn = fadeSeconds(options.fadeIn);
    bool continues = false;
    changeVoicesOf(*source, [&](int i, const Voice& voice) {
        if (!voice.paused && !voice.loop && source->clip->seconds() <= Clip::shortSeconds) return;
        continues = true;
        carryOn(i, options, fadeIn);
    });
    if (!continues) start(newVoice(source, options, source->music), fadeIn);
}

void Mixer::autoplay(const std::shared_ptr<SoundSource>& source) {
    Voice voice = newVoice(source, {}, source->music);
    voice.autoplay = true;
    start(std::move(voice), 0);
}

void Mixer::playMusic(const std::shared_ptr<SoundSource>& source, double fadeIn) {
    bool continues = false;
    changeVoicesOf(*source, [&](int i, Voice& voice) {
        if (!voice.music || std::exchange(continues, true)) return release(i);
        voice.loop = source->options.loop;
        carryOn(i, {}, fadeIn);
    });
    if (!continues) start(newVoice(source, {}, true), fadeIn);
}

Voice Mixer::newVoice(const std::shared_ptr<SoundSource>& source, const PlayOptions& options, bool music) {
    const double variation = source->options.pitchVariation;
    Voice voice{.source = source,
                .detune = 1 + random_.range(-variation, variation),
                .music = music,
                .loop = source->options.loop};
    voice.adopt(options);
    voice.joinScene();
    return voice;
}

void Mixer::start(Voice voice, double fadeIn) try {
    sweep();
    const SoundSource& source = *voice.source;
    if (!source.clip || !voice.follow()) return;
    const std::optional<int> index = chooseVoice();
    if (!index) throw Error("all " + std::to_string(voiceCount) + " voices are playing loops or music");
    voice.order = ++starts_;
    voice.sent = voice.settings();
    const VoiceStart beginning{.volume = voice.volume,
                               .fadeIn = fadeIn,
                               .loopStart = source.options.loopStart,
                               .loopEnd = source.options.loopEnd,
                               .patient = voice.music || voice.autoplay};
    output_.start(*index, *source.clip, beginning, voice.sent);
    std::swap(voices_[*index], voice); // after start(), since the old voice may hold the last of its clip
} catch (const Error& error) {
    report("cannot play " + voice.source->title() + ": " + error.what());
}

void Mixer::carryOn(int index, const PlayOptions& options, double fadeIn) {
    Voice& voice = voices_[index];
    const double before = voice.volume;
    voice.adopt(options);
    voice.joinScene();
    const bool resumes = std::exchange(voice.paused, false);
    if (resumes && fadeIn > 0) output_.fade(index, 0, 0, false);
    // Otherwise a fade that is under way goes on, so a game may call play() in every tick.
    if (std::exchange(voice.fadingOut, false) || resumes || voice.volume != before)
        output_.fade(index, voice.volume, fadeIn, false);
}

/// Voice stealing: takes a free voice, or else the oldest voice of the sound that has the most. Rapid fire then cuts
/// off its own tails, and not a line of speech.
std::optional<int> Mixer::chooseVoice() const {
    for (int i = 0; i < voiceCount; ++i)
        if (!voices_[i].source) return i;

    std::optional<int> best;
    std::ptrdiff_t most = 0;
    for (int i = 0; i < voiceCount; ++i) {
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
    changeVoicesOf(source, [](int, Voice& voice) { voice.paused = true; });
}

void Mixer::stop(const SoundSource& source) {
    changeVoicesOf(source, [&](int i, const Voice&) { release(i); });
}

void Mixer::stopFadingMusic(const Volumes& volumes) {
    for (int i = 0; i < voiceCount; ++i)
        if (voices_[i].music && voices_[i].fadingOut && voices_[i].source->volumes.get() == &volumes) release(i);
}

void Mixer::stopOwnedVoices(const SoundSource& source) {
    changeVoicesOf(source, [&](int i, const Voice& voice) {
        if (voice.persistent() || voice.paused) release(i);
    });
    sweep();
}

void Mixer::fadeOut(const SoundSource& source, double seconds) {
    changeVoicesOf(source, [&](int i, Voice& voice) {
        if (voice.paused) return release(i);
        if (!std::exchange(voice.fadingOut, true)) output_.fade(i, 0, seconds, true);
    });
}

bool Mixer::isPlaying(const SoundSource& source) const {
    for (int i = 0; i < voiceCount; ++i)
        if (voices_[i].source.get() == &source && !voices_[i].paused && output_.busy(i)) return true;
    return false;
}

void Mixer::reload(SoundSource& source) {
    std::unique_ptr<const Clip> clip = source.openClip();
    std::vector<Voice> persistent;
    changeVoicesOf(source, [&](int i, const Voice& voice) {
        if (voice.persistent() && !voice.paused) persistent.push_back(voice);
        release(i);
    });
    sweep();
    source.clip = std::move(clip);
    for (const Voice& voice : persistent) start(voice, 0);
}

void Mixer::applyVolume(const SoundSource& source, double seconds) {
    changeVoicesOf(source, [&](int i, Voice& voice) {
        if (voice.fadingOut) return;
        voice.volume = source.options.volume;
        output_.fade(i, voice.volume, seconds, false);
    });
}

/// If a sound is playing on several voices, only the newest loops.
void Mixer::applyLoop(const SoundSource& source) {
    std::uint64_t newest = 0;
    changeVoicesOf(source, [&](int, const Voice& voice) { newest = std::max(newest, voice.order); });
    changeVoicesOf(source, [&](int, Voice& voice) { voice.loop = source.options.loop && voice.order == newest; });
}

void Mixer::applyPitch(const SoundSource& source) {
    changeVoicesOf(source, [&](int, Voice& voice) { voice.pitch = source.options.pitch; });
}

void Mixer::applyPan(const SoundSource& source) {
    changeVoicesOf(source, [&](int, Voice& voice) { voice.pan = source.options.pan; });
}

void Mixer::applyPlace(const SoundSource& source) {
    changeVoicesOf(source, [&](int, Voice& voice) { voice.setPlace(source.place); });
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
