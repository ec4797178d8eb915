#pragma once

#include "rules.hpp"

#include <charconv>
#include <cmath>
#include <vector>

/// The whole game of rules.md for the C++ peers: floats in bare arrays, and a uniform grid.
class PeerGame {
public:
    static constexpr int sparksInTick = rules::bursts * rules::sparksInBurst;
    static constexpr int sparksAlive = sparksInTick * (rules::sparkLife - 1);

    explicit PeerGame(std::uint32_t seed);

    void step();

    /// Calls `draw(art, x, y)` for the tiles of those columns, with x counted from the first.
    void forEachTile(int layer, int firstColumn, int columns, auto draw) const {
        for (int column = 0; column < columns; ++column)
            for (int row = 0; row < rules::rows; ++row)
                if (const int kind = layers_[layer][(firstColumn + column) % rules::columns][row];
                    kind != rules::noTile)
                    draw(rules::tileArt(layer, kind), column * rules::tileSide, row * rules::tileSide);
    }

    /// Calls `draw(art, x, y)` for the enemies and then the bullets.
    void forEachSprite(auto draw) const {
        const int frame = (tick - 1) / rules::ticksInFrame;
        for (int i = 0; i < rules::enemies; ++i)
            draw(rules::enemyArt(i, (frame + i / rules::enemyKinds) % rules::enemyFrames), nearest(enemies_[i].x),
                 nearest(enemies_[i].y));
        for (const rules::Body& bullet : bullets_) draw(rules::bulletArt, nearest(bullet.x), nearest(bullet.y));
    }

    /// Calls `draw(kind, age, x, y)` for the sparks, the oldest first.
    void forEachSpark(auto draw) const {
        for (int age = std::min(tick, rules::sparkLife - 1); age > 0; --age)
            for (int i = firstSparkOf(tick - age + 1), end = i + sparksInTick; i < end; ++i)
                draw(sparkKinds_[i], age, nearest(sparks_[i].x), nearest(sparks_[i].y));
    }

    /// Calls `draw(digit, x, y)` at each pen position of the labels. It gives how far the pen moves.
    void forEachDigit(auto draw) const {
        for (int i = 0; i < rules::labels; ++i) {
            std::array<char, 12> text{};
            const char* end =
                std::to_chars(text.data(), text.data() + text.size(), rules::labelNumber(i, tick, hits)).ptr;
            auto [x, y] = labels_[i];
            for (const char* digit = text.data(); digit != end; ++digit) x += draw(*digit - '0', x, y);
        }
    }

    int tick = 0;
    int hits = 0;

private:
    // The grid reaches two cells past the screen.
    static constexpr int cellSide = 32;
    static constexpr int gridColumns = rules::width / cellSide + 5;
    static constexpr int gridRows = rules::height / cellSide + 5;
    /// An enemy in one cell's list.
    struct Entry {
        float x, y;
        int next;
    };

    static int cellOf(float place) { return static_cast<int>(place + 2 * cellSide) / cellSide; }
    /// The shift makes truncating the same as rounding down.
    static int nearest(float place) { return static_cast<int>(place + 1024.5F) - 1024; }
    /// The sparks are a ring, in which each tick's take the place of those that end in it.
    static int firstSparkOf(int birth) { return birth % (rules::sparkLife - 1) * sparksInTick; }

    void fillGrid();
    bool hitsAnEnemy(const rules::Body& bullet) const;

    rules::Dice dice_;
    std::array<rules::Layer, rules::layers> layers_{};
    std::array<rules::Body, rules::enemies> enemies_{};
    std::vector<rules::Body> bullets_;
    std::vector<rules::Body> sparks_{sparksAlive};
    std::array<std::uint8_t, sparksAlive> sparkKinds_{};
    std::array<std::array<int, 2>, rules::labels> labels_{};
    std::array<int, std::size_t{gridColumns} * gridRows> heads_{};
    std::vector<Entry> entries_;
};
