// limner-server: the rooms that come with the engine.
#include "arena/room.hpp"

#include <limner/net/server.hpp>

using namespace limner;

int main(int argc, char** argv) {
    net::Server server({.jsonProtocol = true}, argc, argv);
    const int bots = server.option("--bots", 0, 0, 64, "put N bots in each room of the arena");
    const int seats = server.option("--seats", 16, 1, 1000, "let N players into each room of the arena (16)");
    server.host<arena::Room>("arena", bots, seats);
    server.host<net::Relay>("relay");
    return server.run();
}
