#include "hero.hpp"

#include <algorithm>

using namespace limner;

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
    confirm = keys.pressed(Key::Enter) || keys.pressed(Key::Space) || pad.pressed(PadButton::A) ||
              pad.pressed(PadButton::Start) || world.mouse.pressed(MouseButton::Left);
}

Hero::Hero(const Art& art, const Level& level)
    : Component(36, 48, art.standing, level.start.x, level.start.y), art_(&art), level_(&level), safe_(level.start) {
    physics = true;
    bounce = 0;
    layer = 1;
}

void Hero::steer(const Controls& controls) {
    if (controls.run == 0)
        move::decelerate(*this, 0.6, 0);
    else
        move::accelerate(*this, 0.7 * controls.run, 0, topSpeed, 0);
    if (controls.run != 0) flipX = controls.run < 0;

    jumpWanted_ = controls.jump ? graceTicks : std::max(jumpWanted_ - 1, 0);
    jumpAllowed_ = standingOn ? graceTicks : std::max(jumpAllowed_ - 1, 0);
    if (jumpWanted_ > 0 && jumpAllowed_ > 0) {
        gravitySpeed = -jumpSpeed;
        jumpWanted_ = jumpAllowed_ = 0;
    }
    gravity = gravitySpeed < 0 && !controls.holdJump ? 0.9 : 0.5;
}

void Hero::move() {
    const Rect before = box();
    Component::move();
    move::boundTo(*this, {.left = 0, .right = level_->width - width});

    standingOn = nullptr;
    for (const Ledge& ledge : level_->ledges) {
        if (before.bottom() <= ledge.y) {
            if (move::hitObject(*this, ledge)) standingOn = &ledge;
        } else if (ledge.solid && crashWith(ledge)) {
            x = before.x < ledge.x ? ledge.x - width : ledge.box().right();
            speedX = 0;
        }
    }
    if (standingOn && standingOn->solid)
        safe_ = {std::clamp(x, standingOn->x + tile, standingOn->box().right() - 2 * tile), y};
    animate();
}

void Hero::animate() {
    if (!standingOn)
        image = art_->jumping;
    else
        image = speedX == 0 ? art_->standing : art_->running[static_cast<int>(x / 30) % 2];
    shielded = std::max(shielded - 1, 0);
    alpha = shielded / 5 % 2 == 1 ? 0.3F : 1;
}

void Hero::respawn() {
    move::teleport(*this, safe_.x, safe_.y);
    speedX = gravitySpeed = 0;
}
