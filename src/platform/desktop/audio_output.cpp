#include "audio_output.hpp"

#include "desktop/output_voice.hpp"
#include "desktop/sdl.hpp"
#include "terminal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <optional>

namespace limner {

/// Keeps the default device open, or else SDL's silent one, which keeps time as a real one does.
class AudioDevice {
public:
    /// SDL's thread calls `fill` for each block of StereoFrames.
    AudioDevice(SDL_AudioCallback fill, void* context) {
        const os::QuietStderr quiet;                   // ALSA prints errors if there is no sound card
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // or SDL would swallow Ctrl-C
        try {
            open(fill, context);
        } catch (const Error&) {
            SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
            open(fill, context);
        }
    }
    AudioDevice(const AudioDevice&) = delete;
    AudioDevice& operator=(const AudioDevice&) = delete;
    ~AudioDevice() { SDL_CloseAudioDevice(id_); }

    int rate() const { return format_.freq; }

private:
    void open(SDL_AudioCallback fill, void* context) {
        SDL_AudioSpec wanted{};
        wanted.freq = 44100;
        wanted.format = AUDIO_F32SYS;
        wanted.channels = 2;
        wanted.samples = 512; // 12 ms
        wanted.callback = fill;
        wanted.userdata = context;
        audio_.emplace(SDL_INIT_AUDIO);
        // A device with a rate of its own is mixed for at that rate, so nothing is resampled twice.
        id_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, &format_, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
        if (id_ == 0) throw Error(SDL_GetError());
        SDL_PauseAudioDevice(id_, 0);
    }

    std::optional<Subsystem> audio_;
    SDL_AudioSpec format_{};
    SDL_AudioDeviceID id_ = 0;
};

struct AudioOutput::Impl {
    std::mutex mutex; ///< Guards `voices`.
    std::array<std::optional<OutputVoice>, voiceCount> voices;
    AudioDevice device{fill, this}; ///< Declared last, so that its thread starts last and stops first.

    static void fill(void* self, Uint8* bytes, int size) {
        static_cast<Impl*>(self)->mix({reinterpret_cast<StereoFrame*>(bytes), size / sizeof(StereoFrame)});
    }

    void mix(std::span<StereoFrame> block) {
        std::ranges::fill(block, StereoFrame());
        const std::scoped_lock lock(mutex);
        for (auto& voice : voices)
            if (voice) voice->addTo(block);
        const auto clipped = [](float sample) { return std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F); };
        for (StereoFrame& frame : block) frame = {clipped(frame.left), clipped(frame.right)};
    }

    /// Files are opened and closed on the caller's thread, and outside the lock.
    void replace(int index, std::optional<OutputVoice> voice) {
        const std::scoped_lock lock(mutex);
        voices[index].swap(voice);
    }
};

AudioOutput::AudioOutput() : impl_(std::make_unique<Impl>()) {}

AudioOutput::~AudioOutput() = default;

void AudioOutput::start(int voice, const Clip& clip, const VoiceStart& start, const VoiceSettings& settings) {
    impl_->replace(voice, OutputVoice(*clip.impl_, impl_->device.rate(), start, settings));
}

void AudioOutput::stop(int voice) {
    impl_->replace(voice, std::nullopt);
}

void AudioOutput::set(int voice, const VoiceSettings& settings) {
    const std::scoped_lock lock(impl_->mutex);
    if (auto& playing = impl_->voices[voice]) playing->set(settings);
}

void AudioOutput::fade(int voice, double volume, double seconds, bool thenStop) {
    const std::scoped_lock lock(impl_->mutex);
    if (auto& playing = impl_->voices[voice]) playing->fade(volume, seconds, thenStop);
}

bool AudioOutput::busy(int voice) const {
    const std::scoped_lock lock(impl_->mutex);
    const auto& playing = impl_->voices[voice];
    return playing && !playing->ended();
}

} // namespace limner
