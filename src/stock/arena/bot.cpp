#include "bot.hpp"

#include <algorithm>
#include <cmath>

namespace arena {
namespace {

constexpr int planTicks = 12;
constexpr int reactionTicks = 36; ///< It holds its fire for this long before each burst.
constexpr int burstTicks = 54;
constexpr double eyesight = 420;
constexpr double fightingDistance = 260;
constexpr double pace = 0.72; ///< Its share of a player's speed.

double angleOf(Point way) {
    return trig::atan2(way.y, way.x);
}

double turnTowards(double from, double to, double most) {
    return from + std::clamp(std::remainder(to - from, 2 * trig::pi), -most, most);
}

/// A newcomer who has neither moved nor fired may still be finding the keys.
bool isFairGame(const net::Player& player) {
    Component& body = *player.body;
    const bool isNew = shotCount(body) == 0 && body.center() == pads[valueOf(body, Value::Pad)];
    return player.connected && !body.hidden && !isNew;
}

} // namespace

net::Controls Bot::think(net::Room& room, Component& body) {
    if (isDown(body)) {
        *this = Bot(id_);
        return {.aim = body.angle};
    }
    if (ticks_++ % planTicks == 0) plan(room, body);

    const Point move = trig::direction(heading_) * pace;
    if (!foe_ || foe_->hidden) return {.move = move, .aim = turnTowards(body.angle, heading_, 0.1)};

    mark_ = mark_ + (foe_->center() - mark_) * 0.2;
    watch_ = (watch_ + 1) % (reactionTicks + burstTicks);
    const bool bursting = watch_ >= reactionTicks;
    return {.move = move,
            .aim = turnTowards(body.angle, angleOf(mark_ - body.center()) + aimError_, 0.1),
            .buttons = bursting ? fireButton : std::uint16_t{0}};
}

void Bot::plan(net::Room& room, const Component& body) {
    const Point here = body.center();
    std::vector<net::Player*> others = room.players();
    std::erase(others, room.player(id_));

    Component* nearest = nullptr;
    double least = eyesight;
    for (const net::Player* other : others) {
        if (!isFairGame(*other)) continue;
        const double distance = trig::length(other->body->center() - here);
        if (distance >= least || room.rayCast(here, other->body->center())) continue;
        nearest = other->body.get();
        least = distance;
    }
    if (nearest != foe_.get()) {
        foe_ = nearest ? Ref<>(*nearest) : Ref<>();
        if (nearest) mark_ = goal_ = nearest->center();
        watch_ = 0;
    }

    roam_ -= planTicks;
    if (roam_ <= 0 || trig::length(goal_ - here) < 80) {
        // Mostly towards somebody, so that even a few players meet.
        const bool hunts = !others.empty() && room.random.chance(0.75);
        goal_ =
            hunts ? others[room.random.bits() % others.size()]->body->center() : pads[room.random.bits() % pads.size()];
        roam_ = room.random.integer(180, 420);
    }
    if (room.random.chance(foe_ ? 0.15 : 0.02)) side_ = -side_;
    aimError_ = room.random.range(-0.22, 0.22);

    // It circles a foe, closing in or backing off as it goes.
    const double circling = side_ * trig::radians(least > fightingDistance ? 50 : 110);
    heading_ = clearHeading(room, body, foe_ ? angleOf(foe_->center() - here) + circling : angleOf(goal_ - here));
}

double Bot::clearHeading(const World& world, const Component& body, double wanted) const {
    for (int degrees = 0; degrees < 360; degrees += 30) {
        const double heading = wanted + side_ * trig::radians(degrees);
        const Point ahead = trig::direction(heading) * (runSpeed * planTicks);
        if (!world.isSolid({body.x + ahead.x, body.y + ahead.y, body.width, body.height})) return heading;
    }
    return wanted;
}

} // namespace arena
