// The rules, which the game and the server share. The server judges by them. The game uses them to move its own slime
// without waiting for the server, and to play alone when there is none.
#pragma once

#include <limner/net.hpp>

#include <algorithm>

using namespace limner;

constexpr int width = 800, height = 450;
constexpr int goal = 10;        // coins
constexpr double speed = 4;     // pixels a tick, of which a second has 60
constexpr double bugPace = 0.6; // as a share of that

constexpr int slimeKind = 0, bugKind = 1, coinKind = 2;

/// Pictures do not travel, so each program makes its own sprite for a kind of thing.
inline Component& spawnThing(World& world, int kind, net::PlayerId player = 0) {
    if (kind == coinKind) return world.spawn<Sprite>("assets/coin.png", 24, 24, 4, 8, 388, 213);
    if (kind == bugKind) return world.spawn<Sprite>("assets/bug.png", 48, 48, 2, 5, 740, 380);
    const int color = int(player % 6); // a row of the sheet
    auto& slime = world.spawn<AnimatedSprite>("assets/slimes.png", 42, 30, 100, 90 + 55 * color);
    slime.addAnimation("wobble", 2 * color, 2 * color + 1, 14);
    slime.playAnimation("wobble");
    return slime;
}

/// One tick of a player's controls. It must change the body alone, since the game may run it again for past ticks.
inline void walk(Component& body, const net::Controls& controls) {
    body.speedX = std::clamp(speed * controls.move.x, -body.x, width - body.width - body.x);
    body.speedY = std::clamp(speed * controls.move.y, -body.y, height - body.height - body.y);
}

/// The bug's controls.
inline net::Controls chase(const Component& bug, const Component& coin) {
    if (coin.hidden) return {};
    const Point way = coin.center() - bug.center();
    return {.move = trig::direction(trig::atan2(way.y, way.x)) * bugPace};
}

/// The coin, and who gets it.
struct Race {
    Component& coin;
    int rest = 0; // ticks until the next round

    void update(Random& random, const std::vector<net::Player*>& players) {
        if (rest == 1)
            for (net::Player* player : players) player->score = 0;
        if (rest > 0) rest -= 1;
        for (net::Player* player : players) {
            if (rest > 0 || !player->connected || !player->body->crashWith(coin)) continue;
            move::setX(coin, random.range(20, width - 44));
            move::setY(coin, random.range(60, height - 60));
            if (++player->score == goal) rest = 180;
        }
        coin.hidden = rest > 0;
    }
};
