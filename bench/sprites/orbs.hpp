#pragma once

#include "assets.hpp"
#include "sprites/orb.hpp"

#include <vector>

inline const limner::Color orbsBackground("#101828");

/// The orbs of examples/sprites.
inline std::vector<Orb> makeOrbs(limner::Random& random, int count, bool spin = false) {
    const limner::Image picture(orbPath);
    std::vector<Orb> orbs;
    orbs.reserve(count);
    for (int i = 0; i < count; ++i) orbs.emplace_back(picture, random, spin);
    return orbs;
}

inline std::vector<Orb> addOrbs(limner::World& world, int count, bool spin = false) {
    std::vector<Orb> orbs = makeOrbs(world.random, count, spin);
    for (Orb& orb : orbs) world.add(orb);
    return orbs;
}
