#include "hero.hpp"

#include <algorithm>
#include <cmath>

using namespace limner;

namespace explorer {

Controls::Controls(Display& display) : Actions(display) {
    bindMovement();
    bind("sword", {"space", "pad.a"});
}

Hero::Hero(const SpriteSheet& frames) : AnimatedSprite(frames) {
    collide = Collide::Slide;
    playAnimation("idle-down");
}

void Hero::steer(const Controls& controls) {
    const Point walk = controls.direction();
    if (!swinging()) {
        const bool walking = walk != Point{};
        if (walking) face(walk);
        playAnimation((walking ? "walk-" : "idle-") + facingName_);
        if (controls.held("sword")) {
            playAnimation("attack-" + facingName_);
            move::sound::play("swing");
        }
    }
    const Point speed = walk * (swinging() ? 0.4 : 1.6) + knock_;
    speedX = speed.x;
    speedY = speed.y;
    knock_ = knock_ * 0.8;

    shielded_ = std::max(shielded_ - 1, 0);
    alpha = shielded_ / 4 % 2 == 1 ? 0.4F : 1;
}

void Hero::face(Point way) {
    if (std::abs(way.x) >= std::abs(way.y)) {
        facing_ = {way.x < 0 ? -1.0 : 1.0, 0};
        facingName_ = way.x < 0 ? "left" : "right";
    } else {
        facing_ = {0, way.y < 0 ? -1.0 : 1.0};
        facingName_ = way.y < 0 ? "up" : "down";
    }
}

void Hero::halt(std::string_view clip) {
    stopMove();
    knock_ = {};
    alpha = 1;
    playAnimation(clip);
}

bool Hero::hurt(const Component& attacker) {
    if (shielded_ > 0) return false;
    --health;
    shielded_ = 70;
    knock_ = directionTo(attacker, *this) * 4;
    return true;
}

Rect Hero::reach() const {
    const Point middle = center() + facing_ * 10;
    return {middle.x - 14, middle.y - 16, 28, 28};
}

Point directionTo(const Component& from, const Component& to) {
    const Point gap = to.center() - from.center();
    return trig::direction(trig::atan2(gap.y, gap.x));
}

} // namespace explorer
