#pragma once

#include "arena/rules.hpp"

namespace arena {

inline constexpr int viewWidth = 1152;
inline constexpr int viewHeight = 648;

namespace layers {
inline constexpr std::int16_t scorches = 0, fighters = 1, effects = 2, hud = 3;
}

/// A soft white spot, to tint.
inline Image glowImage() {
    return Image("fighter.png").region(288, 0, 144, 144);
}

inline Rect squareAbout(Point center, double side) {
    return {center.x - side / 2, center.y - side / 2, side, side};
}

} // namespace arena
