#include <limner/move.hpp>

#include "component_access.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>
#include <limner/world.hpp>

#include <algorithm>
#include <cmath>

namespace limner::move {

void forward(Component& c, double speed) {
    // moveAngle() applies the angle itself.
    const Point along = c.angularMovement ? Point{1, 1} : trig::direction(c.angle);
    c.speedX = speed * along.x;
    c.speedY = speed * along.y;
}

void backward(Component& c, double speed) {
    forward(c, -speed);
}

void turnLeft(Component& c, double angle) {
    c.changeAngle = true;
    c.angle += angle;
}

void turnRight(Component& c, double angle) {
    turnLeft(c, -angle);
}

void circle(Component& c, double degrees) {
    c.physics = true;
    turnLeft(c, trig::radians(degrees));
}

void pointTo(Component& c, double x, double y) {
    c.angle = trig::atan2(y - c.y, x - c.x);
}

void teleport(Component& c, double x, double y) {
    c.x = x;
    c.y = y;
    c.jumped();
}

void setX(Component& c, double x) {
    teleport(c, x, c.y);
}

void setY(Component& c, double y) {
    teleport(c, c.x, y);
}

void position(Component& c, Side where, double offset) {
    const World* world = worldFor(c, "move::position()");
    if (!world) return;
    const Rect box = localBox(c);
    const Point room{world->width() - box.width, world->height() - box.height};
    Point corner = room * 0.5;
    switch (where) {
    case Side::Top: corner.y = offset; break;
    case Side::Bottom: corner.y = room.y - offset; break;
    case Side::Left: corner.x = offset; break;
    case Side::Right: corner.x = room.x - offset; break;
    case Side::Center: break;
    }
    const Point place{corner.x - box.x, corner.y - box.y};
    if (c.stayFixed || ComponentAccess::isFixed(c)) {
        c.aX = place.x;
        c.aY = place.y;
    }
    teleport(c, place.x, place.y);
    Tweens::cancelMotion(c);
    c.stopMove();
}

void bound(Component& c) {
    const World* world = worldFor(c, "move::bound()");
    if (!world) return;
    const Rect box = localBox(c);
    boundTo(c, {0 - box.x, world->width() - box.right(), 0 - box.y, world->height() - box.bottom()});
}

void boundTo(Component& c, const Bounds& bounds) {
    c.x = std::max(std::min(c.x, bounds.right.value_or(unlimited)), bounds.left.value_or(-unlimited));
    c.y = std::max(std::min(c.y, bounds.bottom.value_or(unlimited)), bounds.top.value_or(-unlimited));
}

void accelerate(Component& c, double ax, double ay, double maxX, double maxY) {
    c.speedX = std::clamp(c.speedX + ax, 0 - std::abs(maxX), std::abs(maxX));
    c.speedY = std::clamp(c.speedY + ay, 0 - std::abs(maxY), std::abs(maxY));
}

void decelerate(Component& c, double dx, double dy) {
    const auto slowed = [](double speed, double by) {
        return std::abs(speed) > std::abs(by) ? speed - std::copysign(by, speed) : 0;
    };
    c.speedX = slowed(c.speedX, dx);
    c.speedY = slowed(c.speedY, dy);
}

bool hitObject(Component& c, const Component& other) {
    c.physics = true;
    return &c != &other && c.crashWith(other) && c.hitBottom(other.hitBox().y);
}

void glideX(Component& c, double ms, double x) {
    if (World* world = worldFor(c, "a glide")) world->tween(c, &Component::x, ms, x);
}

void glideY(Component& c, double ms, double y) {
    if (World* world = worldFor(c, "a glide")) world->tween(c, &Component::y, ms, y);
}

void glideTo(Component& c, double ms, double x, double y) {
    glideX(c, ms, x);
    glideY(c, ms, y);
}

void project(Component& c, double speed, double degrees, double gravity, std::optional<double> ground) {
    const World* world = worldFor(c, "move::project()");
    if (!world) return;
    const Point along = trig::direction(trig::radians(degrees));
    c.speedX = speed * along.x;
    c.speedY = -speed * along.y;
    world->internals().tweens.launch(c, gravity, ground.value_or(world->height()));
}

Component stamp(const Component& c) {
    Component copy;
    static_cast<ComponentFields&>(copy) = static_cast<const ComponentFields&>(c);
    ComponentAccess::copyExtras(c, copy);
    return copy;
}

void clearStamp(Component& c) {
    c.hide();
}

void dot(const Component& c) {
    if (World* world = worldFor(c, "move::dot()")) world->canvas.fillCircle(c.x, c.y, 2, c.color);
}

} // namespace limner::move

namespace limner::state {

double distance(const Component& a, const Component& b) {
    return trig::length({b.x - a.x, b.y - a.y});
}

Rect rect(const Component& c) {
    return c.box();
}

std::string pos(const Component& c) {
    return numberText(c.x) + "," + numberText(c.y);
}

double angle(const Component& c) {
    return c.angle;
}

bool physics(const Component& c) {
    return c.physics;
}

bool changeAngle(const Component& c) {
    return c.changeAngle;
}

} // namespace limner::state
