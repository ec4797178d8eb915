// The server of Foundry Fray's online game. It is built beside the game, whose level it reads.
#include "fray.hpp"

#include <limner/net/server.hpp>

int main(int argc, char** argv) {
    limner::net::Server server({}, argc, argv);
    server.host<brawler::Fray>("fray");
    return server.run();
}
