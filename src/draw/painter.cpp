#include "painter.hpp"

#include "particle_store.hpp"

#include <algorithm>

namespace limner {

// The base only keeps the address of texels_, which is made after it. Taking that address comes before the object has
// its type, which the sanitizer's check of types would refuse.
__attribute__((no_sanitize("vptr"))) Painter::Painter(Media& media) : Painter(media, media, texels_) {}

Painter::Painter(Media& media, Typesetter& fonts, TexelSource& texels)
    : ScenePainter(fonts, texels), texels_(media, list().atlas), text_(media, list().atlas, writer()) {}

const DrawList& Painter::paint(const World& world, const View& view) {
    if (list().atlas.resetIfNeeded()) images().forgetEntries();
    begin(world, view);
    background_.paint(list(), writer(), images());
    paintScene();
    return list();
}

void Painter::paintOver(const Canvas& canvas) {
    useRecording(canvas.recording());
    for (const Command& command : recording().commands) play(command, worldToPixels());
}

void Painter::paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                        double alpha, Blend blend) {
    text_.paint(text, style, toPixels, color, alpha, blend);
}

bool Painter::paintCustom(const Component& /*c*/, std::size_t slot, const Transform& toPixels) {
    const auto commands = recording().commandsOf(slot);
    if (commands)
        for (const Command& command : *commands) play(command, toPixels);
    return commands.has_value();
}

void Painter::paintBackdrop(const Component& backdrop) {
    paintCustom(backdrop, Recording::backdropSlot, worldToPixels());
}

void Painter::paintPlane(const Plane& plane) {
    const auto* system = dynamic_cast<const ParticleSystem*>(&plane);
    if (!system) return;
    const Transform toPixels = worldToPixels();
    const Point unitHalfSize = halfSizeOf(toPixels);
    system->internals().forEach([&](const ParticleStore::Appearance& look, const ParticleStore::Motion& motion) {
        const double lag = std::min(behind(), motion.age);
        const double age = motion.age - lag;
        const double scale = (look.scale - look.scaleFade * age) / 2;
        Point half{look.width * scale, look.height * scale};
        const Point center = look.origin + motion.offset - motion.speed * lag + Point{look.width, look.height} * 0.5;
        const Point at = toPixels(center);
        const Pixel rgba =
            quadColor(look.color, std::min(look.alpha - look.alphaFade * age, 1.0) * system->alpha, look.blend);
        const Point halfSize = half * uprightZoom();
        if (const QuadWriter::Copy* copy = look.spin == 0 ? images().recentCopy(look.image, halfSize) : nullptr)
            [[likely]] {
            if (rgba != 0 && writer().inView(at, halfSize)) [[likely]]
                writer().copy(at, *copy, rgba, false, false);
            return;
        }
        if (look.type == Type::Circle) half.x = half.y = std::max(half.x, half.y);
        if (!(half.x > 0 && half.y > 0) || !writer().inView(at, unitHalfSize * (half.x + half.y))) return;
        Transform shape{toPixels.xAxis, toPixels.yAxis, at};
        if (look.spin != 0 && look.type != Type::Circle) shape = shape * Transform::rotation(look.spin * age);
        shape.xAxis = shape.xAxis * half.x;
        shape.yAxis = shape.yAxis * half.y;
        paintShape(look.type, look.image, shape, rgba);
    });
}

} // namespace limner
