#pragma once

#include "aabb.hpp"

#include <limner/component.hpp>

namespace limner {

/// A component's speeds and its gravitySpeed as one vector in the world.
Point velocityOf(const Component& c);
void setVelocity(Component& c, Point to);

/// Reflects the part of `vector` that points into a surface, scaled by `bounce`. A `bounce` of 0 slides along the
/// surface.
inline Point reflected(Point vector, Point normal, double bounce = 0) {
    return vector - normal * ((1 + bounce) * std::min(dot(vector, normal), 0.0));
}

} // namespace limner
