#pragma once

#include <memory>
#include <string>

namespace limner {

/// A sound file, opened for the AudioOutput: either decoded whole, or streamed as it plays.
class Clip {
public:
    /// Streams a file that lasts over `wholeSeconds`, if it can. An AudioOutput must outlive this. Throws an Error
    /// that gives the cause.
    Clip(const std::string& path, double wholeSeconds);
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip();

    bool streamed() const;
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
    void start(int voice, const Clip& clip, double gain, bool loop);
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
