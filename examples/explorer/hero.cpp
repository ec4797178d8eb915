#include "hero.hpp"

#include <algorithm>
#include <cmath>

using namespace limner;

namespace explorer {

Controls::Controls(const World& world) {
    const Keyboard& keys = world.keys;
    const Gamepad& pad = world.gamepads[0];
    walk = pad.leftStick;
    if (keys[Key::Left] || keys[Key::A] || pad[PadButton::Left]) walk.x -= 1;
    if (keys[Key::Right] || keys[Key::D] || pad[PadButton::Right]) walk.x += 1;
    if (keys[Key::Up] || keys[Key::W] || pad[PadButton::Up]) walk.y -= 1;
    if (keys[Key::Down] || keys[Key::S] || pad[PadButton::Down]) walk.y += 1;
    walk = walk * (1 / std::max(trig::length(walk), 1.0));
    attack = keys[Key::Space] || pad[PadButton::A];
    confirm = keys.pressed(Key::Enter) || pad.pressed(PadButton::Start);
    mute = keys.pressed(Key::M) || pad.pressed(PadButton::Back);
}

Hero::Hero(const SpriteSheet& frames) : AnimatedSprite(frames) {
    collide = Collide::Slide;
    playAnimation("idle-down");
}

void Hero::steer(const Controls& controls) {
    if (!swinging()) {
        const bool walking = controls.walk != Point{};
        if (walking) face(controls.walk);
        playAnimation((walking ? "walk-" : "idle-") + facingName_);
        if (controls.attack) {
            playAnimation("attack-" + facingName_);
            move::sound::play("swing");
        }
    }
    const Point speed = controls.walk * (swinging() ? 0.4 : 1.6) + knock_;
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
