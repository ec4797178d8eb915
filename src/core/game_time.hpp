#pragma once

#include <limner/geometry.hpp>

#include <cstdint>
#include <memory>

namespace limner {

/// How fast one scene's time is passing. Whatever plays by the real clock but belongs to the scene, as a sound does,
/// keeps this and follows it.
struct Pace {
    double rate = 1;         ///< 0 while the scene is paused or covered, and below 1 in slow motion.
    bool hitStopped = false; ///< Whether a hit-stop holds it still, whatever `rate` is.
    std::uint64_t tick = 0;  ///< Counts the scene's ticks. It changes as each one begins.
    bool ended = false;      ///< Whether the scene has been left.
};

/// What sound needs to know of the game that is running. Sound links no World, and a World no sound.
class GameTime {
public:
    /// The newest display's, or null.
    static inline const GameTime* running = nullptr;
    /// Called after each of that display's ticks, even a paused one. The mixer sets it.
    static inline void (*onTick)() = nullptr;

    /// The pace of the scene that is on top.
    virtual std::shared_ptr<const Pace> pace() const = 0;
    /// The box of the world that the main camera shows.
    virtual Rect view() const = 0;

protected:
    ~GameTime() = default;
};

} // namespace limner
