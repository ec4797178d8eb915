#include "level.hpp"

#include <algorithm>
#include <utility>

namespace platformer {

Slime::Slime(Sprite look) : Sprite(std::move(look)) {
    physics = true;
    gravity = 0.5;
    collide = Collide::Slide;
}

void Slime::move() {
    if (!alive) return;
    const double way = flipX ? 1 : -1;
    const bool edge = onGround() && !world()->isSolid({center().x + way * width / 2, y + height, 1, height});
    if (edge || onWall() == way || (x - aX) * way > 96) flipX = !flipX;
    speedX = flipX ? 1 : -1;
    Sprite::move();
}

void Slime::squash() {
    alive = false;
    collide = Collide::No;
    world()->tween(*this, &Component::y, 200, y + height);
    world()->tween(*this, &Component::height, 200, 0, {.onDone = &Component::destroy});
}

Lift::Lift(Component look, const Properties& properties)
    : Component(std::move(look)), travel_{properties.number("travelX"), properties.number("travelY")},
      seconds_(properties.number("seconds", 3)) {
    solid = Solid::OneWay;
}

void Lift::move() {
    time_ += world()->deltaTime();
    // A wave with its crests cut off, so that the lift waits at each end.
    const double progress = std::clamp(0.5 - 0.55 * trig::cos(trig::pi * time_ / seconds_), 0.0, 1.0);
    x = aX + travel_.x * progress;
    y = aY + travel_.y * progress;
}

Level::Level(Display& display)
    : map(display.loadMap("level.tmx")), lifts(display), spikes(display), coins(display), slimes(display),
      flags(display) {
    for (MapObject* object : map.objects()) {
        if (object->name == "start") start = {object->x, object->y};
        if (object->type == "lift") lifts.spawn(map.take(*object), object->properties);
        if (object->type == "spikes") spikes.spawn(map.take(*object));
        if (object->type == "coin") coins.spawn(map.take(*object));
        if (object->type == "slime") slimes.spawn(map.take(*object));
        if (object->type == "flag") flags.spawn(map.take(*object));
    }
}

} // namespace platformer
