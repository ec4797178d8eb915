#pragma once

#include <limner/component.hpp>

namespace limner {

/// A component's pivot, from its centre and before rotation.
Point pivotOf(const Component& c);
/// How far its picture's centre moves when that turns and scales about the pivot.
Point pivotShift(const Component& c, double angle);
/// The same at its own angle.
inline Point pivotShift(const Component& c) {
    return pivotShift(c, c.changeAngle ? c.angle : 0);
}
/// Component::hitBox(), from the component's own x and y.
Rect localHitBox(const Component& c);

} // namespace limner
