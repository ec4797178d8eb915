// How a Painter paints a particle system.

#include "painter.hpp"
#include "particle_store.hpp"

#include <algorithm>

namespace limner {

[[gnu::always_inline]] inline void Painter::paintParticle(const ParticleSystem& system, std::size_t index) {
    const ParticleStore::Appearance& look = system.internals().look(index);
    const ParticleStore::Motion motion = system.internals().motion(index);
    const Transform& toPixels = worldToPixels();
    const double lag = std::min<double>(behind(), motion.age);
    const double age = motion.age - lag;
    const double scale = (look.scale - look.scaleFade * age) / 2;
    Point half{look.width * scale, look.height * scale};
    const Point corner = look.origin + Point{motion.x, motion.y} - Point{motion.speedX, motion.speedY} * lag;
    const Point at = toPixels(corner + Point{look.width, look.height} * 0.5);
    const Pixel rgba =
        quadColor(look.color, std::min(look.alpha - look.alphaFade * age, 1.0) * system.alpha, look.blend);
    const Point halfSize = half * uprightZoom();
    const bool isPlain = look.spin == 0 && look.blend <= Blend::Add;
    if (const QuadWriter::Copy* copy = isPlain ? images().recentCopy(look.image, halfSize) : nullptr) [[likely]] {
        if (rgba != 0 && writer().inView(at, halfSize)) [[likely]]
            writer().copy(at, *copy, rgba, false, false);
        return;
    }
    if (look.type == Type::Circle) half.x = half.y = std::max(half.x, half.y);
    if (!(half.x > 0 && half.y > 0) || !writer().inView(at, halfSizeOf(toPixels) * (half.x + half.y))) return;
    Transform shape{toPixels.xAxis, toPixels.yAxis, at};
    if (look.spin != 0 && look.type != Type::Circle) shape = shape * Transform::rotation(look.spin * age);
    shape.xAxis = shape.xAxis * half.x;
    shape.yAxis = shape.yAxis * half.y;
    const std::size_t first = writer().count();
    paintShape(look.type, look.image, shape, rgba);
    if (look.blend > Blend::Add) applyBlend(first, look.blend);
}

void Painter::paintPlane(const Plane& plane) {
    const auto* system = dynamic_cast<const ParticleSystem*>(&plane);
    if (!system) return;
    const ParticleStore& store = system->internals();
    if (instances().takes(store.count())) {
        const InstanceSet& set = instances().setOf(*system);
        return instances().paint(set, set.runs(), [&](std::size_t i) { paintParticle(*system, i); });
    }
    for (std::size_t i = 0; i < store.size(); ++i)
        if (store.isAlive(i)) paintParticle(*system, i);
}

} // namespace limner
