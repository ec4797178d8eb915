#pragma once

#include <cstdint>

namespace limner {

/// A place or an offset in pixels. y grows downwards.
struct Point {
    double x = 0;
    double y = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator-(Point p) { return {-p.x, -p.y}; }
    friend constexpr Point operator*(Point p, double k) { return {p.x * k, p.y * k}; }
    friend constexpr bool operator==(Point, Point) = default;
};

/// An upright box, from its top-left corner.
struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    constexpr double right() const { return x + width; }
    constexpr double bottom() const { return y + height; }
    constexpr Point center() const { return {x + width / 2, y + height / 2}; }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// A box of whole pixels.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    friend constexpr bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// A side of the canvas, or its middle.
enum class Side : std::uint8_t { Top, Bottom, Left, Right, Center };

/// An affine map: where the unit vectors and the origin land.
struct Transform {
    Point xAxis{1, 0};
    Point yAxis{0, 1};
    Point origin;

    static constexpr Transform translation(Point by) { return {{1, 0}, {0, 1}, by}; }
    static constexpr Transform scaling(double x, double y) { return {{x, 0}, {0, y}, {}}; }
    /// Clockwise on screen, in radians.
    static Transform rotation(double angle);

    /// Maps an offset, which the origin does not affect.
    constexpr Point direction(Point p) const { return xAxis * p.x + yAxis * p.y; }
    constexpr Point operator()(Point p) const { return direction(p) + origin; }
    constexpr double determinant() const { return xAxis.x * yAxis.y - xAxis.y * yAxis.x; }
    Transform inverse() const;

    /// Applies `inner` first.
    friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
        return {outer.direction(inner.xAxis), outer.direction(inner.yAxis), outer(inner.origin)};
    }
};

} // namespace limner
