#pragma once

#include "support/common.hpp"

namespace limner {

/// A map of 16-pixel tiles: # a block, = a one-way plank, / and \ slopes, a and b the halves of a gentle slope.
inline TileMap levelOf(World& world, const std::vector<std::string>& plan) {
    const auto shaped = [](std::vector<Point> points) {
        TileKind kind("tan", Solid::Block);
        kind.shapes = {{std::move(points)}};
        return kind;
    };
    TileMap::Rows rows;
    for (const std::string& line : plan) {
        rows.emplace_back();
        for (const char mark : line)
            rows.back().push_back(static_cast<TileId>(std::string_view("#=/\\ab").find(mark) + 1));
    }
    return {world,
            {16, 16},
            {{"gray", Solid::Block},
             {"brown", Solid::OneWay},
             {"tan", Solid::SlopeRight},
             {"tan", Solid::SlopeLeft},
             shaped({{0, 16}, {16, 8}, {16, 16}}),
             shaped({{0, 8}, {16, 0}, {16, 16}, {0, 16}})},
            rows};
}

inline Component walker(double x, double y, double width = 10, double height = 14) {
    Component c(width, height, "cyan", x, y);
    c.physics = true;
    c.gravity = 0.5;
    c.collide = Collide::Slide;
    return c;
}

inline Component solidBox(const Rect& box, Solid solid = Solid::Block) {
    Component c(box.width, box.height, "gray", box.x, box.y);
    c.solid = solid;
    return c;
}

} // namespace limner
