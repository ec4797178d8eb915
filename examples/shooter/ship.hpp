#pragma once

#include "field.hpp"

namespace shooter {

/// The player's actions: the four directions, "fire", and "slow", which threads a gap with the guns drawn together.
struct Controls : Actions {
    explicit Controls(Display& display);
};

/// The player. Only the bright dot at its centre can be hit.
class Ship : public Sprite {
public:
    static constexpr int maxGuns = 5;
    static constexpr double topSpeed = 5.5;
    static constexpr double creepSpeed = 2.2;

    Ship();

    void steer(const Controls& controls, Group<>& bolts);
    void move() override;
    void update(Canvas& canvas) override;

    int lives = 3;
    int guns = 2;
    int shielded = 0; ///< Ticks for which nothing can hurt it.

private:
    Image bolt_{"bolt.png"};
    int reloading_ = 0;
};

} // namespace shooter
