#pragma once

#include "level.hpp"

/// What the player asks for in one tick, from the keyboard or a gamepad.
struct Controls {
    explicit Controls(const limner::World& world);

    double run;    ///< From -1 to 1.
    bool jump;     ///< Pressed just now.
    bool holdJump; ///< Still held, for a higher jump.
    bool confirm;
};

class Hero : public limner::Component {
public:
    Hero(const Art& art, const Level& level);

    void steer(const Controls& controls);
    /// Moves as any component does, then stops at the ledges, so it is never drawn inside one.
    void move() override;
    /// Back to the last safe place.
    void respawn();

    const Ledge* standingOn = nullptr;
    int shielded = 0; ///< Ticks for which nothing can hurt it.

private:
    void animate();

    const Art* art_;
    const Level* level_;
    limner::Point safe_;
    // A jump counts if it is pressed a little before landing, or a little after running off an edge.
    int jumpWanted_ = 0;
    int jumpAllowed_ = 0;
};
