#include <limner/particles.hpp>

#include "hash.hpp"
#include "particle_store.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {

ParticleSystem::ParticleSystem(World& world) : ParticleSystem(world, world.internals().stack.topNumber().value_or(0)) {
    if (onlyIn == 0) alsoInNamedScenes();
}

ParticleSystem::ParticleSystem(World& world, std::optional<int> scene)
    : Plane(world), ParticleSource(hashWith(world.random.state(), world.internals().planes.size())),
      store_(std::make_unique<ParticleStore>()) {
    layer = 1;
    onlyIn = scene;
    if (!scene) outliveScene();
}

ParticleSystem::~ParticleSystem() = default;

void ParticleSystem::emit(double x, double y, const ParticleOptions& options) {
    if (count() >= maxParticles) return report("a particle system is full at 4000000 particles; no more are made");
    store_->add({x, y}, options);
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
    if (!world()) return;
    if (const std::uint64_t now = world()->internals().sceneTicks; std::exchange(steppedIn_, now) == now) return;
    for (Emitter& emitter : emitters)
        if (emitter.active) stream(emitter.x, emitter.y, emitter.options, world()->deltaTime(), emitter.owed_);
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
    for (std::size_t i = 0; i < store_->size(); ++i) {
        if (!store_->isAlive(i)) continue;
        const ParticleStore::Appearance& look = store_->look(i);
        const ParticleStore::Motion motion = store_->motion(i);
        const double age = motion.age;
        all.push_back({look.origin.x + motion.x, look.origin.y + motion.y, look.width, look.height, motion.speedX,
                       motion.speedY, look.spin * age, look.alpha - look.alphaFade * age,
                       look.scale - look.scaleFade * age, static_cast<int>(look.life - age), look.color, look.type});
    }
    return all;
}

} // namespace limner
