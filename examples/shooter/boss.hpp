#pragma once

#include "bullets.hpp"

namespace shooter {

/// The Starbloom. Each third of its health is a phase with a pattern of its own.
class Boss : public Sprite {
public:
    static constexpr int phases = 3;
    static constexpr int phaseHealth = 600;

    Boss();

    void move() override;
    void update(Canvas& canvas) override;
    void attack(Bullets& bullets, const Component& ship) const;

    /// From 0, and `phases` once it is beaten.
    int phase() const { return (phases * phaseHealth - health) / phaseHealth; }
    /// Holds its fire, and takes no harm, for that many ticks.
    void rest(int ticks) { age_ = -ticks; }
    bool resting() const { return age_ < 0; }

    int health = phases * phaseHealth;

private:
    Image petals_{"petals.png"};
    double spin_ = 0;
    int age_ = -180; // ticks into the phase
};

} // namespace shooter
