#include <limner/particles.hpp>

#include "timers.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// A copy of the options without the list of colours, so that it allocates nothing.
ParticleOptions withoutColors(const ParticleOptions& o) {
    return {o.width,  o.height,  o.color,    o.type,  o.image,     o.blend, o.life,      o.speedX,
            o.speedY, o.gravity, o.friction, o.alpha, o.alphaFade, o.scale, o.scaleFade, o.rotationSpeed};
}

} // namespace

void ParticleSource::vary(ParticleOptions& each, const ParticleOptions& options) {
    if (options.randomLife)
        each.life = static_cast<int>(std::clamp(options.life * random_.range(0.5, 1.5), 0.0, 1e9) + 0.5);
    if (!options.colors.empty()) each.color = options.colors[random_.bits() % options.colors.size()];
}

void ParticleSource::burst(double x, double y, int count, const ParticleOptions& options) {
    ParticleOptions each = withoutColors(options);
    for (int i = 0; i < std::min(count, static_cast<int>(maxParticles) + 1); ++i) {
        each.speedX = options.speedX + (random_.next() - 0.5) * options.randomSpeed;
        each.speedY = options.speedY + (random_.next() - 0.5) * options.randomSpeed;
        vary(each, options);
        emit(x, y, each);
    }
}

void ParticleSource::stream(double x, double y, const ParticleOptions& options, double seconds, double& owed) {
    if (!(options.rate > 0)) return;
    owed += std::min(options.rate * seconds, 1.0 * maxParticles);
    for (ParticleOptions each = withoutColors(options); owed + tickEpsilon >= 1; owed -= 1) {
        const Point spread =
            options.randomSpread ? trig::direction(random_.range(0, 2 * trig::pi)) * options.speed : Point{};
        each.speedX = options.speedX + spread.x;
        each.speedY = options.speedY + spread.y;
        vary(each, options);
        const Point offset = Point{random_.next() - 0.5, random_.next() - 0.5} * options.randomOffset;
        emit(x + offset.x, y + offset.y, each);
    }
}

} // namespace limner
