#pragma once

#include <array>
#include <string>
#include <vector>

/// examples/sprites for the peers: the same numbers and motion, in a bare array, which is the cheapest way to hold
/// them.
struct PeerScene {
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

    /// Reads the example's flags, and --renderer and --geometry for SDL.
    PeerScene(int argc, char** argv);

    void tick();
    /// Clockwise from the top left.
    std::array<Corner, 4> corners(const Orb& orb) const;

    std::vector<Orb> orbs;
    int frames = 1;
    bool spin = false;
    bool geometry = false;
    std::string renderer;
    std::string screenshot;
};
