#include "dungeon.hpp"

#include <cstdlib>

namespace {

void advance(Dungeon::Body& body) {
    const auto [left, top, width, height] = body.bounds;
    if (body.x < left || body.x > left + width) body.speedX = -body.speedX;
    if (body.y < top || body.y > top + height) body.speedY = -body.speedY;
    body.x += body.speedX;
    body.y += body.speedY;
}

} // namespace

// A braced list is evaluated in order, so the rolls in one are too.
Dungeon::Dungeon(std::uint32_t seed) : dice_(seed) {
    for (auto& column : cells[0])
        for (int& cell : column) cell = roll(tileKinds);
    for (auto& column : cells[1])
        for (int& cell : column) cell = roll(4) == 0 ? roll(tileKinds) : noTile;
    rollWalls();

    constexpr limner::PixelRect room{0, 0, width - side, height - side};
    for (Body& sprite : sprites)
        sprite = {roll(room.width) + 0.125F, roll(room.height) + 0.125F, rollSpeed(), rollSpeed(), room};

    constexpr std::array<std::uint32_t, 6> colors{0xffb060, 0x60a0ff, 0xff6070, 0x70ff90, 0xffffff, 0xd080ff};
    for (int i = 0; i < std::ssize(lamps); ++i) {
        const limner::PixelRect corridor{0, 48 + 192 * (i % 4), width, 64};
        const int left = 320 * (i / 4);
        lamps[i] = {{left + roll(320) + 0.125F, corridor.y + roll(64) + 0.125F, rollSpeed(), rollSpeed(), corridor},
                    160.0F + roll(121),
                    colors[i % colors.size()]};
    }
}

void Dungeon::rollWalls() {
    walls = {{0, 0, columns, 1}, {0, rows - 1, columns, 1}};
    for (const int strip : {4, 10, 16}) {
        for (int column = roll(4); column < columns - 4;) {
            const int across = 1 + roll(4);
            const int down = 1 + roll(3);
            walls.push_back({column, strip + roll(4 - down), across, down});
            column += across + 1 + roll(4);
        }
    }
    for (auto& column : cells[wallLayer]) column.fill(noTile);
    for (const limner::PixelRect& wall : walls)
        for (int column = wall.x; column < wall.x + wall.width; ++column)
            for (int row = wall.y; row < wall.y + wall.height; ++row) cells[wallLayer][column][row] = roll(tileKinds);
}

void Dungeon::step() {
    ++tick_;
    for (Body& sprite : sprites) advance(sprite);
    for (Lamp& lamp : lamps) advance(lamp);
}

int Dungeon::scroll(int layer) const {
    constexpr int farthest = (columns * side - width) >> wallLayer;
    return (farthest - std::abs(farthest - tick_ % (2 * farthest))) << layer;
}
