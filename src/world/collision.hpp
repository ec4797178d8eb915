#pragma once

#include "extent.hpp"

#include <limner/component.hpp>

#include <optional>

namespace limner {

/// A box turned about its centre or, given a radius, a circle about that centre.
struct Shape {
    Rect box;
    double angle = 0;
    std::optional<double> radius{};
};

Shape shapeOf(const Component& c);

/// Whether two shapes share a point. Symmetric, and false if either has a negative or NaN size.
bool touches(const Shape& a, const Shape& b);

/// A box round it, which is empty if it touches nothing.
Extent extentOf(const Shape& shape);

/// Whether its shape is simply its x, y, width and height, as most are.
inline bool isPlainBox(const Component& c) {
    return c.angle == 0 && !c.isCircle && (c.type == Type::Rect || c.type == Type::Image);
}

inline Extent extentOf(const Component& c) {
    return isPlainBox(c) ? Extent{c.x, c.y, c.x + c.width, c.y + c.height} : extentOf(shapeOf(c));
}

} // namespace limner
