#include <limner/geometry.hpp>
#include <limner/trig.hpp>

namespace limner {

Transform Transform::rotation(double angle) {
    const Point along = trig::direction(angle);
    return {along, {-along.y, along.x}, {}};
}

Transform Transform::inverse() const {
    const double det = determinant();
    Transform result{{yAxis.y / det, -xAxis.y / det}, {-yAxis.x / det, xAxis.x / det}, {}};
    result.origin = -result.direction(origin);
    return result;
}

} // namespace limner
