#include "peer_sprites.hpp"

#include <limner/random.hpp>
#include <limner/trig.hpp>

#include <cmath>

PeerSprites::PeerSprites(const Contender& flags) : orbs(flags.count), spin(flags.spin) {
    limner::Random random(flags.seed);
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

void PeerSprites::tick() {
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

std::array<PeerSprites::Corner, 4> PeerSprites::corners(const Orb& orb) const {
    constexpr float half = side / 2.0F;
    const float x = static_cast<float>(orb.x) + half;
    const float y = static_cast<float>(orb.y) + half;
    const float c = spin ? std::cos(static_cast<float>(orb.angle)) * orb.scale * half : half;
    const float s = spin ? std::sin(static_cast<float>(orb.angle)) * orb.scale * half : 0;
    return {{{x - c + s, y - s - c}, {x + c + s, y + s - c}, {x + c - s, y + s + c}, {x - c - s, y - s + c}}};
}
