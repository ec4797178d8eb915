#include "audio_output.hpp"

#include "desktop/clip_impl.hpp"
#include "desktop/sdl.hpp"
#include "terminal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <optional>

namespace limner {
namespace sdl_audio { // named, since AudioOutput::Impl holds these and has linkage itself

/// Keeps SDL_mixer open, on the default device or else on SDL's silent one, which keeps time as a real one does.
class Device {
public:
    Device() {
        const os::QuietStderr quiet;                   // ALSA prints errors if there is no sound card
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // or SDL would swallow Ctrl-C
        try {
            open();
        } catch (const Error&) {
            SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
            open();
        }
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() {
        Mix_CloseAudio();
        Mix_Quit();
    }

private:
    void open() {
        constexpr int rate = 44100;
        constexpr int blockFrames = 512; // 12 ms
        audio_.emplace(SDL_INIT_AUDIO);
        // SDL converts from this format to whatever the device wants.
        if (Mix_OpenAudioDevice(rate, AUDIO_F32SYS, 2, blockFrames, nullptr, 0) != 0) throw Error(SDL_GetError());
    }

    std::optional<Subsystem> audio_;
};

/// A change of gain is ramped over one block, since a step would click.
struct Gain {
    float target = 0;
    std::optional<float>
        current{}; ///< The gain in the last block. Empty if the voice was silent then, so there is no ramp.

    /// Calls `apply(index, gain)` for the left sample of each of the block's frames, until it returns false.
    void ramp(std::size_t samples, auto apply) {
        const float from = current.value_or(target);
        const float step = (target - from) / static_cast<float>(samples);
        for (std::size_t i = 0; i < samples && apply(i, from + step * static_cast<float>(i)); i += 2) {
        }
        current = target;
    }
};

struct Voice {
    std::span<const float> samples; ///< Empty once it has ended, and always for the stream.
    std::size_t next = 0;
    Gain gain;
    bool loop = false;
    bool paused = false;

    void addTo(std::span<float> block) {
        if (samples.empty()) return;
        gain.ramp(block.size(), [&](std::size_t i, float factor) {
            block[i] += factor * samples[next];
            block[i + 1] += factor * samples[next + 1];
            next += 2;
            if (next + 1 < samples.size()) return true;
            next = 0;
            if (!loop) samples = {};
            return loop;
        });
    }
};

} // namespace sdl_audio

using namespace sdl_audio;

/// SDL_mixer decodes, resamples and streams, and the voices are added to its output here. Its own channels have only
/// 128 steps of volume, clip after each addition, and cannot start or stop looping as they play.
struct AudioOutput::Impl {
    /// Guards `voices`. SDL holds its own lock round mix(), so no Mix_ function may be called under this one.
    std::mutex mutex;
    std::array<Voice, voiceCount> voices;
    Mix_Music* music = nullptr;
    bool musicLoops = false; ///< What SDL_mixer was last told.
    Device device;           ///< Declared last, so that its thread stops first.

    /// The block arrives holding the stream, at full volume.
    void mix(std::span<float> block) {
        const std::scoped_lock lock(mutex);
        voices[streamVoice].gain.ramp(block.size(), [&](std::size_t i, float factor) {
            block[i] *= factor;
            block[i + 1] *= factor;
            return true;
        });
        for (Voice& voice : voices) {
            if (voice.paused)
                voice.gain.current.reset();
            else
                voice.addTo(block);
        }
        for (float& sample : block) sample = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
    }

    void playMusic(double fromSeconds) {
        musicLoops = voices[streamVoice].loop;
        const int plays = musicLoops ? -1 : 1;
        if (Mix_FadeInMusicPos(music, plays, 0, fromSeconds) != 0 && musicLoops) Mix_PlayMusic(music, plays);
    }

    /// SDL_mixer takes the loop count only when playback starts, so changing it restarts at the current position.
    void updateMusic() {
        const Voice& voice = voices[streamVoice];
        if (voice.paused)
            Mix_PauseMusic();
        else if (voice.loop != musicLoops && Mix_PlayingMusic() != 0)
            playMusic(Mix_GetMusicPosition(music));
        else
            Mix_ResumeMusic();
    }

    template <class T>
    void set(T& field, const T& value) {
        const std::scoped_lock lock(mutex);
        field = value;
    }
};

AudioOutput::AudioOutput() : impl_(std::make_unique<Impl>()) {
    const auto mix = [](void* impl, Uint8* bytes, int size) {
        static_cast<Impl*>(impl)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    Mix_SetPostMix(mix, impl_.get());
}

AudioOutput::~AudioOutput() {
    Mix_SetPostMix(nullptr, nullptr);
}

void AudioOutput::start(int voice, const Clip& clip, double gain, bool loop, bool /*patient*/) {
    Voice fresh{.samples = {}, .gain = {static_cast<float>(gain)}, .loop = loop};
    if (voice != streamVoice) {
        fresh.samples = clip.impl_->samples();
        impl_->set(impl_->voices[voice], fresh);
        return;
    }
    Mix_HaltMusic(); // so that no block of the old stream takes the new gain
    impl_->set(impl_->voices[voice], fresh);
    impl_->music = clip.impl_->music.get();
    impl_->playMusic(0);
}

void AudioOutput::stop(int voice) {
    if (voice == streamVoice) Mix_HaltMusic();
    impl_->set(impl_->voices[voice], {});
}

void AudioOutput::setGain(int voice, double gain) {
    impl_->set(impl_->voices[voice].gain.target, static_cast<float>(gain));
}

void AudioOutput::setLoop(int voice, bool loop) {
    impl_->set(impl_->voices[voice].loop, loop);
    if (voice == streamVoice) impl_->updateMusic();
}

void AudioOutput::setPaused(int voice, bool paused) {
    impl_->set(impl_->voices[voice].paused, paused);
    if (voice == streamVoice) impl_->updateMusic();
}

bool AudioOutput::busy(int voice) const {
    if (voice == streamVoice) return Mix_PlayingMusic() != 0;
    const std::scoped_lock lock(impl_->mutex);
    return !impl_->voices[voice].samples.empty();
}

} // namespace limner
