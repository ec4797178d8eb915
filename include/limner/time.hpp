#pragma once

#include <functional>

namespace limner {

/// A game's own work in each tick. `dt` is the tick's length in seconds, and never varies.
using Update = std::function<void(double dt)>;

/// Pause, slow motion and hit-stop. They change how often ticks run, and never what a tick does, so a game ends in the
/// same state with them as without.
class TimeControl {
public:
    static constexpr double maxScale = 16; ///< The fastest that time can pass.

    bool paused = false; ///< While it is set, no tick runs, and `update` is not called.
    double scale = 1;    ///< How fast time passes: 0.25 is slow motion, and 2 is twice as fast.

    /// Holds everything still for `ms` of real time, to give a blow its weight. A press in that time is kept for the
    /// next tick.
    void hitStop(double ms);

private:
    friend class SceneStack;

    double hitStopLeft_ = 0; // in milliseconds
};

} // namespace limner
