#pragma once

#include <limner/geometry.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace limner {

constexpr double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

/// The half width and half height of a shape's bounding box. A shape is a transform of the square from (-1, -1) to (1,
/// 1).
inline Point halfSizeOf(const Transform& shape) {
    return {std::abs(shape.xAxis.x) + std::abs(shape.yAxis.x), std::abs(shape.xAxis.y) + std::abs(shape.yAxis.y)};
}

/// The shape of a box: the transform that maps that square onto `box` and then applies `outer`.
inline Transform boxTransform(const Transform& outer, const Rect& box) {
    return {outer.xAxis * (box.width / 2), outer.yAxis * (box.height / 2), outer(box.center())};
}

/// An axis-aligned bounding box, edges included. It is empty by default, and a union ignores an empty box.
struct Aabb {
    static constexpr double infinity = std::numeric_limits<double>::infinity();

    double left = infinity;
    double top = infinity;
    double right = -infinity;
    double bottom = -infinity;

    static constexpr Aabb of(const Rect& r) { return {r.x, r.y, r.right(), r.bottom()}; }
    static constexpr Aabb around(Point center, Point halfSize = {}) {
        return {center.x - halfSize.x, center.y - halfSize.y, center.x + halfSize.x, center.y + halfSize.y};
    }
    static Aabb of(const Transform& shape) { return around(shape.origin, halfSizeOf(shape)); }
    static constexpr Aabb of(std::span<const Point> points) {
        Aabb all;
        for (const Point point : points) all = all | around(point);
        return all;
    }

    /// Also true if an edge is NaN.
    constexpr bool empty() const { return !(left <= right && top <= bottom); }
    constexpr Rect rect() const { return {left, top, right - left, bottom - top}; }
    constexpr bool touches(const Aabb& o) const {
        return left <= o.right && o.left <= right && top <= o.bottom && o.top <= bottom;
    }
    constexpr bool contains(const Aabb& o) const {
        return left <= o.left && o.right <= right && top <= o.top && o.bottom <= bottom;
    }
    constexpr Aabb expanded(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    /// The bounds of this box over the whole of a move.
    constexpr Aabb swept(Point by) const { return *this | (*this + by); }

    friend constexpr Aabb operator+(const Aabb& e, Point by) {
        return {e.left + by.x, e.top + by.y, e.right + by.x, e.bottom + by.y};
    }
    friend constexpr Aabb operator|(const Aabb& a, const Aabb& b) {
        return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                std::max(a.bottom, b.bottom)};
    }
    friend constexpr Aabb operator&(const Aabb& a, const Aabb& b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
};

} // namespace limner
