// The server. Players send it only their controls, and it decides where they are and who has the coin.
#include "../rules.hpp"

/// One of these is made for each room, when its first player comes.
struct RaceRoom : net::Room {
    Race race{spawnThing(*this, coinKind)};
    net::Player& bug = addBot("Bug");

    RaceRoom() { share(race.coin, coinKind); }

    void join(net::Player& player) override {
        const int kind = player.bot ? bugKind : slimeKind;
        player.body = spawnThing(*this, kind, player.id);
        net::shared(*player.body).kind = kind;
    }

    void steer(net::Player&, Component& body, const net::Controls& controls) override { walk(body, controls); }

    void update(double) override {
        play(bug, chase(*bug.body, race.coin));
        race.update(random, players());
    }
};

int main(int argc, char** argv) {
    net::Server server({}, argc, argv);
    server.host<RaceRoom>("race");
    return server.run();
}
