#pragma once

#include "desktop/clip_reader.hpp"

#include <array>

namespace limner {

/// One playing of a clip: it resamples the clip for the device and the pitch at once, and applies the gains and fades.
class OutputVoice {
public:
    /// Throws an Error if a streamed file cannot be opened.
    OutputVoice(const ClipData& clip, int deviceRate, const VoiceStart& start, const VoiceSettings& settings);

    void set(const VoiceSettings& settings) { settings_ = settings; }
    /// As AudioOutput::fade.
    void fade(double volume, double seconds, bool thenStop);
    bool ended() const { return framesPastEnd_ > lookAhead || (stopsAfterFade_ && fadeFrames_ == 0); }

    void addTo(std::span<StereoFrame> block);

private:
    static constexpr int lookAhead = 2;

    void advance();

    ClipReader reader_;
    VoiceSettings settings_;
    int deviceRate_;
    double clipRate_;

    std::array<StereoFrame, 4> window_{}; ///< The playhead is `fraction_` of the way from the second to the third.
    double fraction_ = 0;
    int framesPastEnd_ = 0; ///< The silent frames that have entered the window.

    StereoFrame gain_;    ///< At the end of the last block.
    bool resting_ = true; ///< Whether it added nothing to the last block, so that a change cannot click.

    double volume_ = 0;
    double targetVolume_ = 0;
    std::int64_t fadeFrames_ = 0; ///< Until `volume_` reaches its target.
    bool stopsAfterFade_ = false;
};

} // namespace limner
