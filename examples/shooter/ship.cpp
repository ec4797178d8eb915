#include "ship.hpp"

#include <algorithm>

namespace shooter {

Controls::Controls(Display& display) : Actions(display) {
    bindMovement();
    bind("fire", {"space", "z", "pad.a"});
    bind("slow", {"shift", "pad.leftTrigger", "pad.rightTrigger"});
}

Ship::Ship() : Sprite("ship.png", 64, 72, 2, 3) {
    setCenter({fieldWidth / 2.0, fieldHeight - 100});
    enableCircleCollision(3);
    layer = layers::ship;
}

void Ship::steer(const Controls& controls, Group<>& bolts) {
    const bool creeps = controls.held("slow");
    const Point velocity = controls.direction() * (creeps ? creepSpeed : topSpeed);
    speedX = velocity.x;
    speedY = velocity.y;

    if (reloading_ > 0) --reloading_;
    if (!controls.held("fire") || reloading_ > 0) return;
    reloading_ = 7;
    move::sound::play("shot");
    for (int gun = 0; gun < guns; ++gun) {
        const double side = gun - (guns - 1) / 2.0;
        Component& bolt = bolts.spawn(12, 36, bolt_);
        bolt.setCenter(center() + Point{side * 13, -20});
        bolt.angle = creeps ? 0 : side * 0.06;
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
