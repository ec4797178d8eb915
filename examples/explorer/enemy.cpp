#include "enemy.hpp"

using namespace limner;

namespace explorer {

constexpr double sight = 80; // pixels

Enemy::Enemy(const SpriteSheet& frames, const MapObject& object, const Hero& hero)
    : AnimatedSprite(frames, object.x, object.y), health(static_cast<int>(object.properties.number("health", 1))),
      hero_(&hero), pace_(object.properties.number("speed", 0.5)) {
    collide = object.properties.flag("haunts") ? Collide::No : Collide::Slide;
    setCenter({object.x, object.y});
    playAnimation(object.name);
}

void Enemy::move() {
    Random& random = world()->random;
    if (reeling()) {
        --reeling_;
        head(Point{speedX, speedY} * 0.85);
    } else if (hero_->health > 0 && state::distance(*this, *hero_) < sight) {
        head(directionTo(*this, *hero_) * pace_);
    } else if (random.chance(0.02)) {
        // The pull towards home grows as it strays.
        const Point way = trig::direction(random.range(0, 2 * trig::pi)) + Point{aX - x, aY - y} * 0.03;
        head(trig::direction(trig::atan2(way.y, way.x)) * (pace_ / 2));
    }
    color = reeling() ? Color(255, 110, 110) : Color::white();
    Component::move();
}

bool Enemy::hurt() {
    if (reeling()) return false;
    --health;
    reeling_ = 20;
    head(directionTo(*hero_, *this) * 4.5);
    return true;
}

void Enemy::head(Point speed) {
    speedX = speed.x;
    speedY = speed.y;
}

} // namespace explorer
