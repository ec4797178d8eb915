#include "solid/velocity.hpp"

#include <limner/trig.hpp>

namespace limner {

Point velocityOf(const Component& c) {
    const Point heading = c.angularMovement ? trig::direction(c.angle) : Point{1, 1};
    return {c.speedX * heading.x, c.speedY * heading.y + (c.physics || c.angularMovement ? c.gravitySpeed : 0)};
}

void setVelocity(Component& c, Point to) {
    const Point from = velocityOf(c);
    if (to == from) return;
    if (c.angularMovement) {
        // The speeds are along the component's angle, so a bounce changes the angle and a slide keeps the speeds.
        c.gravitySpeed = to.y == from.y ? c.gravitySpeed : 0;
        if (c.collide != Collide::Bounce) return;
        c.angle = trig::atan2(to.y, to.x);
        c.speedX = c.speedY = trig::length(to);
        return;
    }
    c.speedX = to.x;
    if (to.y == from.y) return;
    const bool falls = c.physics && c.gravity != 0;
    c.speedY = falls ? 0 : to.y;
    c.gravitySpeed = falls ? to.y : 0;
}

} // namespace limner
