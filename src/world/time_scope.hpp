#pragma once

#include "scene.hpp"

#include <optional>

namespace limner {

/// Absorbs rounding, so that a duration of a whole number of ticks ends on that tick.
inline constexpr double tickEpsilon = 1e-6;

/// Whose time a timer or a tween counts.
struct TimeScope {
    std::optional<int> scene; ///< The named scene that made it, and that ends it by being left.
    bool realTime = false;
};

/// One passing of time: a scene's tick, or else a tick of real time.
struct Turn {
    const Scene* scene = nullptr;
    std::optional<int> named{}; ///< The number of that scene, if it has a name.
    bool isBase = false;        ///< Whether it is the bottom of the stack, whose time is the game's.

    /// Whether time passes for something. What a component owns goes with that component, wherever it was made.
    bool counts(const TimeScope& scope, Component* owner) const {
        if (!scene || scope.realTime) return !scene && scope.realTime;
        if (owner && scene->has(*owner)) return true;
        if (owner && scene->isElsewhere(*owner)) return false;
        return scope.scene ? scope.scene == named : isBase;
    }
};

} // namespace limner
