#include "foundry.hpp"

namespace brawler {

Crate::Crate(const MapObject& place) : Component(16, 16, Image("crate.png"), place.x, place.y), homeX_(place.x) {
    physics = pushable = true;
    gravity = pull;
    solid = Solid::Block;
    collide = Collide::Slide;
}

void Crate::move() {
    if (onGround()) move::decelerate(*this, 0.2, 0);
    Component::move();
}

void Crate::knock(double side) {
    speedX = 4 * side;
    gravitySpeed = -3;
}

void Crate::restock() {
    move::teleport(*this, homeX_, 24);
    stopMove();
}

Foundry::Foundry(World& world, TileMap level) : map(std::move(level)), crates(world), lifts(world) {
    for (const MapObject* start : map.objects("Start")) starts.push_back(start->box().center());
    for (const MapObject* crate : map.objects("Crate")) crates.spawn(*crate);
    for (const MapObject* place : map.objects("Lift")) {
        Component& lift = lifts.spawn(place->width, place->height, Image("lift.png"), place->x, place->y);
        lift.solid = Solid::OneWay;
        const Properties& fields = place->properties;
        const double ms = 1000 * fields.number("seconds");
        const TweenOptions toAndFro{.ease = Ease::InOutSine, .repeat = -1, .yoyo = true};
        world.tween(lift, &Component::x, ms, fields.number("to.x") - lift.width / 2, toAndFro);
        world.tween(lift, &Component::y, ms, fields.number("to.y") - map.tileHeight() / 2, toAndFro);
    }
    if (const MapObject* pool = map.object("Lava"))
        lava = Component(pool->width, pool->height, Color(), pool->x, pool->y);
    lava.hidden = true;
    world.add(lava);
}

} // namespace brawler
