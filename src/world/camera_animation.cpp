// What a camera plays over time: shakes, fades and flashes.

#include <limner/camera.hpp>

#include "noise.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner {
namespace {

/// From -1 to 1. Each channel is independent.
double noise(double time, int channel) {
    return 2 * valueNoise(channel, time) - 1;
}

/// One colour laid over another, with straight alpha.
Color over(Color above, Color beneath) {
    if (above.a == 0) return beneath.a == 0 ? Color::transparent() : beneath;
    return beneath.mix(above.withAlpha(1), above.a / 255.0);
}

/// 1/24 s, rounded up.
int briefShakeLength(int tickRate) {
    return (tickRate + 23) / 24;
}

} // namespace

double Camera::ticksIn(double ms) const {
    if (std::isnan(ms))
        report("a camera's shake, fade or flash was given a time of NaN; expected milliseconds. Using 0");
    return ms > 0 ? ms * tickRate_ / 1000 : 0;
}

void Camera::shake(double offsetX, double offsetY) {
    if (!std::isfinite(offsetX + offsetY)) return;
    shake_.offset = {offsetX, offsetY};
    shake_.offsetLeft = briefShakeLength(tickRate_);
}

void Camera::shakeRotation(double angle) {
    if (!std::isfinite(angle)) return;
    shake_.angle = angle;
    shake_.angleLeft = briefShakeLength(tickRate_);
}

double Camera::DecayingShake::envelope() const {
    const double left = elapsed < length ? 1 - elapsed / length : 0;
    return left * left;
}

void Camera::shakeFor(double ms, double distance, double angle) {
    if (!std::isfinite(distance + angle)) return;
    DecayingShake& shake = decayingShake_;
    const double left = shake.envelope();
    if (std::abs(distance) < shake.distance * left && std::abs(angle) <= shake.angle * left) return;
    shake = {std::abs(distance), std::abs(angle), ticksIn(ms), 0, shake.before, shake.after};
}

Camera::Displacement Camera::displacement(double progress) const {
    const Displacement& before = decayingShake_.before;
    const Displacement& after = decayingShake_.after;
    return {shake_.offset + before.offset * (1 - progress) + after.offset * progress,
            shake_.angle + before.angle * (1 - progress) + after.angle * progress};
}

Color Camera::Fade::colorAt(double progress) const {
    const double shown = elapsed - 1 + progress;
    const double done = length > 0 && shown < length ? std::max(shown / length, 0.0) : 1;
    return from.mix(to, done);
}

void Camera::fade(Color color, double ms, std::function<void()> onDone) {
    fade_ = {fade_.colorAt(1), color, ticksIn(ms)};
    std::swap(onFaded_, onDone);
}

void Camera::fadeIn(double ms, std::function<void()> onDone) {
    const Color now = fade_.colorAt(1);
    fade_ = {now.a > 0 ? now : Color(), Color::transparent(), ticksIn(ms)};
    std::swap(onFaded_, onDone);
}

void Camera::flash(Color color, double ms) {
    flash_ = {color, Color::transparent(), ticksIn(ms)};
}

Color Camera::fadeColor(double progress) const {
    return over(fade_.colorAt(progress), flash_.colorAt(progress));
}

void Camera::advanceShakesAndFades() {
    if (shake_.offsetLeft > 0)
        --shake_.offsetLeft;
    else
        shake_.offset = {};
    if (shake_.angleLeft > 0)
        --shake_.angleLeft;
    else
        shake_.angle = 0;

    DecayingShake& shake = decayingShake_;
    shake.before = std::exchange(shake.after, {});
    if (const double left = shake.envelope(); left > 0) {
        constexpr double joltsPerSecond = 30;
        const double time = static_cast<double>(age_) * joltsPerSecond / tickRate_;
        shake.after = {Point{noise(time, 0), noise(time, 1)} * (shake.distance * left),
                       noise(time, 2) * shake.angle * left};
    }
    ++shake.elapsed;
    ++fade_.elapsed;
    ++flash_.elapsed;
}

} // namespace limner
