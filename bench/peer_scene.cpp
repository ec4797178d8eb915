#include "peer_scene.hpp"

#include <limner/random.hpp>
#include <limner/trig.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cmath>

PeerScene::PeerScene(int argc, char** argv) {
    int count = 0;
    std::uint64_t seed = 0;
    CLI::App flags;
    flags.add_option("--count", count);
    flags.add_option("--seed", seed);
    flags.add_option("--frames", frames);
    flags.add_option("--renderer", renderer);
    flags.add_option("--screenshot", screenshot);
    flags.add_flag("--spin", spin);
    flags.add_flag("--geometry", geometry);
    flags.parse(argc, argv);

    limner::Random random(seed);
    orbs.resize(count);
    for (Orb& orb : orbs) {
        orb.x = random.range(0, width - side);
        orb.y = random.range(0, height - side);
        orb.speedX = random.range(-3, 3);
        orb.speedY = random.range(-3, 3);
        if (!spin) continue;
        orb.spin = static_cast<float>(random.range(0.02, 0.1));
        orb.growth = static_cast<float>(random.range(0.005, 0.02));
        orb.angle = random.range(0, 2 * limner::trig::pi);
        orb.scale = static_cast<float>(random.range(0.5, 1.5));
    }
}

void PeerScene::tick() {
    for (Orb& orb : orbs) {
        orb.x += orb.speedX;
        orb.y += orb.speedY;
        if (orb.x < 0 || orb.x > width - side) orb.speedX = -orb.speedX;
        if (orb.y < 0 || orb.y > height - side) orb.speedY = -orb.speedY;
        orb.angle += orb.spin;
        orb.scale += orb.growth;
        if (orb.scale < 0.5F || orb.scale > 1.5F) orb.growth = -orb.growth;
    }
}

std::array<PeerScene::Corner, 4> PeerScene::corners(const Orb& orb) const {
    constexpr float half = side / 2.0F;
    const float x = static_cast<float>(orb.x) + half;
    const float y = static_cast<float>(orb.y) + half;
    const float c = spin ? std::cos(static_cast<float>(orb.angle)) * orb.scale * half : half;
    const float s = spin ? std::sin(static_cast<float>(orb.angle)) * orb.scale * half : 0;
    return {{{x - c + s, y - s - c}, {x + c + s, y + s - c}, {x + c - s, y + s + c}, {x - c - s, y - s + c}}};
}
