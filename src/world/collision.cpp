#include "collision.hpp"

#include "pivot.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

bool valid(const Shape& shape) {
    return shape.radius ? *shape.radius >= 0 : shape.box.width >= 0 && shape.box.height >= 0;
}

struct OrientedBox {
    explicit OrientedBox(const Shape& shape)
        : axes(Transform::rotation(shape.angle)), half{shape.box.width / 2, shape.box.height / 2} {}

    /// The box's half extent along a unit vector.
    double halfExtent(Point along) const {
        return half.x * std::abs(dot(axes.xAxis, along)) + half.y * std::abs(dot(axes.yAxis, along));
    }

    Transform axes;
    Point half;
};

/// The separating axis test: two boxes are apart only if one of their four axes separates them.
bool boxesTouch(const OrientedBox& a, const OrientedBox& b, Point gap) {
    const auto overlapAlong = [&](Point axis) {
        return std::abs(dot(gap, axis)) <= a.halfExtent(axis) + b.halfExtent(axis);
    };
    return overlapAlong(a.axes.xAxis) && overlapAlong(a.axes.yAxis) && overlapAlong(b.axes.xAxis) &&
           overlapAlong(b.axes.yAxis);
}

bool circleTouchesBox(double radius, const OrientedBox& box, Point gap) {
    const Point outside{std::max(std::abs(dot(gap, box.axes.xAxis)) - box.half.x, 0.0),
                        std::max(std::abs(dot(gap, box.axes.yAxis)) - box.half.y, 0.0)};
    return trig::length(outside) <= radius;
}

} // namespace

Shape shapeOf(const Component& c) {
    Shape shape{c.hitBox(), c.changeAngle ? c.angle : 0};
    if (ComponentAccess::isShaped(c) && shape.angle != 0) {
        const Point arm = shape.box.center() - (c.center() + pivotOf(c));
        const Point shift = Transform::rotation(shape.angle)(arm) - arm;
        shape.box.x += shift.x;
        shape.box.y += shift.y;
    }
    if (c.isCircle)
        shape.radius = c.radius;
    else if (c.type == Type::Circle && !ComponentAccess::hitBox(c))
        shape.radius = halfLongerSide(c);
    return shape;
}

Aabb aabbOf(const Shape& shape) {
    if (!valid(shape)) return {};
    if (!shape.radius && shape.angle == 0) return Aabb::of(shape.box);
    const OrientedBox box(shape);
    const Point halfSize =
        shape.radius ? Point{*shape.radius, *shape.radius} : Point{box.halfExtent({1, 0}), box.halfExtent({0, 1})};
    constexpr double rounding = 1e-6; // touches() computes from the centres, which rounds differently
    return Aabb::around(shape.box.center(), halfSize).expanded(rounding);
}

bool touches(const Shape& a, const Shape& b) {
    if (!valid(a) || !valid(b)) return false;
    // Comparing edges, not centres, keeps `x + width` touching `x` whatever the rounding.
    if (!a.radius && !b.radius && a.angle == 0 && b.angle == 0) return Aabb::of(a.box).touches(Aabb::of(b.box));

    const Point gap = b.box.center() - a.box.center();
    if (a.radius && b.radius) return trig::length(gap) <= *a.radius + *b.radius;
    if (a.radius) return circleTouchesBox(*a.radius, OrientedBox(b), gap);
    if (b.radius) return circleTouchesBox(*b.radius, OrientedBox(a), gap);
    return boxesTouch(OrientedBox(a), OrientedBox(b), gap);
}

} // namespace limner
