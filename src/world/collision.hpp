#pragma once

#include "aabb.hpp"
#include "component_access.hpp"

#include <limner/component.hpp>

#include <optional>

namespace limner {

/// A box rotated about its centre or, if there is a radius, a circle about that centre.
struct Shape {
    Rect box;
    double angle = 0;
    std::optional<double> radius{};
};

Shape shapeOf(const Component& c);

/// Whether two shapes share a point. Symmetric, and false if either has a negative or NaN size.
bool touches(const Shape& a, const Shape& b);

/// The shape's bounding box. It is empty if the shape has a negative or NaN size.
Aabb aabbOf(const Shape& shape);

/// Whether a component's shape is the axis-aligned box of its x, y, width and height.
inline bool isPlainBox(const Component& c) {
    return c.angle == 0 && !c.isCircle && (c.type == Type::Rect || c.type == Type::Image) &&
           !ComponentAccess::isShaped(c);
}

inline Aabb aabbOf(const Component& c) {
    return isPlainBox(c) ? Aabb{c.x, c.y, c.x + c.width, c.y + c.height} : aabbOf(shapeOf(c));
}

inline bool passes(const Component& c, const QueryFilter& filter) {
    return &c != filter.ignoring && (c.collisionLayers & filter.mask) != 0;
}

/// Whether a component is a child of another, at any depth.
inline bool isAttachedTo(const Component& c, const Component* ancestor) {
    for (const Component* each = &c; ancestor && ComponentAccess::attachment(*each);)
        if (each = each->parent(); each == ancestor) return true;
    return false;
}

/// Whether it is an obstacle to a query. What a body carries is not in its own way.
inline bool blocks(const Component& c, const QueryFilter& filter) {
    return c.solid != Solid::No && passes(c, filter) && !isAttachedTo(c, filter.ignoring);
}

} // namespace limner
