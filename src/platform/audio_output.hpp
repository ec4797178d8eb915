#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace limner {

/// How a file will be played. Each platform chooses from this whether to stream it.
struct ClipUse {
    bool music = false;
    bool loopPoints = false;
};

/// A sound, opened for the AudioOutput: either decoded whole, or streamed as it plays.
class Clip {
public:
    /// Takes the cause of a failure, or nothing.
    using Listener = std::function<void(std::string_view failure)>;

    /// The longest sound that is worth decoding whole: 11 MB of samples.
    static constexpr double shortSeconds = 30;

    /// Throws an Error that gives the cause. A browser only starts to load the file here.
    Clip(const std::string& path, ClipUse use);
    /// Copies mono samples, of which there must be at least one.
    Clip(std::span<const float> samples, int rate);
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip();

    /// Calls `listener` once the file has loaded or failed, which may be now, unless the clip ends first.
    void afterLoading(const Listener& listener) const;
    bool loaded() const;
    /// Infinite while it loads.
    double seconds() const;

private:
    friend class AudioOutput;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// What may change as a voice plays. A change of gain glides, since a step would click.
struct VoiceSettings {
    double left = 1; ///< The gain of each channel.
    double right = 1;
    double pitch = 1;
    bool loop = false;
    bool paused = false; ///< If both gains become 0 with it, the voice glides to silence first.

    friend bool operator==(const VoiceSettings&, const VoiceSettings&) = default;
};

/// How a voice begins. Times are in seconds.
struct VoiceStart {
    double volume = 1; ///< Multiplies both gains. AudioOutput::fade() changes it.
    double fadeIn = 0;
    double loopStart = 0;
    double loopEnd = 0; ///< 0 is the clip's end.
    /// In a browser a voice may have to wait, for its file or for a gesture. A short clip that neither loops nor is
    /// patient then ends unheard, rather than be late.
    bool patient = false;
};

/// The system's speakers, as a row of voices that each play one clip. A process has at most one.
class AudioOutput {
public:
    static constexpr int voiceCount = 32;

    /// With no device, the voices run on unheard.
    AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;
    ~AudioOutput();

    /// Replaces what the voice was playing. The clip must live for as long as the voice is busy with it. Throws an
    /// Error, and changes nothing, if a streamed file can no longer be opened.
    void start(int voice, const Clip& clip, const VoiceStart& start, const VoiceSettings& settings);
    void stop(int voice);
    void set(int voice, const VoiceSettings& settings);
    /// Takes the volume linearly from where it is, in `seconds` of playing. With 0 seconds it glides.
    void fade(int voice, double volume, double seconds, bool thenStop);
    /// Whether it has started, and has neither ended nor been stopped.
    bool busy(int voice) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner
