#include "fray.hpp"

#include "../bot.hpp"

#include <limner/net/server.hpp>

#include <algorithm>

namespace brawler {
namespace {

int seatOf(const Component& body) {
    return static_cast<int>(net::shared(body).fields.number("seat"));
}

} // namespace

Fray::Fray() : Room({.seats = 4, .spectators = 16}), foundry_(*this, net::loadMap(*this, "foundry.ldtk")) {
    if (foundry_.starts.size() < seats_.size()) throw std::runtime_error("foundry.ldtk does not have four starts");
    for (Crate& crate : foundry_.crates) share(crate, CrateKind);
    for (Component& lift : foundry_.lifts)
        share(lift, LiftKind).fields = {{"width", lift.width}, {"height", lift.height}};
}

void Fray::join(net::Player& player) {
    if (bot_ && !player.bot) {
        leave(*bot_);
        kick(*std::exchange(bot_, nullptr), "");
    }
    *std::find(seats_.begin(), seats_.end(), 0) = player.id;
    enter(player);
}

void Fray::leave(net::Player& player) {
    std::replace(seats_.begin(), seats_.end(), player.id, net::PlayerId{});
    if (player.body) player.body->destroy();
}

void Fray::enter(net::Player& player) {
    const auto seat = static_cast<int>(std::find(seats_.begin(), seats_.end(), player.id) - seats_.begin());
    if (player.body) player.body->destroy();
    player.body = fighters_.spawn(fighterSize.x, fighterSize.y, Color::white());
    embody(*player.body, seat, foundry_.starts[seat]);
    net::shared(*player.body).fields.set("seat", seat);
    Condition{.shielded = 120}.storeIn(*player.body);
}

void Fray::steer(net::Player& /*player*/, Component& body, const net::Controls& controls) {
    steerFighter(body, controls);
}

void Fray::hit(net::Player& player, Component& /*blow*/, Component& target) {
    if (!player.body) return;
    if (auto* crate = dynamic_cast<Crate*>(&target)) {
        crate->knock(facing(*player.body));
        net::cue(*crate, "knock");
    } else if (Condition condition = Condition::of(target); fighters_.has(target) && condition.shielded == 0) {
        takeBlow(target, condition, facing(*player.body));
        condition.storeIn(target);
        net::cue(target, "blow");
    }
}

void Fray::update(double /*dt*/) {
    const auto seated = std::count_if(seats_.begin(), seats_.end(), [](net::PlayerId id) { return id != 0; });
    if (!bot_ && seated == 1) bot_ = &addBot("Bot");
    if (bot_ && bot_->body) {
        const Component& self = *bot_->body;
        const Component* rival = fighters_.nearest(self.center(), {.ignoring = &self});
        const bool isJumping = (bot_->controls.buttons & Intent{.jump = true}.controls().buttons) != 0;
        play(*bot_, botIntent(*this, self, rival, seatOf(self), isJumping).controls());
    }
    foundry_.crates.forEachHit(foundry_.lava, [](Crate& crate) { crate.restock(); });
    fighters_.forEachHit(foundry_.lava, [this](Component& body) { melt(body); });
    if (fighters_.count() <= 1 && seated > 1 && !std::exchange(isDecided_, true)) endRound();
}

void Fray::melt(Component& body) {
    Condition condition = Condition::of(body);
    if (!isDecided_ && --condition.lives == 0) return body.destroy();
    net::shared(body).fields.set("meltedAt", body.center().x);
    net::cue(body, "melt");
    dropIn(body, condition, foundry_.starts[seatOf(body)]);
    condition.storeIn(body);
}

void Fray::endRound() {
    for (net::Player* player : players()) {
        if (!player->body) continue;
        ++player->score;
        set("news", player->name + " wins!");
    }
    after(3000, [this] {
        isDecided_ = false;
        set("news", "");
        for (const net::PlayerId id : seats_)
            if (net::Player* each = player(id)) enter(*each);
    });
}

} // namespace brawler
