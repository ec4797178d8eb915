#include "visibility.hpp"

#include <algorithm>
#include <cmath>

std::span<const Visibility::Corner> Visibility::from(const Dungeon::Lamp& lamp, const Dungeon& dungeon) {
    constexpr int litRim = 8;
    radius_ = lamp.radius;
    const float x = lamp.x + dungeon.scroll(Dungeon::wallLayer);
    const auto edge = [&](int cell, int inset, float origin) {
        return std::clamp(cell * Dungeon::side + inset - origin, -radius_, radius_);
    };
    near_.clear();
    for (const limner::PixelRect& wall : dungeon.walls) {
        const Box box{edge(wall.x, litRim, x), edge(wall.y, litRim, lamp.y), edge(wall.x + wall.width, -litRim, x),
                      edge(wall.y + wall.height, -litRim, lamp.y)};
        if (box.left < box.right && box.top < box.bottom) near_.push_back(box);
    }

    corners_.clear();
    const auto castPastCorners = [this](const Box& box) {
        for (const float across : {box.left, box.right})
            for (const float down : {box.top, box.bottom}) castPast(across, down);
    };
    castPastCorners({-radius_, -radius_, radius_, radius_});
    for (const Box& box : near_) castPastCorners(box);
    std::sort(corners_.begin(), corners_.end(), [](const Corner& a, const Corner& b) { return a.angle < b.angle; });
    return corners_;
}

float Visibility::reachOf(float x, float y) const {
    const float perX = 1 / x, perY = 1 / y;
    float reach = radius_ / std::max(std::abs(x), std::abs(y));
    for (const auto [left, top, right, bottom] : near_) {
        const float enters = std::max(std::min(left * perX, right * perX), std::min(top * perY, bottom * perY));
        const float leaves = std::min(std::max(left * perX, right * perX), std::max(top * perY, bottom * perY));
        if (enters > 0 && enters < leaves) reach = std::min(reach, enters);
    }
    return reach;
}

void Visibility::castPast(float x, float y) {
    constexpr float turn = 1e-4F;
    const float before = reachOf(x + y * turn, y - x * turn);
    const float after = reachOf(x - y * turn, y + x * turn);
    if (std::max(before, after) < 0.99F) return; // the corner is hidden
    const float angle = std::atan2(y, x);
    corners_.push_back({angle - turn, x * before, y * before});
    if (std::abs(after - before) > 0.01F) corners_.push_back({angle + turn, x * after, y * after});
}
