#include "desktop/output_voice.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

constexpr std::int64_t glideFrames = 512;
/// In a clip's frames for each of the device's. It bounds the audio thread's work.
constexpr double maxStep = 32;

/// The Catmull-Rom spline, `t` of the way from `b` to `c`. In this form it is exact at 0, and for a constant signal.
float catmullRom(float a, float b, float c, float d, float t) {
    a -= b;
    c -= b;
    d -= b;
    return b + t * ((c - a) / 2 + t * (a + 2 * c - d / 2 + t * ((d - a) / 2 - 1.5F * c)));
}

StereoFrame gainOf(const VoiceSettings& settings) {
    return {static_cast<float>(settings.left), static_cast<float>(settings.right)};
}

} // namespace

OutputVoice::OutputVoice(const ClipData& clip, int deviceRate, const VoiceStart& start, const VoiceSettings& settings)
    : reader_(clip, start.loopStart, start.loopEnd), settings_(settings), deviceRate_(deviceRate), clipRate_(clip.rate),
      gain_(gainOf(settings)) {
    fade(start.volume, start.fadeIn, false);
    for (int i = 0; i <= lookAhead; ++i) advance();
}

void OutputVoice::fade(double volume, double seconds, bool thenStop) {
    if (ended()) return;
    targetVolume_ = volume;
    fadeFrames_ = std::max<std::int64_t>(std::llround(seconds * deviceRate_), resting_ ? 0 : glideFrames);
    if (fadeFrames_ == 0) volume_ = volume;
    stopsAfterFade_ = thenStop;
}

void OutputVoice::advance() {
    const std::optional<StereoFrame> frame = framesPastEnd_ == 0 ? reader_.next(settings_.loop) : std::nullopt;
    if (!frame) ++framesPastEnd_;
    window_ = {window_[1], window_[2], window_[3], frame.value_or(StereoFrame())};
}

void OutputVoice::addTo(std::span<StereoFrame> block) {
    const StereoFrame target = gainOf(settings_);
    const bool glidesOut = !resting_ && target.left + target.right == 0;
    resting_ = settings_.paused;
    if (settings_.paused && !glidesOut) {
        gain_ = target;
        return;
    }

    const double step = std::min(settings_.pitch * clipRate_ / deviceRate_, maxStep);
    const auto size = static_cast<float>(block.size());
    const StereoFrame slope{(target.left - gain_.left) / size, (target.right - gain_.right) / size};
    for (StereoFrame& sum : block) {
        if (ended()) break;
        const auto& [a, b, c, d] = window_;
        const auto t = static_cast<float>(fraction_);
        const auto volume = static_cast<float>(volume_);
        sum.left += volume * gain_.left * catmullRom(a.left, b.left, c.left, d.left, t);
        sum.right += volume * gain_.right * catmullRom(a.right, b.right, c.right, d.right, t);

        gain_.left += slope.left;
        gain_.right += slope.right;
        if (fadeFrames_ > 0) {
            volume_ += (targetVolume_ - volume_) / static_cast<double>(fadeFrames_);
            if (--fadeFrames_ == 0) volume_ = targetVolume_;
        }
        for (fraction_ += step; fraction_ >= 1; fraction_ -= 1) advance();
    }
    gain_ = target;
}

} // namespace limner
