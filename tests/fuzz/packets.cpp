// Feeds libFuzzer's inputs to both ends of the binary protocol. An input is a run of steps: a byte that says where a
// packet goes, a byte of length, and the packet. Honest clients play meanwhile, and none may be thrown out.

#include "packets.hpp"
#include "net/rig.hpp"

#include <array>
#include <cstdlib>

namespace limner::net {
namespace {

void hop(Component& body, const Controls& controls) {
    body.speedX = controls.move.x * 4;
    if (controls.pressed != 0) body.gravitySpeed = -5;
}

struct Range : Room {
    Range() : Room({.seed = 1}) { share(spawn(400, 10, "gray", -100, 60)).values[0] = 1; }

    void join(Player& player) override {
        player.body = spawn(16, 16, "gold", 20 * player.id, 0);
        player.body->collide = Collide::Slide;
        player.body->solid = Solid::Block;
    }
    void steer(Player& player, Component& body, const Controls& controls) override {
        hop(body, controls);
        rewind(player, [&](const Group<>& seen) {
            player.score += seen.rayCast(body.center(), trig::direction(controls.aim) * 99) ? 1 : 0;
        });
    }
};

std::shared_ptr<Pipe> forge(Rig& rig, std::string_view game) {
    const std::shared_ptr<Pipe> pipe = rig.dial();
    std::string hello;
    encode(Hello{.game = game}, hello);
    pipe->up.push(hello, rig.now);
    return pipe;
}

void tryPackets(std::string_view input) {
    MatchQuery query;
    MatchAnswer answer;
    RoomsAnswer rooms;
    if (decode(input, query) || decode(input, answer) || decode(input, rooms)) return;
    Rig rig;
    rig.lobby->host("range", [] { return std::make_unique<Range>(); });
    rig.lobby->host("relay", [] { return std::make_unique<Relay>(); });
    const std::array<Machine*, 2> honest{&rig.add({.game = "range"}), &rig.add({.game = "relay"})};
    Machine& misled = rig.add({.game = "range"});
    honest[0]->client->steer = misled.client->steer = hop;
    rig.run(0.08);
    const std::array<std::shared_ptr<Pipe>, 2> rawClients{forge(rig, "range"), forge(rig, "relay")};
    const std::shared_ptr<Pipe> toMisled = misled.pipes.back();
    toMisled->served = false; // from here on it hears only the fuzzer
    rig.lobby->closed(*toMisled, CloseCode::Lost, rig.now);

    for (int steps = 0; input.size() >= 2 && steps < 12; ++steps) {
        const auto where = static_cast<unsigned char>(input[0]);
        const std::string packet(input.substr(2, static_cast<unsigned char>(input[1])));
        input.remove_prefix(2 + packet.size());
        if (where % 4 == 3)
            toMisled->down.push(packet, rig.now);
        else
            (where % 4 == 2 ? rig.dial() : rawClients[where % 4])->up.push(packet, rig.now);
        rig.run(where < 128 ? 0.004 : 0.05);
    }
    rig.run(0.12);
    for (const Machine* each : honest)
        if (each->client->status() != Status::Connected || each->pipes.size() != 1 || !rig.log.empty()) std::abort();
}

} // namespace
} // namespace limner::net

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    limner::setReportHandler([](std::string_view) {});
    limner::net::tryPackets({reinterpret_cast<const char*>(data), size});
    return 0;
}
