#pragma once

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

} // namespace limner
