#include "hero.hpp"

#include <algorithm>

namespace platformer {
namespace {

constexpr double topSpeed = 6;
constexpr double jumpSpeed = 12;
constexpr int graceTicks = 6;

} // namespace

Controls::Controls(Display& display) : Actions(display) {
    bind("left", {"left", "a", "pad.leftStick.left", "pad.left"});
    bind("right", {"right", "d", "pad.leftStick.right", "pad.right"});
    bind("down", {"down", "s", "pad.leftStick.down", "pad.down"});
    bind("jump", {"space", "up", "w", "pad.a"});
}

Hero::Hero(Point start) : AnimatedSprite("hero.png", 36, 48, start.x, start.y), safe_(start) {
    addAnimation("stand", 0, 0, 1);
    addAnimation("run", 0, 3, 5);
    addAnimation("jump", 4, 4, 1);
    physics = true;
    collide = Collide::Slide;
    layer = 1;
}

void Hero::steer(const Controls& controls) {
    const double run = controls.axis("left", "right");
    if (run == 0)
        move::decelerate(*this, 0.6, 0);
    else
        move::accelerate(*this, 0.7 * run, 0, topSpeed, 0);
    if (run != 0) flipX = run < 0;

    jumpWanted_ = controls.pressed("jump") ? graceTicks : std::max(jumpWanted_ - 1, 0);
    jumpAllowed_ = onGround() ? graceTicks : std::max(jumpAllowed_ - 1, 0);
    if (jumpWanted_ > 0 && jumpAllowed_ > 0) {
        gravitySpeed = -jumpSpeed;
        jumpWanted_ = jumpAllowed_ = 0;
        move::sound::play("jump");
    }
    if (controls.strength("down") > 0.8) dropThrough(); // not for a stick that only sags
    gravity = gravitySpeed < 0 && !controls.held("jump") ? 0.9 : 0.5;
}

void Hero::move() {
    const auto firmAt = [&](double offset) { return world()->isSolid({center().x + offset, y + height, 1, 1}); };
    if (onGround() && firmAt(-96) && firmAt(96)) safe_ = {x, y};

    AnimatedSprite::move();
    move::boundTo(*this, {.left = 0, .right = world()->camera.worldWidth - width});

    if (onGround())
        playAnimation(speedX == 0 ? "stand" : "run");
    else
        playAnimation("jump");
    shielded = std::max(shielded - 1, 0);
    alpha = shielded / 5 % 2 == 1 ? 0.3F : 1;
}

void Hero::respawn() {
    move::teleport(*this, safe_.x, safe_.y);
    speedX = gravitySpeed = 0;
}

} // namespace platformer
