#pragma once

#include "dungeon.hpp"

#include <span>
#include <vector>

/// Finds the polygon that a lamp can see, by casting a ray past each side of each corner of the walls near it. Drawn as
/// a fan, that needs no stencil and no target for each lamp, and touches no pixel that is in shadow.
class Visibility {
public:
    struct Corner {
        float angle;
        float x, y; ///< From the lamp.
    };

    /// In order round the lamp, and within the square of its radius. They last until the next call.
    std::span<const Corner> from(const Dungeon::Lamp& lamp, const Dungeon& dungeon);

private:
    struct Box {
        float left, top, right, bottom;
    };

    /// How many times that step a ray goes before it ends.
    float reachOf(float x, float y) const;
    void castPast(float x, float y);

    float radius_ = 0;
    std::vector<Box> near_;
    std::vector<Corner> corners_;
};
