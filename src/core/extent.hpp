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

/// How far a shape, as a map of the square from (-1, -1) to (1, 1), extends from its centre, across and down.
inline Point reachOf(const Transform& shape) {
    return {std::abs(shape.xAxis.x) + std::abs(shape.yAxis.x), std::abs(shape.xAxis.y) + std::abs(shape.yAxis.y)};
}

/// The map from that square onto a box that `outer` then transforms.
inline Transform placed(const Transform& outer, const Rect& box) {
    return {outer.xAxis * (box.width / 2), outer.yAxis * (box.height / 2), outer(box.center())};
}

/// An upright box by its edges, which belong to it. It starts as nothing, which a union with another leaves out.
struct Extent {
    static constexpr double far = std::numeric_limits<double>::infinity();

    double left = far;
    double top = far;
    double right = -far;
    double bottom = -far;

    static constexpr Extent of(const Rect& r) { return {r.x, r.y, r.right(), r.bottom()}; }
    static constexpr Extent around(Point center, Point reach = {}) {
        return {center.x - reach.x, center.y - reach.y, center.x + reach.x, center.y + reach.y};
    }
    static Extent of(const Transform& shape) { return around(shape.origin, reachOf(shape)); }
    static constexpr Extent of(std::span<const Point> points) {
        Extent all;
        for (const Point point : points) all = all | around(point);
        return all;
    }

    /// True for NaN too.
    constexpr bool empty() const { return !(left <= right && top <= bottom); }
    constexpr Rect rect() const { return {left, top, right - left, bottom - top}; }
    constexpr bool touches(const Extent& o) const {
        return left <= o.right && o.left <= right && top <= o.bottom && o.top <= bottom;
    }
    constexpr bool holds(const Extent& o) const {
        return left <= o.left && o.right <= right && top <= o.top && o.bottom <= bottom;
    }
    constexpr Extent grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    /// All that it passes over in a move.
    constexpr Extent swept(Point by) const { return *this | (*this + by); }

    friend constexpr Extent operator+(const Extent& e, Point by) {
        return {e.left + by.x, e.top + by.y, e.right + by.x, e.bottom + by.y};
    }
    friend constexpr Extent operator|(const Extent& a, const Extent& b) {
        return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
                std::max(a.bottom, b.bottom)};
    }
    friend constexpr Extent operator&(const Extent& a, const Extent& b) {
        return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
                std::min(a.bottom, b.bottom)};
    }
};

} // namespace limner
