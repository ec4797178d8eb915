// limner-server: the rooms that come with the engine.
#include "arena/server/room.hpp"

#include <limner/net/server.hpp>

using namespace limner;

int main(int argc, char** argv) {
    net::Server server({}, argc, argv);
    server.host<arena::Room>("arena", server.option("--bots", 0, 0, 64, "put N bots in each room of the arena"));
    server.host<net::Relay>("relay");
    return server.run();
}
