#include "voice.hpp"

#include "sound_limits.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

void Voice::adopt(const PlayOptions& options) {
    const SoundOptions& own = source->options;
    volume = checkedVolume(options.volume.value_or(own.volume), own.volume);
    pitch = checkedPitch(options.pitch.value_or(own.pitch), own.pitch);
    pan = checkedPan(options.pan.value_or(own.pan), own.pan);
    setPlace(options.at ? checkedPlace(options.at, source->place) : source->place);
}

void Voice::setPlace(std::optional<Point> to) {
    place = to;
    distanceGain = 1;
    placePan = 0;
}

void Voice::joinScene() {
    const bool follows = GameTime::running && !music && !source->options.realTime;
    std::shared_ptr<const Pace> top = follows ? GameTime::running->pace() : nullptr;
    if (top == pace) return;
    pace = top && !top->ended ? std::move(top) : nullptr;
    ignoresPause = pace && !(pace->rate > 0);
    startTick = pace ? pace->tick : 0;
    rate = 1;
}

bool Voice::follow() {
    if (pace && pace->ended) {
        if (loop || rate == 0) return false;
        // It plays out as it sounds now. Its place meant something only in that scene.
        pitch *= rate;
        rate = 1;
        pace.reset();
        place.reset();
    }
    if (pace) {
        // The sound of the tick that stops time is heard: the impact, or the map that opens.
        const bool isOfLastTick = pace->tick == startTick;
        const bool isRunning = pace->rate > 0;
        ignoresPause = !isRunning && (ignoresPause || (isOfLastTick && !loop));
        rate = isRunning && (isOfLastTick || !pace->hitStopped) ? pace->rate : 0;
        if (ignoresPause) rate = 1;
    }
    if (place && GameTime::running) {
        const Rect view = GameTime::running->view();
        const Point offset = *place - view.center();
        const double range =
            source->options.range > 0 ? source->options.range : trig::length({view.width, view.height});
        const double nearness = 1 - trig::length(offset) / range;
        const double side = offset.x / view.width; // half way over at the view's edge
        distanceGain = nearness > 0 ? nearness : 0;
        placePan = std::isnan(side) ? 0 : std::clamp(side, -1.0, 1.0);
    }
    return true;
}

VoiceSettings Voice::settings() const {
    double gain = rate > 0 ? distanceGain : 0;
    if (const Volumes* volumes = source->volumes.get()) {
        gain *= volumes->muted ? 0 : volumes->master;
        gain *= (music ? volumes->music : volumes->sfx) * volumes->ofGroup(source->options.group);
    }
    // A balance control: the far side is turned down, so a sound in the centre is as loud as its file.
    const double balance = std::clamp(pan + placePan, -1.0, 1.0);
    const double speed = pitch * detune * (rate > 0 ? rate : 1);
    return {.left = gain * std::min(1 - balance, 1.0),
            .right = gain * std::min(1 + balance, 1.0),
            .pitch = std::clamp(speed, checkedPitch.low, checkedPitch.high),
            .loop = loop,
            .paused = paused || rate == 0};
}

} // namespace limner
