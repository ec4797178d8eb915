// The race as a C++ room: players walk by their controls, and a coin scores a point and moves.
#include <limner/net.hpp>

#include <algorithm>

using namespace limner;

namespace {

struct Race : net::Room {
    Component& coin = spawn(24, 24, "gold", 400, 300);

    Race() { share(coin); }

    void join(net::Player& player) override {
        player.body = spawn(32, 32, "white", random.range(0, 768), random.range(0, 568));
    }

    void steer(net::Player& player, Component& body, const net::Controls& controls) override {
        body.speedX = std::clamp(4 * controls.move.x, -body.x, 768 - body.x);
        body.speedY = std::clamp(4 * controls.move.y, -body.y, 568 - body.y);
        if (!body.crashWith(coin)) return;
        ++player.score;
        move::teleport(coin, random.range(0, 776), random.range(0, 576));
    }
};

} // namespace

int main(int argc, char** argv) {
    net::Server server({}, argc, argv);
    server.host<Race>("race");
    return server.run();
}
