#pragma once

#include <limner/limner.hpp>

#include <utility>
#include <vector>

namespace limner {

/// A busy game that uses every part of the simulation, so that a difference in any one bit spreads.
class LongScene {
public:
    explicit LongScene(World& world) : world_(world) {
        world.camera.worldWidth = 2000;
        for (int i = 0; i < 60; ++i) spawn();
        world.every(230, [this] {
            things_.erase(things_.begin() + world_.random.integer(1, 59));
            spawn();
        });
    }

    void update() {
        Random& random = world_.random;
        Component& leader = things_.front();
        const Component* previous = &leader;
        for (Component& c : things_) {
            c.hitBottom();
            move::boundTo(c, {.left = 0, .right = 1900, .top = -200});
            move::turnLeft(c, c.speedX / 50);
            if (&c == &leader) continue;
            if (c.crashWith(leader)) move::project(c, 9, random.range(20, 160), 0.3);
            if (c.crashWith(*std::exchange(previous, &c))) {
                move::pointTo(c, leader.x, leader.y);
                move::forward(c, state::distance(c, leader) / 100);
            }
            move::hitObject(c, leader);
            move::decelerate(c, 0.01, 0.01);
        }
        if (random.chance(0.02)) move::glideTo(leader, 700, random.range(0, 1900), world_.camera.y + 200);
        world_.camera.setZoom(1 + trig::sin(leader.x / 300) / 4);
        world_.camera.follow(leader, true);
    }

private:
    // One draw to a statement: compilers evaluate a call's arguments in different orders.
    void spawn() {
        Random& random = world_.random;
        Component& c = things_.emplace_back();
        c.width = random.range(10, 80);
        c.height = random.range(10, 80);
        c.x = random.range(0, 1900);
        c.speedX = random.range(-4, 4);
        c.gravity = random.range(0.1, 0.6);
        c.angularMovement = random.chance(0.3);
        if (random.chance(0.3)) c.enableCircleCollision();
        world_.add(c);
        world_.tween(c, &Component::scale, 900, 2, {.ease = Ease::OutBack});
    }

    World& world_;
    std::vector<Component> things_;
};

} // namespace limner
