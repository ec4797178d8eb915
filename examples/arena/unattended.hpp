#pragma once

#include "game.hpp"

namespace arena {

/// The flags for scripts and tests that run the game with nobody watching: --seconds and --log.
class Unattended {
public:
    Unattended(Display& display, const Game& game);

    /// Call it after Game::update().
    void update();
    /// Whether --seconds gave up on the room.
    bool failed() const { return failed_; }

private:
    void printLog() const;

    Display& display_;
    const Game& game_;
    int seconds_;
    bool logs_;
    int ticksIn_ = 0;
    int ticksOut_ = 0;
    bool failed_ = false;
};

} // namespace arena
