#pragma once

#include "audio_output.hpp"
#include "sound_source.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace limner {

/// Decides which sound each voice of the output plays, and how loudly.
class Mixer {
public:
    /// The process's one, opened on first use. It lasts until the process ends, so that an effect can outlive every
    /// Sound, and for as long as it is held, so that a Sound can be a global.
    static std::shared_ptr<Mixer> shared();

    Mixer() = default;
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// As Sound::play.
    void play(const std::shared_ptr<SoundSource>& source, double volume);
    /// The first playing of a new sound, which a browser starts however long it has to wait.
    void autoplay(const std::shared_ptr<SoundSource>& source);
    /// Starts it from the beginning as music, whatever its name.
    void playMusic(const std::shared_ptr<SoundSource>& source);
    void pause(const SoundSource& source);
    void stop(const SoundSource& source);
    /// Stops those of its voices that must not outlive its Sound.
    void abandon(const SoundSource& source);
    bool isPlaying(const SoundSource& source) const;
    /// Reads its file again. Loops and music start over. Throws an Error that gives the cause, and then changes
    /// nothing.
    void reload(SoundSource& source);

    /// Carry a changed setting to the voices.
    void applyVolume(const SoundSource& source);
    void applyLoop(const SoundSource& source);
    void applyVolumes();

private:
    struct Voice {
        std::shared_ptr<SoundSource> source; ///< Null if it is free. It may have ended since the last sweep().
        std::uint64_t order = 0;             ///< Higher if it started later.
        double volume = 1;
        bool music = false;
        bool loop = false;
        bool paused = false;
        bool autoplay = false;

        double gain() const;
        /// Whether it must neither give way to an effect nor be left without an owner.
        bool lasting() const { return loop || music; }
    };

    /// Calls `action(index, voice)` for each voice that is busy with `source`.
    void forVoicesOf(const SoundSource& source, auto action);
    void start(Voice voice, bool mayStream);
    std::optional<int> voiceForEffect() const;
    void release(int index);
    /// Frees the voices that have ended.
    void sweep();

    AudioOutput output_; ///< First, since the voices' clips need it.
    std::array<Voice, AudioOutput::voiceCount> voices_;
    std::uint64_t starts_ = 0;
};

} // namespace limner
