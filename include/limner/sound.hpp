#pragma once

#include <limner/geometry.hpp>
#include <limner/synth.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

class Mixer;
struct SoundSource;
struct Volumes;

/// How a Sound plays. Every volume is from 0 to 1: others are clamped, and NaN is reported and ignored.
struct SoundOptions {
    double volume = 1;
    bool loop = false;
    bool autoplay = false;
    double pitch = 1;          ///< Its speed, from 1/16 to 16: at 2 it is an octave higher, and half as long.
    double pitchVariation = 0; ///< Each playing's pitch differs at random by up to this share, such as 0.1.
    double pan = 0;            ///< From -1, only on the left, to 1, only on the right.
    std::string group{};       ///< A name under which a SoundManager turns down or stops several sounds together.
    double loopStart = 0;      ///< The second that a loop goes back to. What is before it plays once.
    double loopEnd = 0;        ///< The second at which a loop goes back. 0 is the end.
    /// How far from the view's centre a sound with a place is heard, in pixels. 0 is the length of the view's diagonal.
    double range = 0;
    bool realTime = false; ///< Whether it ignores its scene's pause, slow motion and end, as music does.
};

/// How one playing differs from its Sound. What is given stands in for the Sound's own.
struct PlayOptions {
    std::optional<double> volume{};
    std::optional<double> pitch{};
    std::optional<double> pan{};
    std::optional<Point> at{}; ///< A place in the world. It is heard from that side, and fainter from further away.
    double fadeIn = 0;         ///< Milliseconds in which it swells from silence.
};

/// A WAV, Ogg, MP3 or FLAC file, or a Synth, ready to play. With no audio device it plays in silence.
class Sound {
public:
    /// An empty sound, which plays nothing.
    Sound() = default;
    /// Loads the file now. A relative path starts beside the program, or else in the working directory. A file that
    /// fails is reported, and plays nothing. A browser loads it in the background, from beside the page.
    explicit Sound(std::string_view path, const SoundOptions& options = {});
    /// Makes the effect's samples now.
    explicit Sound(const Synth& synth, const SoundOptions& options = {});
    Sound(Sound&& other) noexcept = default;
    Sound& operator=(Sound&& other) noexcept;
    /// An effect plays on to its end. A loop or music stops, since nothing could stop it later.
    ~Sound();

    /// Plays it again, over any earlier playing. A paused sound resumes instead, and a loop, or a sound of over 30
    /// seconds, that is playing carries on. A `volume` replaces its own for this playing.
    void play(double volume);
    /// The same, with a pitch, a pan, a place or a fade for this playing.
    void play(const PlayOptions& options = {});
    void pause();
    /// Ends all its playings. The next play() starts from the beginning.
    void stop();

    /// Each of these applies at once to what is playing, and to later playings.
    void setVolume(double volume);
    void setLoop(bool loop);
    void setPitch(double pitch);
    void setPan(double pan);
    /// Puts it at a place in the world, or at none. Call it in each tick for something that moves.
    void setPlace(std::optional<Point> place);

    /// Sets its volume, which what is playing reaches in `ms`.
    void fadeTo(double volume, double ms);
    /// Fades what is playing to silence, and then stops it. Its own volume stays as it is.
    void fadeOut(double ms);

    double volume() const;
    bool loop() const;
    double pitch() const;
    double pan() const;
    /// False while pause() holds it, but not while its scene does.
    bool isPlaying() const;
    bool loaded() const;

private:
    friend class SoundManager;

    explicit Sound(std::shared_ptr<SoundSource> source);

    std::shared_ptr<Mixer> mixer_;
    std::shared_ptr<SoundSource> source_;
};

/// A game's sounds by name, under shared volumes. A name that begins with "music_" is streamed and takes the music
/// volume; any other takes the effects' volume. An unknown name is reported.
class SoundManager {
public:
    struct File {
        std::string name;
        std::string path;
        SoundOptions options{};
    };
    using Sounds = std::map<std::string, Sound, std::less<>>;

    SoundManager();
    SoundManager(const SoundManager&) = delete;
    SoundManager& operator=(const SoundManager&) = delete;
    ~SoundManager();

    /// Loads a sound under a name, replacing any sound of that name.
    Sound& load(std::string_view name, std::string_view path, const SoundOptions& options = {});
    /// The same for an effect that is made from numbers.
    Sound& load(std::string_view name, const Synth& synth, const SoundOptions& options = {});
    /// Forgets a sound, and frees its samples. An effect plays on to its end; a loop or music stops.
    void unload(std::string_view name);
    /// Calls `done` once each file has loaded or failed: before it returns on the desktop, and later in a browser,
    /// if the manager still lives.
    /// In JavaScript, `await preload(files)`: it rejects if any file fails.
    void preload(const std::vector<File>& files, const std::function<void()>& done = {});

    void play(std::string_view name, double volume);
    void play(std::string_view name, const PlayOptions& options = {});
    void stop(std::string_view name);
    /// Stops the current music, and plays this from its beginning at the music volume, whatever its name.
    void playMusic(std::string_view name, bool loop = true);
    /// Fades the current music out and this in, over `ms`. If this is the current music, it plays on.
    void crossFade(std::string_view name, double ms, bool loop = true);
    /// Stops the current music at once, with any that is still fading out.
    void stopMusic();
    void fadeOutMusic(double ms);

    /// Silences every sound. They go on playing.
    void mute();
    void unmute();
    bool muted() const;

    /// The master, music and effects volumes start at 1, 0.7 and 0.8. A change applies at once.
    void setMasterVolume(double volume);
    void setMusicVolume(double volume);
    void setSFXVolume(double volume);
    double masterVolume() const;
    double musicVolume() const;
    double sfxVolume() const;

    /// Turns down the sounds whose options name this group, on top of the other volumes. It starts at 1.
    void setGroupVolume(std::string_view group, double volume);
    double groupVolume(std::string_view group) const;
    void stopGroup(std::string_view group);

    Sounds& sounds() { return sounds_; }
    const Sounds& sounds() const { return sounds_; }
    /// What playMusic() or crossFade() last started. Null before that, and once it is stopped or faded out.
    Sound* currentMusic();

private:
    Sound& add(std::string_view name, std::shared_ptr<SoundSource> source);
    Sound* find(std::string_view name);
    void startMusic(std::string_view name, Sound& sound, bool loop, double fadeMs);
    void applyVolumes();

    std::shared_ptr<Volumes> volumes_;
    std::shared_ptr<Mixer> mixer_; ///< Null until a sound is loaded.
    Sounds sounds_;
    std::optional<std::string> currentMusic_;
};

} // namespace limner

/// These go to the newest SoundManager that still lives, and do nothing without one.
namespace limner::move::sound {

void play(std::string_view name, double volume);
void play(std::string_view name, const PlayOptions& options = {});
void playMusic(std::string_view name, bool loop = true);
void stopMusic();
void setMasterVolume(double volume);
void setMusicVolume(double volume);
void setSFXVolume(double volume);
void mute();
void unmute();

} // namespace limner::move::sound
