#pragma once

#include "support/level.hpp"

namespace limner {

/// Whether a body that collides gets along a path with nothing turning it aside.
inline testing::AssertionResult canWalk(World& world, const Path& path, Point size) {
    Component body(size.x, size.y);
    body.setCenter(path.points.front());
    body.collide = Collide::Slide;
    world.add(body);
    world.step();
    for (const Point corner : path.points) {
        body.speedX = corner.x - body.center().x;
        body.speedY = corner.y - body.center().y;
        world.step();
        if (trig::length(body.center() - corner) > 0.001)
            return testing::AssertionFailure() << "it stopped at " << body.center() << " on its way to " << corner;
    }
    return testing::AssertionSuccess();
}

/// The centre of a 16-pixel tile.
inline Point tileCenter(int tx, int ty) {
    return {16.0 * tx + 8, 16.0 * ty + 8};
}

} // namespace limner
