#include "bullets.hpp"

namespace shooter {

Bullets::Bullets(World& world) : Group(world, {.destroyOutside = true}) {
    const Image sheet("bullets.png");
    for (int i = 0; Image & look : looks_) look = sheet.region(16 * i++, 0, 16, 16);
}

void Bullets::fire(const Component& from, Point speed, Hue hue) {
    Component& bullet = spawn(16, 16, looks_[static_cast<std::size_t>(hue)]);
    bullet.setCenter(from.center() + speed * (0.4 * from.width / trig::length(speed)));
    bullet.speedX = speed.x;
    bullet.speedY = speed.y;
    bullet.layer = layers::bullets;
    bullet.enableCircleCollision(3); // the glow is harmless
}

void Bullets::fan(const Component& from, int count, double angle, double step, double speed, Hue hue) {
    for (int i = 0; i < count; ++i) fire(from, trig::direction(angle + step * (i - (count - 1) / 2.0)) * speed, hue);
}

void Bullets::ring(const Component& from, int count, double angle, double speed, Hue hue) {
    fan(from, count, angle, fullTurn / count, speed, hue);
}

double aim(const Component& from, const Component& to) {
    const Point way = to.center() - from.center();
    return trig::atan2(way.y, way.x);
}

} // namespace shooter
