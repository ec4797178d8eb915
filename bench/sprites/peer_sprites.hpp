#pragma once

#include "contender.hpp"

#include <array>
#include <vector>

/// examples/sprites for the peers: the same numbers and motion, in a bare array, which is the cheapest way to hold
/// them.
struct PeerSprites {
    static constexpr int width = 1280;
    static constexpr int height = 720;
    static constexpr int side = 16;
    static constexpr std::array<unsigned char, 3> background{0x10, 0x18, 0x28};

    struct Orb {
        double x = 0, y = 0, speedX = 0, speedY = 0, angle = 0;
        float scale = 1, spin = 0, growth = 0;
    };
    struct Corner {
        float x, y;
    };

    explicit PeerSprites(const Contender& flags);

    void tick();
    /// Clockwise from the top left.
    std::array<Corner, 4> corners(const Orb& orb) const;

    std::vector<Orb> orbs;
    bool spin;
};
