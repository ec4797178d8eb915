#pragma once

#include "hero.hpp"

namespace explorer {

/// Wanders about the place where the map puts it, and chases a hero who comes near.
class Enemy : public limner::AnimatedSprite {
public:
    /// The object's name picks the clip. Its properties give `health`, `speed` and whether it `haunts`, which takes
    /// it through walls.
    Enemy(const limner::SpriteSheet& frames, const limner::MapObject& object, const Hero& hero);

    void move() override;
    /// Takes a point of health and knocks it back. False if it is still reeling from the last blow.
    bool hurt();

    bool reeling() const { return reeling_ > 0; }

    int health;

private:
    void head(limner::Point speed);

    const Hero* hero_;
    double pace_;
    int reeling_ = 0; // ticks
};

} // namespace explorer
