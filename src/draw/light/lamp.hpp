#pragma once

#include "aabb.hpp"

#include <limner/color.hpp>

namespace limner {

class Component;

/// A Light as one frame shows it. Every number is finite.
struct Lamp {
    Point at;
    double radius;
    double softness;
    Point direction; ///< A unit vector.
    double halfCone; ///< In radians. 0 is all round.
    double intensity;
    Color color;
    bool shadows;
    const Component* carrier;

    Aabb bounds() const { return Aabb::around(at, {radius, radius}); }
};

} // namespace limner
