#include "tiles/object_outline.hpp"

#include "solid/convex_piece.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {

std::vector<Point> unitOutline(const MapObject& object) {
    const Point size{std::abs(object.width), std::abs(object.height)};
    const bool isCapsule = object.shape == MapObject::Shape::Capsule && size.x > 0 && size.y > 0;
    if (object.shape == MapObject::Shape::Ellipse || (isCapsule && size.x == size.y)) return unitEllipse();
    if (!isCapsule) return {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

    // Two half circles, at the ends of its longer side.
    constexpr int steps = 16;
    const double radius = std::min(size.x, size.y) / std::max(size.x, size.y);
    std::vector<Point> points;
    for (const double end : {1.0, -1.0}) {
        for (int i = 0; i <= steps; ++i) {
            const Point toRim = trig::direction(trig::pi * i / steps);
            const Point upright = Point{toRim.x, 1 - radius + toRim.y * radius} * end;
            points.push_back(size.x < size.y ? upright : Point{-upright.y, upright.x});
        }
    }
    return points;
}

} // namespace limner
