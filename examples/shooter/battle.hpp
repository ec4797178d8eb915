#pragma once

#include "boss.hpp"
#include "effects.hpp"
#include "ship.hpp"
#include "waves.hpp"

#include <string>

namespace shooter {

enum class Prize : std::uint8_t { Gun, Life };

/// One game, from the first wave to the boss. Starting again is making a new one.
class Battle {
public:
    explicit Battle(World& world);

    void update(const Controls& controls);
    bool lost() const { return ship.lives == 0; }
    bool won() const { return wave > waves().size() && !boss; }

    Ship ship;
    Group<> bolts; ///< The ship's shots.
    Group<> pickups;
    Group<Enemy> enemies;
    Ref<Boss> boss;
    Bullets bullets;
    std::size_t wave = 0; ///< From 1. The boss is the one after the last.
    int score = 0;

private:
    void nextWave();
    void announce(const std::string& words, Color color);
    void strike(Component& bolt, Component& target);
    void hitEnemy(Component& bolt, Enemy& enemy);
    void hitBoss(Component& bolt);
    void hitShip();
    void drop(Prize prize, Point at);
    void collect(Component& pickup);
    void clearBullets();

    World& world_;
    Group<Boss> bosses_;
    Effects effects_;
    Tctxt banner_;
};

} // namespace shooter
