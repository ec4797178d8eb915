// Hosts a room of its own, whose map is beside the program.
#include <limner/net/server.hpp>

#include <cstdio>

using namespace limner;

struct Yard : net::Room {
    TileMap map = net::loadMap(*this, "level.tmj");
    const MapObject* start = map.object("start");

    void join(net::Player& player) override { player.body = spawn(20, 20, "red", start->x, start->y); }
};

int main(int argc, char** argv) {
    const Yard trial;
    if (!trial.start) return 1;
    std::fprintf(stderr, "players start at %g,%g\n", trial.start->x, trial.start->y);

    net::Server server({}, argc, argv);
    server.host<Yard>("yard");
    return server.run();
}
