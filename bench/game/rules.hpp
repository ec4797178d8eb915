#pragma once

#include <limner/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

/// What the C++ contenders share of rules.md: the numbers, and all that is rolled.
namespace rules {

inline constexpr int width = 1920, height = 1080;
inline constexpr int layers = 3, columns = 256, rows = 34, tileKinds = 8, tileSide = 32;
inline constexpr int columnsInView = width / tileSide + 1;
inline constexpr int enemies = 500, enemyKinds = 4, enemySide = 32, enemyFrames = 4, ticksInFrame = 8;
inline constexpr int bullets = 5000, bulletSide = 8;
inline constexpr int bursts = 40, sparksInBurst = 10, sparkKinds = 4, sparkSide = 6, sparkLife = 51;
inline constexpr float sparkInset = 13 + 1.0F / 32, sparkGravity = 1.0F / 16, sparkFade = 1.0F / 64;
inline constexpr int labels = 100, fontSize = 20, labelRise = 4;

constexpr limner::PixelRect tileArt(int layer, int kind) {
    return {tileSide * kind, tileSide * layer, tileSide, tileSide};
}
constexpr bool isOpaque(int layer, const limner::PixelRect& tile) {
    return layer == 0 || (layer == 2 && tile.x < 4 * tileSide);
}
constexpr limner::PixelRect enemyArt(int enemy, int frame) {
    return {enemySide * frame, 96 + enemySide * (enemy % enemyKinds), enemySide, enemySide};
}
inline constexpr limner::PixelRect bulletArt{128, 96, bulletSide, bulletSide};
constexpr limner::PixelRect sparkArt(int kind) {
    return {144 + 8 * kind, 96, sparkSide, sparkSide};
}

/// How far left a layer has moved.
constexpr int scroll(int layer, int tick) {
    return (tick << layer) % (columns * tileSide);
}
constexpr int labelNumber(int label, int tick, int hits) {
    return hits + tick * (label + 1);
}
constexpr bool hasLeft(const auto& bullet) {
    return bullet.x < -bulletSide || bullet.x > width || bullet.y < -bulletSide || bullet.y > height;
}
constexpr void bounce(auto& enemy) {
    if (enemy.x < 0 || enemy.x > width - enemySide) enemy.speedX = -enemy.speedX;
    if (enemy.y < 0 || enemy.y > height - enemySide) enemy.speedY = -enemy.speedY;
}

struct Body {
    float x, y, speedX, speedY;
};

inline constexpr int noTile = -1;
using Layer = std::array<std::array<std::int16_t, rows>, columns>;

/// A braced list is evaluated in order, so the rolls in one are too.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : state_(seed) {}

    int roll(int sides) {
        state_ = state_ * 48271 % 2147483647;
        return static_cast<int>(state_) % sides;
    }

    Layer layer(int number) {
        const auto [low, high, rarity] = number == 1 ? std::array{3, 8, 12} : std::array{0, 3, 40};
        Layer cells{};
        int roof = low, ground = low;
        const auto caveTile = [&, rarity = rarity](int row) {
            if (row < roof || row > rows - 1 - ground) return roll(4);
            if (row == roof) return 5;
            if (row == rows - 1 - ground) return 4;
            return roll(rarity) == 0 ? 6 + roll(2) : noTile;
        };
        for (auto& column : cells) {
            if (number > 0)
                for (int* depth : {&roof, &ground}) *depth = std::clamp(*depth + roll(3) - 1, low, high);
            for (int row = 0; row < rows; ++row) column[row] = number > 0 ? caveTile(row) : roll(tileKinds);
        }
        return cells;
    }
    Body enemy() {
        return {roll(width - enemySide) + 1.0F / 16, roll(height - enemySide) + 1.0F / 16, speed(8, 4), speed(8, 4)};
    }
    Body bullet() { return {120.125F + 240 * roll(8), 108.125F + 216 * roll(5), speed(24, 4), speed(24, 4)}; }
    Body spark(float enemyX, float enemyY) {
        return {enemyX + sparkInset, enemyY + sparkInset, speed(48, 16), speed(48, 16)};
    }

private:
    float speed(int steps, float inPixel) { return (roll(2 * steps + 1) - steps) / inPixel; }

    std::uint64_t state_;
};

} // namespace rules
