// limner-server: the rooms that come with the engine.
#include <limner/net/server.hpp>

using namespace limner;

int main(int argc, char** argv) {
    net::Server server({}, argc, argv);
    server.host<net::Relay>("relay");
    return server.run();
}
