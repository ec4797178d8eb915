#pragma once

#include "game_time.hpp"
#include "sound_source.hpp"

namespace limner {

/// One playing of a sound. It works out what the output should do from the sound, the volumes, the view and the pace.
struct Voice {
    std::shared_ptr<SoundSource> source; ///< Null if the voice is free. It may have ended since the mixer looked.
    std::uint64_t order = 0;             ///< Higher if it started later.

    double volume = 1; ///< What any fade is heading for, unless it is `fadingOut`.
    double pitch = 1;
    double detune = 1; ///< This playing's share of the pitch variation, as a factor.
    double pan = 0;
    std::optional<Point> place{};
    bool music = false;
    bool loop = false;
    bool paused = false;
    bool autoplay = false;
    bool fadingOut = false;

    std::shared_ptr<const Pace> pace{}; ///< Null if it plays in real time.
    std::uint64_t startTick = 0;        ///< Of `pace`.
    bool ignoresPause = false;          ///< Whether it began in the pause that is on now, as a menu's click does.
    double rate = 1;                    ///< As follow() last found it. 0 holds the voice.
    double distanceGain = 1;            ///< These two come from the place.
    double placePan = 0;

    VoiceSettings sent{}; ///< What the output was last told.

    /// Takes up the options, or the sound's own where they give none.
    void adopt(const PlayOptions& options);
    void setPlace(std::optional<Point> to);
    /// Joins the scene that is on top, if it is a voice that follows one.
    void joinScene();
    /// Takes up the pace and the view as they are now. False if it must stop, since its scene has ended.
    bool follow();
    VoiceSettings settings() const;

    /// A persistent voice is never stolen, and stops when its Sound is destroyed.
    bool persistent() const { return (loop || music) && !fadingOut; }
};

} // namespace limner
