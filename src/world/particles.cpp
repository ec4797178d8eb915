#include <limner/particles.hpp>

#include "hash.hpp"
#include "particle_store.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// A copy for one particle, which leaves out the list of colours and so allocates nothing.
ParticleOptions single(const ParticleOptions& o) {
    return {o.width,  o.height,  o.color,    o.type,  o.image,     o.blend, o.life,      o.speedX,
            o.speedY, o.gravity, o.friction, o.alpha, o.alphaFade, o.scale, o.scaleFade, o.rotationSpeed};
}

} // namespace

ParticleSystem::ParticleSystem(World& world, std::optional<int> scene)
    : Plane(world), store_(std::make_unique<ParticleStore>()),
      random_(hashWith(world.random.state(), world.internals().planes.size())) {
    layer = 1;
    onlyIn = scene;
}

ParticleSystem::~ParticleSystem() = default;

void ParticleSystem::emit(double x, double y, const ParticleOptions& options) {
    if (count() >= maxParticles) return report("a particle system is full at 4000000 particles; no more are made");
    store_->add({x, y}, options);
}

void ParticleSystem::vary(ParticleOptions& each, const ParticleOptions& options) {
    if (options.randomLife)
        each.life = static_cast<int>(std::clamp(options.life * random_.range(0.5, 1.5), 0.0, 1e9) + 0.5);
    if (!options.colors.empty()) each.color = options.colors[random_.bits() % options.colors.size()];
}

void ParticleSystem::burst(double x, double y, int count, const ParticleOptions& options) {
    ParticleOptions each = single(options);
    for (int i = 0; i < std::min(count, static_cast<int>(maxParticles) + 1); ++i) {
        each.speedX = options.speedX + (random_.next() - 0.5) * options.randomSpeed;
        each.speedY = options.speedY + (random_.next() - 0.5) * options.randomSpeed;
        vary(each, options);
        emit(x, y, each);
    }
}

Emitter& ParticleSystem::createEmitter(double x, double y, ParticleOptions options) {
    Emitter& emitter = emitters.emplace_back();
    emitter.setPosition(x, y);
    emitter.options = std::move(options);
    return emitter;
}

void ParticleSystem::remove(const Emitter& emitter) {
    emitters.remove_if([&](const Emitter& each) { return &each == &emitter; });
}

void ParticleSystem::update() {
    if (!world() || std::exchange(steppedIn_, world()->frameNo()) == world()->frameNo()) return;
    for (Emitter& emitter : emitters) {
        const ParticleOptions& options = emitter.options;
        if (!emitter.active || !(options.rate > 0)) continue;
        emitter.owed_ += std::min(options.rate * world()->deltaTime(), 1.0 * maxParticles);
        for (ParticleOptions each = single(options); emitter.owed_ + tickSlack >= 1; emitter.owed_ -= 1) {
            const Point spread =
                options.randomSpread ? trig::direction(random_.range(0, 2 * trig::pi)) * options.speed : Point{};
            each.speedX = options.speedX + spread.x;
            each.speedY = options.speedY + spread.y;
            vary(each, options);
            const Point offset = Point{random_.next() - 0.5, random_.next() - 0.5} * options.randomOffset;
            emit(emitter.x + offset.x, emitter.y + offset.y, each);
        }
    }
    store_->step();
}

void ParticleSystem::clear() {
    store_->clear();
    for (Emitter& emitter : emitters) emitter.stop();
}

std::size_t ParticleSystem::count() const {
    return store_->count();
}

std::vector<Particle> ParticleSystem::particles() const {
    std::vector<Particle> all;
    all.reserve(count());
    store_->forEach([&](const ParticleStore::Look& look, const ParticleStore::Motion& motion) {
        const Point at = look.origin + motion.offset;
        all.push_back({at.x, at.y, look.width, look.height, motion.speed.x, motion.speed.y, look.spin * motion.age,
                       look.alpha - look.alphaFade * motion.age, look.scale - look.scaleFade * motion.age,
                       static_cast<int>(look.life - motion.age), look.color, look.type});
    });
    return all;
}

} // namespace limner
