#pragma once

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
};

/// A WAV, OGG or MP3 file, ready to play. With no audio device it plays in silence.
class Sound {
public:
    /// An empty sound, which plays nothing.
    Sound() = default;
    /// Loads the file now. A relative path starts beside the program, or else in the working directory. A file that
    /// fails is reported, and plays nothing. A browser loads it in the background, from beside the page.
    explicit Sound(std::string_view path, const SoundOptions& options = {});
    Sound(Sound&& other) noexcept = default;
    Sound& operator=(Sound&& other) noexcept;
    /// An effect plays on to its end. A loop or music stops, since nothing could stop it later.
    ~Sound();

    /// Plays it again, over any earlier playing. A paused sound resumes instead, and a loop or stream that is playing
    /// carries on. A `volume` replaces its own for this playing.
    void play(std::optional<double> volume = {});
    void pause();
    /// Ends all its playings. The next play() starts from the beginning.
    void stop();

    /// Applies at once to what is playing, as setLoop() does.
    void setVolume(double volume);
    void setLoop(bool loop);

    double volume() const;
    bool loop() const;
    bool isPlaying() const;
    bool loaded() const;

private:
    friend class SoundManager;

    Sound(std::string_view path, const SoundOptions& options, std::shared_ptr<const Volumes> volumes, bool music);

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
    /// Calls `done` once each file has loaded or failed: before it returns on the desktop, and later in a browser,
    /// if the manager still lives.
    /// In JavaScript, `await preload(files)`: it rejects if any file fails.
    void preload(const std::vector<File>& files, const std::function<void()>& done = {});

    void play(std::string_view name, std::optional<double> volume = {});
    void stop(std::string_view name);
    /// Stops the current music, and plays this from its beginning at the music volume, whatever its name.
    void playMusic(std::string_view name, bool loop = true);
    void stopMusic();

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

    Sounds& sounds() { return sounds_; }
    const Sounds& sounds() const { return sounds_; }
    /// What playMusic() last started. Null before that, and after stopMusic().
    Sound* currentMusic();

private:
    Sound* find(std::string_view name);
    void applyVolumes();

    std::shared_ptr<Volumes> volumes_;
    std::shared_ptr<Mixer> mixer_; ///< Null until a sound is loaded.
    Sounds sounds_;
    std::optional<std::string> currentMusic_;
};

} // namespace limner

/// These go to the newest SoundManager that still lives, and do nothing without one.
namespace limner::move::sound {

void play(std::string_view name, std::optional<double> volume = {});
void playMusic(std::string_view name, bool loop = true);
void stopMusic();
void setMasterVolume(double volume);
void setMusicVolume(double volume);
void setSFXVolume(double volume);
void mute();
void unmute();

} // namespace limner::move::sound
