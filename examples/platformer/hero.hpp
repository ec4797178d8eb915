#pragma once

#include <limner/limner.hpp>

namespace platformer {

using namespace limner;

/// The player's actions: "left", "right", "down" and "jump".
struct Controls : Actions {
    explicit Controls(Display& display);
};

/// The engine stops it at walls, walks it up and down slopes, and carries it on lifts.
class Hero : public AnimatedSprite {
public:
    explicit Hero(Point start);

    void steer(const Controls& controls);
    void move() override;
    /// Back to the last safe place.
    void respawn();

    int shielded = 0; ///< Ticks for which nothing can hurt it.

private:
    Point safe_;
    // A jump counts if it is pressed a little before landing, or a little after running off an edge.
    int jumpWanted_ = 0;
    int jumpAllowed_ = 0;
};

} // namespace platformer
