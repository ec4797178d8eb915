#include "peer_sprites.hpp"

#include <limner/trig.hpp>

#include <cmath>

PeerSprites::PeerSprites(const Contender& flags) : sheet(flags), sprites(flags.count), spin(flags.spin) {
    limner::Random random(flags.seed);
    for (Sprite& sprite : sprites) {
        sprite.part = sheet.pick(random);
        sprite.x = random.range(0, width - partOf(sprite).width);
        sprite.y = random.range(0, height - partOf(sprite).height);
        sprite.speedX = random.range(-3, 3);
        sprite.speedY = random.range(-3, 3);
        if (!spin) continue;
        sprite.spin = static_cast<float>(random.range(0.02, 0.1));
        sprite.growth = static_cast<float>(random.range(0.005, 0.02));
        sprite.angle = random.range(0, 2 * limner::trig::pi);
        sprite.scale = static_cast<float>(random.range(0.5, 1.5));
    }
}

void PeerSprites::tick() {
    for (Sprite& sprite : sprites) {
        sprite.x += sprite.speedX;
        sprite.y += sprite.speedY;
        if (sprite.x < 0 || sprite.x > width - partOf(sprite).width) sprite.speedX = -sprite.speedX;
        if (sprite.y < 0 || sprite.y > height - partOf(sprite).height) sprite.speedY = -sprite.speedY;
        sprite.angle += sprite.spin;
        sprite.scale += sprite.growth;
        if (sprite.scale < 0.5F || sprite.scale > 1.5F) sprite.growth = -sprite.growth;
    }
}

std::array<PeerSprites::Corner, 4> PeerSprites::corners(const Sprite& sprite) const {
    const float across = static_cast<float>(partOf(sprite).width) / 2;
    const float down = static_cast<float>(partOf(sprite).height) / 2;
    const float x = static_cast<float>(sprite.x) + across;
    const float y = static_cast<float>(sprite.y) + down;
    const float c = spin ? std::cos(static_cast<float>(sprite.angle)) * sprite.scale : 1;
    const float s = spin ? std::sin(static_cast<float>(sprite.angle)) * sprite.scale : 0;
    const auto at = [&](float u, float v) { return Corner{x + c * u - s * v, y + s * u + c * v}; };
    return {at(-across, -down), at(across, -down), at(across, down), at(-across, down)};
}

std::array<PeerSprites::Corner, 4> PeerSprites::texels(const Sprite& sprite) const {
    const auto [x, y, across, down] = partOf(sprite);
    const auto at = [](int u, int v) { return Corner{static_cast<float>(u), static_cast<float>(v)}; };
    return {at(x, y), at(x + across, y), at(x + across, y + down), at(x, y + down)};
}
