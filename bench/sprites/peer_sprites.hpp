#pragma once

#include "sheet.hpp"

#include <array>
#include <vector>

/// The scenes of sprites for the peers: the same numbers and motion, in a bare array, which is the cheapest way to
/// hold them.
struct PeerSprites {
    static constexpr int width = 1280;
    static constexpr int height = 720;
    static constexpr std::array<unsigned char, 3> background{0x10, 0x18, 0x28};

    struct Sprite {
        double x = 0, y = 0, speedX = 0, speedY = 0, angle = 0;
        float scale = 1, spin = 0, growth = 0;
        int part = 0;
    };
    struct Corner {
        float x, y;
    };

    explicit PeerSprites(const Contender& flags);

    void tick();
    const limner::PixelRect& partOf(const Sprite& sprite) const { return sheet.parts[sprite.part]; }
    /// Clockwise from the top left.
    std::array<Corner, 4> corners(const Sprite& sprite) const;
    /// The same, in the sheet.
    std::array<Corner, 4> texels(const Sprite& sprite) const;

    Sheet sheet;
    std::vector<Sprite> sprites;
    bool spin;
};
