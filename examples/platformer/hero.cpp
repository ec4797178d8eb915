#include "hero.hpp"

#include <algorithm>

namespace platformer {
namespace {

constexpr double topSpeed = 6;
constexpr double jumpSpeed = 12;
constexpr int graceTicks = 6;

} // namespace

Controls::Controls(const World& world) {
    const Keyboard& keys = world.keys;
    const Gamepad& pad = world.gamepads[0];
    const bool right = keys[Key::Right] || keys[Key::D] || pad[PadButton::Right];
    const bool left = keys[Key::Left] || keys[Key::A] || pad[PadButton::Left];
    run = right || left ? (right ? 1 : 0) - (left ? 1 : 0) : pad.leftStick.x;
    jump = keys.pressed(Key::Space) || keys.pressed(Key::Up) || keys.pressed(Key::W) || pad.pressed(PadButton::A);
    holdJump = keys[Key::Space] || keys[Key::Up] || keys[Key::W] || pad[PadButton::A];
    drop = keys[Key::Down] || keys[Key::S] || pad[PadButton::Down] || pad.leftStick.y > 0.8;
    confirm = keys.pressed(Key::Enter) || keys.pressed(Key::Space) || pad.pressed(PadButton::A) ||
              pad.pressed(PadButton::Start) || world.mouse.pressed(MouseButton::Left);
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
    if (controls.run == 0)
        move::decelerate(*this, 0.6, 0);
    else
        move::accelerate(*this, 0.7 * controls.run, 0, topSpeed, 0);
    if (controls.run != 0) flipX = controls.run < 0;

    jumpWanted_ = controls.jump ? graceTicks : std::max(jumpWanted_ - 1, 0);
    jumpAllowed_ = onGround() ? graceTicks : std::max(jumpAllowed_ - 1, 0);
    if (jumpWanted_ > 0 && jumpAllowed_ > 0) {
        gravitySpeed = -jumpSpeed;
        jumpWanted_ = jumpAllowed_ = 0;
        move::sound::play("jump");
    }
    if (controls.drop) dropThrough();
    gravity = gravitySpeed < 0 && !controls.holdJump ? 0.9 : 0.5;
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
