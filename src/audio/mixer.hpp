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
    /// The process's mixer, opened on first use. It lives until exit, so an effect can outlive its Sound. Each Sound
    /// also shares ownership, so a Sound can be a global.
    static std::shared_ptr<Mixer> shared();

    Mixer() = default;
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// As Sound::play.
    void play(const std::shared_ptr<SoundSource>& source, double volume);
    /// Plays a newly loaded sound. A browser starts it as soon as audio is allowed, however late that is.
    void autoplay(const std::shared_ptr<SoundSource>& source);
    /// Plays a sound from the beginning as music, whatever its name.
    void playMusic(const std::shared_ptr<SoundSource>& source);
    void pause(const SoundSource& source);
    void stop(const SoundSource& source);
    /// Call when a Sound is destroyed. Stops its loops, music and paused voices.
    void stopOwnedVoices(const SoundSource& source);
    bool isPlaying(const SoundSource& source) const;
    /// Reads a sound's file again, and restarts its loops and music. On failure it throws an Error and changes nothing.
    void reload(SoundSource& source);

    /// Apply a changed setting to the playing voices.
    void applyVolume(const SoundSource& source);
    void applyLoop(const SoundSource& source);
    void applyVolumes();

private:
    struct Voice {
        std::shared_ptr<SoundSource> source; ///< Null if the voice is free. It may have ended since the last sweep().
        std::uint64_t order = 0;             ///< Higher if it started later.
        double volume = 1;
        bool music = false;
        bool loop = false;
        bool paused = false;
        bool autoplay = false;

        double gain() const;
        /// A persistent voice is never stolen, and stops when its Sound is destroyed.
        bool persistent() const { return loop || music; }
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
