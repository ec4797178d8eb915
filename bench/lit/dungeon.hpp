#pragma once

#include "game/rules.hpp"

#include <limner/geometry.hpp>

#include <array>
#include <cstdint>
#include <vector>

/// The state of the lit scene of rules.md, for every C++ contender.
class Dungeon {
public:
    static constexpr int width = 1280, height = 720;
    static constexpr int layers = 3, wallLayer = 2, columns = 128, rows = 23, tileKinds = 8, side = 32;
    static constexpr int columnsInView = width / side + 1;
    static constexpr int spriteKinds = 4, noTile = -1;
    static constexpr std::uint32_t ambient = 0x282838;

    /// A place on the screen, which bounces within some bounds.
    struct Body {
        float x, y, speedX, speedY;
        limner::PixelRect bounds;
    };
    struct Lamp : Body {
        float radius;
        std::uint32_t color;
    };
    using Layer = std::array<std::array<int, rows>, columns>;

    static constexpr limner::PixelRect tileArt(int layer, int kind) { return {side * kind, side * layer, side, side}; }
    static constexpr limner::PixelRect spriteArt(int sprite) { return tileArt(layers, sprite % spriteKinds); }

    explicit Dungeon(std::uint32_t seed);

    void step();
    /// How far left a layer has moved.
    int scroll(int layer) const;

    std::array<Layer, layers> cells{};
    std::vector<limner::PixelRect> walls; ///< In cells. No two touch, so their sides are the merged edges.
    std::array<Body, 500> sprites{};
    std::array<Lamp, 16> lamps{};

private:
    int roll(int sides) { return dice_.roll(sides); }
    float rollSpeed() { return static_cast<float>(roll(17) - 8) / 4; }
    void rollWalls();

    rules::Dice dice_;
    int tick_ = 0;
};
