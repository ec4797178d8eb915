#include <limner/particles.hpp>

#include <limner/trig.hpp>

#include <algorithm>
#include <initializer_list>

namespace limner::move::particles {
namespace {

/// A round burst: each particle flies off in any direction at up to `speed`, in one of the colours and a size of its
/// own.
void scatter(ParticleSource& system, Point center, int count, double speed, std::initializer_list<Color> colors,
             const ParticleOptions& base) {
    Random& random = system.random();
    ParticleOptions each = base;
    for (int i = 0; i < std::min(count, static_cast<int>(ParticleSource::maxParticles)); ++i) {
        const Point way = trig::direction(random.range(0, 2 * trig::pi));
        const double pace = speed * random.range(0.2, 1);
        each.speedX = base.speedX + way.x * pace;
        each.speedY = base.speedY + way.y * pace;
        each.color = colors.begin()[random.bits() % colors.size()];
        each.scale = random.range(0.7, 1.3);
        each.rotationSpeed = base.rotationSpeed * random.range(-1, 1);
        system.emit(center.x - base.width / 2, center.y - base.height / 2, each);
    }
}

} // namespace

void explosion(ParticleSource& system, double x, double y, int count) {
    scatter(system, {x, y}, count, 7, {{255, 100, 0}, {255, 150, 20}, {255, 200, 70}},
            {.width = 8,
             .height = 8,
             .type = Type::Circle,
             .life = 40,
             .gravity = 0.15,
             .friction = 0.94,
             .alphaFade = 0.025,
             .scaleFade = 0.012});
}

void smoke(ParticleSource& system, double x, double y) {
    scatter(system, {x, y}, 1, 0.5, {{110, 110, 110}, {140, 140, 140}},
            {.width = 12,
             .height = 12,
             .type = Type::Circle,
             .life = 75,
             .speedY = -1.2,
             .friction = 0.99,
             .alpha = 0.6,
             .alphaFade = 0.008,
             .scaleFade = -0.025});
}

void sparkle(ParticleSource& system, double x, double y) {
    scatter(system, {x, y}, 5, 2, {{255, 230, 60}, {255, 245, 150}},
            {.width = 3, .height = 3, .type = Type::Circle, .life = 20, .friction = 0.95, .alphaFade = 0.045});
}

void rain(ParticleSource& system, double x, double y, int count) {
    for (int i = 0; i < std::min(count, static_cast<int>(ParticleSource::maxParticles)); ++i)
        scatter(system, {x + system.random().range(0, 800), y}, 1, 0.3, {{90, 150, 255}, {130, 180, 255}},
                {.width = 2,
                 .height = 14,
                 .life = 80,
                 .speedY = 10,
                 .gravity = 0.05,
                 .friction = 1,
                 .alpha = 0.7,
                 .alphaFade = 0});
}

void blood(ParticleSource& system, double x, double y, int count) {
    scatter(system, {x, y}, count, 4, {{200, 0, 0}, {150, 0, 10}},
            {.width = 5,
             .height = 5,
             .type = Type::Circle,
             .life = 40,
             .speedY = -1.5,
             .gravity = 0.3,
             .alphaFade = 0.022});
}

void magic(ParticleSource& system, double x, double y) {
    scatter(system, {x, y}, 20, 3, {{255, 0, 255}, {0, 255, 255}, Color::white()},
            {.width = 6,
             .height = 6,
             .life = 50,
             .gravity = -0.12,
             .friction = 0.95,
             .scaleFade = 0.01,
             .rotationSpeed = 0.3});
}

} // namespace limner::move::particles
