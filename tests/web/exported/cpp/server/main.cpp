#include <limner/net/server.hpp>

using namespace limner;

struct Yard : net::Room {
    TileMap map = net::loadMap(*this, R"(assets/<!--<script> "it's" &amp; 100% #1? é/été.tmj)");

    void join(net::Player& player) override { player.body = spawn(20, 20, "red", map.object("start")->x, 0); }
};

int main(int argc, char** argv) {
    net::Server server({}, argc, argv);
    server.host<Yard>("yard");
    return server.run();
}
