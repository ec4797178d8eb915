#include "rules.hpp"

#include <algorithm>

namespace arena {
namespace {

struct Block {
    Rect box;
    bool round = false;
};

/// A quarter of the arena. The others are this one, turned about the middle.
constexpr std::array<Block, 11> quarter{{
    {{-100, -100, arenaSide + 100, 100}}, // the rim
    {{260, 260, 240, 40}},
    {{260, 300, 40, 240}},
    {{880, 260, 240, 40}},
    {{640, 560, 240, 40}},
    {{1120, 500, 80, 80}},
    {{660, 110, 80, 80}},
    {{1380, 300, 80, 80}},
    {{1300, 0, 80, 80}},
    {{450, 450, 96, 96}, true},
    {{660, 340, 96, 96}, true},
}};

Rect turned(const Rect& box) {
    return {arenaSide - box.bottom(), box.x, box.height, box.width};
}

} // namespace

std::vector<Component> buildWalls(World& world) {
    std::vector<Component> walls;
    for (auto [box, round] : quarter) {
        for (int turn = 0; turn < 4; ++turn, box = turned(box)) {
            Component& wall = walls.emplace_back(box.width, box.height, Color::white(), box.x, box.y);
            wall.solid = Solid::Block;
            if (round) wall.enableCircleCollision();
            world.fake.add(wall);
        }
    }
    return walls;
}

void revive(Component& body) {
    valueOf(body, Value::Health) = fullHealth;
    valueOf(body, Value::Down) = 0;
    const Point pad = pads.at(valueOf(body, Value::Pad));
    move::teleport(body, pad.x - bodySide / 2, pad.y - bodySide / 2);
    body.hidden = false;
}

void steer(Component& body, const net::Controls& controls) {
    int& reload = valueOf(body, Value::Reload);
    int& down = valueOf(body, Value::Down);
    reload = std::max(reload - 1, 0);
    if (isDown(body)) ++down;
    if (down > graceTicks) {
        body.stopMove();
        if (down >= respawnTicks) revive(body);
        return;
    }

    body.speedX = controls.move.x * runSpeed;
    body.speedY = controls.move.y * runSpeed;
    body.angle = controls.aim;
    if ((controls.buttons & fireButton) != 0 && reload == 0) {
        reload = reloadTicks;
        ++valueOf(body, Value::Shots);
    }
}

Shot trace(const World& world, Point from, double aim, const Group<>& targets) {
    Shot shot{from, from + trig::direction(aim) * beamRange};
    if (const auto wall = world.rayCast(from, shot.to)) shot = {from, wall->point, {}, true};
    if (const auto body = targets.rayCast(from, shot.to)) shot = {from, body->point, body->component};
    return shot;
}

} // namespace arena
