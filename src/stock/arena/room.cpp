#include "room.hpp"

#include <algorithm>
#include <string>

namespace arena {
namespace {

/// Half of the client's view, and enough more that nobody appears inside it or shoots from beyond it.
constexpr Point sight{760, beamRange + 40};

constexpr std::array botNames{"Servo-", "Sprocket-", "Diode-", "Gasket-", "Piston-", "Rivet-", "Solenoid-", "Widget-"};

} // namespace

Room::Room(int bots, int seats, std::optional<std::uint64_t> seed)
    : net::Room({.seats = seats, .sight = sight, .seed = seed}) {
    for (int i = 0; i < bots; ++i) bots_.emplace_back(addBot(botNames[i % botNames.size()] + std::to_string(i + 1)).id);
}

void Room::join(net::Player& player) {
    // Bodies are not solid: a client cannot know where the others will be, so it could not predict a bump.
    Component& body = spawn(bodySide, bodySide, colorOf(player.id));
    body.collide = Collide::Slide;
    body.enableCircleCollision(bodySide / 2 + 3);
    valueOf(body, Value::Pad) = player.bot ? quietPad() : arrivals_++ % static_cast<int>(pads.size());
    revive(body);
    player.body = body;
}

void Room::steer(net::Player& player, Component& body, const net::Controls& controls) {
    const int shots = shotCount(body);
    arena::steer(body, controls);
    if (shotCount(body) == shots) return;

    Ref<> victim;
    rewind(player, [&](const Group<>& seen) { victim = trace(*this, body.center(), controls.aim, seen).victim; });
    if (victim) wound(player, *victim);
}

void Room::update(double /*dt*/) {
    for (Bot& bot : bots_)
        if (net::Player* self = player(bot.id())) play(*self, bot.think(*this, *self->body));
}

void Room::wound(net::Player& shooter, Component& victim) {
    shooter.score += hitScore; // even if the victim has gone down since the shooter saw it
    if (isDown(victim) || --valueOf(victim, Value::Health) > 0) return;

    // It is hidden and not destroyed, so that shots which are still on their way can be judged against it.
    victim.hide();
    valueOf(victim, Value::Pad) = quietPad();
    broadcast({.type = "out", .numbers = {1.0 * shooter.id, 1.0 * net::shared(victim).owner}});
}

int Room::quietPad() {
    const std::vector<net::Player*> all = players();
    int pad = 0;
    for (int tries = 0; tries < 8; ++tries) {
        pad = random.integer(0, static_cast<int>(pads.size()) - 1);
        const auto isNear = [&](const net::Player* p) {
            return p->body && trig::length(p->body->center() - pads[pad]) < 400;
        };
        if (std::none_of(all.begin(), all.end(), isNear)) break;
    }
    return pad;
}

} // namespace arena
