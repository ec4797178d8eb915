#include "ship.hpp"

#include <algorithm>

namespace shooter {

Controls::Controls(const World& world) {
    const Keyboard& keys = world.keys;
    const Gamepad& pad = world.gamepads[0];
    fly = pad.leftStick;
    if (keys[Key::Left] || keys[Key::A] || pad[PadButton::Left]) fly.x -= 1;
    if (keys[Key::Right] || keys[Key::D] || pad[PadButton::Right]) fly.x += 1;
    if (keys[Key::Up] || keys[Key::W] || pad[PadButton::Up]) fly.y -= 1;
    if (keys[Key::Down] || keys[Key::S] || pad[PadButton::Down]) fly.y += 1;
    fly = fly * (1 / std::max(trig::length(fly), 1.0));
    fire = keys[Key::Space] || keys[Key::Z] || pad[PadButton::A];
    creep = keys[Key::Shift] || pad.leftTrigger > 0.5 || pad.rightTrigger > 0.5;
    confirm = keys.pressed(Key::Enter) || pad.pressed(PadButton::Start);
    back = keys.pressed(Key::Escape) || pad.pressed(PadButton::Back);
    mute = keys.pressed(Key::M) || pad.pressed(PadButton::Y);
}

Ship::Ship() : Sprite("ship.png", 64, 72, 2, 3) {
    setCenter({fieldWidth / 2.0, fieldHeight - 100});
    enableCircleCollision(3);
    layer = layers::ship;
}

void Ship::steer(const Controls& controls, Group<>& bolts) {
    const double speed = controls.creep ? creepSpeed : topSpeed;
    speedX = controls.fly.x * speed;
    speedY = controls.fly.y * speed;

    if (reloading_ > 0) --reloading_;
    if (!controls.fire || reloading_ > 0) return;
    reloading_ = 7;
    move::sound::play("shot");
    for (int gun = 0; gun < guns; ++gun) {
        const double side = gun - (guns - 1) / 2.0;
        Component& bolt = bolts.spawn(12, 36, bolt_);
        bolt.setCenter(center() + Point{side * 13, -20});
        bolt.angle = controls.creep ? 0 : side * 0.06;
        bolt.speedX = 15 * trig::sin(bolt.angle);
        bolt.speedY = -15 * trig::cos(bolt.angle);
        bolt.blend = Blend::Add;
    }
}

void Ship::move() {
    Sprite::move();
    move::bound(*this);
    angle += (speedX * 0.03 - angle) * 0.2; // leans into a turn
    if (shielded > 0) --shielded;
}

void Ship::update(Canvas& canvas) {
    Sprite::update(canvas);
    const Point core = center();
    canvas.fillCircle(core.x, core.y, radius + 3, "#e01040");
    canvas.fillCircle(core.x, core.y, radius + 0.5, "white");
    if (shielded == 0) return;
    canvas.alpha = std::min(shielded / 45.0, 1.0);
    canvas.fillCircle(core.x, core.y, 46, "#58b8ff30");
    canvas.strokeCircle(core.x, core.y, 46, "#b4ecff", 2);
}

} // namespace shooter
