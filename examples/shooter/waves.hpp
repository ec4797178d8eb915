#pragma once

#include "bullets.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace shooter {

/// A kind of enemy.
struct Breed {
    std::string_view sheet;
    int width;
    int height;
    int health;
    int reload; ///< Ticks between volleys.
    void (*volley)(Bullets& bullets, const Component& from, double towardsShip);
    bool dropsGun = false;
};

/// A cubic Bézier curve that starts and ends off the field.
struct Route {
    std::array<Point, 4> points;
    int ticks;

    Point at(int tick) const;
};

/// Enemies that fly one route in formation.
struct Squad {
    int start; ///< Ticks into the wave.
    Breed breed;
    Route route;
    int count = 1;
    int lag = 0;          ///< Ticks from each to the next.
    Point spacing{};      ///< From each one's route to the next one's.
    bool twinned = false; ///< A mirror image of the squad flies with it.
};

using Wave = std::vector<Squad>;
const std::vector<Wave>& waves();

class Enemy : public Sprite {
public:
    /// The squad's member number `place`.
    Enemy(const Squad& squad, int place, bool mirrored);

    void move() override;
    void attack(Bullets& bullets, const Component& ship) const;

    Breed breed;
    int health;

private:
    Route route_;
    int age_; // negative until it sets out
};

} // namespace shooter
