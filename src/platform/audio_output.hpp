#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace limner {

/// A sound file, opened for the AudioOutput: either decoded whole, or streamed as it plays.
class Clip {
public:
    /// Takes the cause of a failure, or nothing.
    using Listener = std::function<void(std::string_view failure)>;

    /// Streams a file that lasts over `wholeSeconds`, if it can. An AudioOutput must outlive this. Throws an Error
    /// that gives the cause. A browser only starts to load it here.
    Clip(const std::string& path, double wholeSeconds);
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip();

    /// Calls `listener` once the file has loaded or failed, which may be now, unless the clip ends first.
    void afterLoading(const Listener& listener) const;
    bool loaded() const;
    /// Whether it needs the stream's voice.
    bool streamed() const;
    /// Infinite while it loads.
    double seconds() const;

private:
    friend class AudioOutput;
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

/// The system's speakers, as a row of voices that each play one clip. A process has at most one.
class AudioOutput {
public:
    /// The voices below this one play whole clips. It alone plays streamed ones.
    static constexpr int streamVoice = 32;
    static constexpr int voiceCount = streamVoice + 1;

    /// With no device, the voices run on unheard.
    AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;
    ~AudioOutput();

    /// Replaces what the voice was playing. The clip must live for as long as the voice is busy with it.
    /// In a browser it may have to wait, for the file or for a gesture. A short clip that neither loops nor is
    /// `patient` then ends unheard, rather than be late.
    void start(int voice, const Clip& clip, double gain, bool loop, bool patient);
    void stop(int voice);
    void setGain(int voice, double gain);
    void setLoop(int voice, bool loop);
    void setPaused(int voice, bool paused);
    /// Whether it has started, and has neither ended nor been stopped.
    bool busy(int voice) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace limner
