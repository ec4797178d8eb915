#include "players.hpp"

#include "measure.hpp"

#include <limner/trig.hpp>

#include <stdexcept>

using namespace limner;
using namespace limner::net;

namespace {

constexpr int partySize = 10;

void stroll(Component& body, const Controls& controls) {
    body.speedX = controls.move.x * 4;
    body.speedY = controls.move.y * 4;
    body.angle = controls.aim;
}

struct Park : Room {
    explicit Park(int seats) : Room({.seats = seats, .seed = 1}) {}

    void join(Player& player) override {
        constexpr int apart = 3000, partiesInRow = 10;
        const int party = arrivals / partySize, member = arrivals % partySize;
        const int row = party / partiesInRow;
        player.body = spawn(32, 32, "gold", apart * (party % partiesInRow) + 20 * member, apart * row);
        ++arrivals;
    }
    void steer(Player& /*player*/, Component& body, const Controls& controls) override { stroll(body, controls); }

    int arrivals = 0;
};

} // namespace

Gathering::Gathering(int players) {
    rig_.lobby->host("park", [players] { return std::make_unique<Park>(players); });
    rig_.route = [this](const std::string&, Handshake&) -> Service* { return this; };
    for (int i = 0; i < players; ++i) {
        Machine& machine = *machines_.emplace_back(&rig_.add({.game = "park"}, {.delay = 0.02}));
        machine.client->steer = stroll;
        machine.client->onJoin = {};
        machine.tick = [&machine, heading = rig_.random.range(0, 2 * trig::pi)]() mutable {
            heading += 0.05;
            machine.client->update({.move = trig::direction(heading), .aim = heading});
        };
    }
    const auto seesItsParty = [](const Machine* machine) { return machine->world->count() == partySize; };
    if (!rig_.runUntil([&] { return std::all_of(machines_.begin(), machines_.end(), seesItsParty); }, 30))
        throw std::runtime_error("the players did not gather in their parties");
    rig_.run(1);
}

double Gathering::run() {
    constexpr int ticks = 12;
    spent_ = 0;
    rig_.run(ticks / 60.0);
    return spent_ / ticks;
}

double Gathering::end() {
    if (rig_.lobby->stats().players != machines_.size()) throw std::runtime_error("a player dropped out");
    const double before = heapBytes();
    rig_.lobby.reset();
    return before - heapBytes();
}

void Gathering::opened(ClientConnection& connection, const Handshake& handshake, double now) {
    rig_.lobby->opened(connection, handshake, now);
}

void Gathering::received(ClientConnection& connection, std::string_view message, double now) {
    spent_ += microseconds([&] { rig_.lobby->received(connection, message, now); });
}

void Gathering::closed(ClientConnection& connection, CloseCode code, double now) {
    rig_.lobby->closed(connection, code, now);
}

void Gathering::advance(double now) {
    spent_ += microseconds([&] { rig_.lobby->advance(now); });
}
