#pragma once

#include <limner/display.hpp>

namespace explorer {

/// The pictures that are not part of a map.
struct Art {
    explicit Art(limner::Display& display)
        : hero(display.loadSheet("sprites/hero.json")), enemies(display.loadSheet("sprites/enemies.json")) {}

    limner::SpriteSheet hero;
    limner::SpriteSheet enemies;
    limner::Image icons{"sprites/icons.png"};
    limner::Image heart = icons.region(0, 0, 12, 12);
    limner::Image lostHeart = icons.region(12, 0, 12, 12);
    limner::Image sparkle = icons.region(84, 0, 7, 7);

    limner::Image gem(int slot) const { return icons.region(24 + 12 * slot, 0, 12, 12); }
};

} // namespace explorer
