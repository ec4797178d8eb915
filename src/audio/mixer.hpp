#pragma once

#include "audio_output.hpp"
#include "voice.hpp"

#include <limner/random.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace limner {

/// Decides which sound each voice of the output plays, and keeps the output in step with the voices. Fades are in
/// seconds.
class Mixer {
public:
    /// The process's mixer, opened on first use. It lives until exit, so an effect can outlive its Sound. Each Sound
    /// also shares ownership, so a Sound can be a global.
    static std::shared_ptr<Mixer> shared();

    Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// As Sound::play.
    void play(const std::shared_ptr<SoundSource>& source, const PlayOptions& options);
    /// Plays a newly loaded sound. A browser starts it as soon as audio is allowed, however late that is.
    void autoplay(const std::shared_ptr<SoundSource>& source);
    /// Plays a sound as music, whatever its name. If it is playing as music already, it fades back in from where it is.
    void playMusic(const std::shared_ptr<SoundSource>& source, double fadeIn);
    void pause(const SoundSource& source);
    void stop(const SoundSource& source);
    /// Stops the music under these volumes that is fading out.
    void stopFadingMusic(const Volumes& volumes);
    /// Call when a Sound is destroyed. Stops its loops, music and paused voices.
    void stopOwnedVoices(const SoundSource& source);
    void fadeOut(const SoundSource& source, double seconds);
    bool isPlaying(const SoundSource& source) const;
    /// Reads a sound's file again, and restarts its loops and music. On failure it throws an Error and changes nothing.
    void reload(SoundSource& source);

    /// Apply a changed setting to the playing voices.
    void applyVolume(const SoundSource& source, double seconds);
    void applyLoop(const SoundSource& source);
    void applyPitch(const SoundSource& source);
    void applyPan(const SoundSource& source);
    void applyPlace(const SoundSource& source);
    /// Applies the managers' volumes, the scenes' paces and the view to every voice.
    void update();

private:
    /// Calls `change(index, voice)` for each voice that is busy with `source`, and then updates the voice.
    void changeVoicesOf(const SoundSource& source, auto change);
    void update(int index);
    Voice newVoice(const std::shared_ptr<SoundSource>& source, const PlayOptions& options, bool music);
    void start(Voice voice, double fadeIn);
    /// Has a voice go on playing, from a pause or a fade-out too.
    void carryOn(int index, const PlayOptions& options, double fadeIn);
    std::optional<int> chooseVoice() const;
    void release(int index);
    /// Frees the voices that have ended.
    void sweep();

    AudioOutput output_;
    std::array<Voice, AudioOutput::voiceCount> voices_;
    std::uint64_t starts_ = 0;
    Random random_; ///< Not the world's, so that sound changes nothing in a replay.
};

} // namespace limner
