// A script's particles. The core decides how each starts, and the script's `emit` makes it.
#include "bitmap.hpp"
#include "objects.hpp"
#include "stage.hpp"

#include <limner/particles.hpp>

namespace limner::script {

/// The options are in `numbers`.
LIMNER_IMPORT(emit) void emitParticle(double x, double y);

namespace {

class ScriptSource final : public ParticleSource {
public:
    ScriptSource() : ParticleSource(world().random.bits()) {}

    using ParticleSource::stream;

    void emit(double x, double y, const ParticleOptions& o) override {
        answer({1.0 * bytesOf(o.color), 1.0 * static_cast<int>(o.type), o.speedX, o.speedY, 1.0 * o.life, o.width,
                o.height, o.gravity, o.friction, o.alpha, o.alphaFade, o.scale, o.scaleFade, o.rotationSpeed,
                o.randomSpeed, o.rate, o.speed, o.randomOffset});
        emitParticle(x, y);
    }
};

/// What varies among the particles of a burst or an emitter. The colours are the script's own, and go by number.
ParticleOptions variation() {
    const auto& n = numbers;
    ParticleOptions options{.life = static_cast<int>(std::clamp(n[2], 0.0, 1e9)),
                            .speedX = n[0],
                            .speedY = n[1],
                            .randomSpeed = n[3],
                            .randomLife = n[7] != 0,
                            .rate = n[4],
                            .randomSpread = n[8] != 0,
                            .speed = n[5],
                            .randomOffset = n[6]};
    for (Pixel color = 0; color < n[9]; ++color) options.colors.push_back(colorWithBytes(color));
    return options;
}

} // namespace

void ParticleObject::fade() {
    alpha = static_cast<float>(own[Alpha]);
    scale = static_cast<float>(own[Scale]);
}

void ParticleObject::move() {
    speedX *= own[Friction];
    speedY = (speedY + gravity) * own[Friction];
    x += speedX;
    y += speedY;
    angle += own[RotationSpeed];
    own[Alpha] -= own[AlphaFade];
    own[Scale] -= own[ScaleFade];
    own[Life] -= 1;
    fade();
    constexpr double rounding = 1e-9;
    if (!(own[Life] > 0 && own[Alpha] > rounding)) destroy();
}

/// As in js/limn/particles.ts.
enum class Effect : std::uint8_t { Defaults, Burst, Stream, Explosion, Smoke, Sparkle, Rain, Blood, Magic };

/// `amount` is a count, or for a stream the part of a particle that it owes. It gives what that owes now.
LIMNER_EXPORT(effect) double effect(Effect which, double x, double y, double amount) {
    ScriptSource source;
    const auto count = static_cast<int>(amount);
    switch (which) {
    case Effect::Defaults: source.emit(x, y, {}); break;
    case Effect::Burst: source.burst(x, y, count, variation()); break;
    case Effect::Stream: source.stream(x, y, variation(), world().deltaTime(), amount); break;
    case Effect::Explosion: move::particles::explosion(source, x, y, count); break;
    case Effect::Smoke: move::particles::smoke(source, x, y); break;
    case Effect::Sparkle: move::particles::sparkle(source, x, y); break;
    case Effect::Rain: move::particles::rain(source, x, y, count); break;
    case Effect::Blood: move::particles::blood(source, x, y, count); break;
    case Effect::Magic: move::particles::magic(source, x, y); break;
    }
    return amount;
}

} // namespace limner::script
