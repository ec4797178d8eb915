#include "page_painter.hpp"

#include "component_access.hpp"
#include "pivot.hpp"
#include "sketch.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

namespace limner::script {

void PagePainter::paint(const World& world, const View& view, PageRenderer renderer) {
    begin(world, lastView_ = view);
    // A canvas call that threw may have cut the last drawing short.
    breaks_.clear();
    atOnce_ = false;
    hasPainted_ = true;
    const Camera& camera = world.camera;
    if (world.internals().cameras.size() > 1 || camera.viewport) supports("a second camera or a viewport");
    if (camera.background || !camera.draws(INT16_MIN) || !camera.draws(INT16_MAX))
        supports("a camera's own background or layers");
    if (EffectPainter::isActive(world.effects, true) || EffectPainter::isActive(camera.effects, true))
        supports("an effect");
    if (LightMap::isNeeded(world)) supports("a light");
    if (world.internals().stack.size() > 1 || !world.internals().front.recording().commands.empty())
        supports("a widget, a transition or a pushed scene");
    paintScene();
    if (const Color fade = camera.fadeColor(view.progress); fade.a > 0 && view.part != View::Part::Beneath)
        writer().fill(0, 0, view.width, view.height, premultiplied(fade));
    show(world, renderer);
}

void PagePainter::paintAlone(const World& world, const Canvas& canvas, int width, int height) {
    begin(world, {width, height, 1.0 * height / world.height(), lastView_.progress, false, {}, lastView_.camera});
    paintOver(canvas);
    const Compositor::Tally games = compositor_.tally;
    show(world, PageRenderer::Cpu);
    compositor_.tally = games;
}

Compositor::Tally PagePainter::takeTally() {
    if (std::exchange(hasPainted_, false)) lastTally_ = std::exchange(compositor_.tally, {});
    return lastTally_;
}

/// Here the game's code runs, and may change the world as it likes.
void PagePainter::show(const World& world, PageRenderer renderer) {
    compositor_.beginFrame(view().width, view().height, renderer);
    const std::span<const Quad> quads = view().width > 0 ? list().quads : std::span<const Quad>();
    std::size_t shown = 0;
    const auto showUpTo = [&](std::size_t end) {
        end = std::min(end, quads.size());
        compositor_.show(quads.subspan(shown, end - shown));
        shown = end;
    };
    for (const RunBreak& next : breaks_) {
        showUpTo(next.quadsBefore);
        if (!next.label.text.empty())
            sketcher_.sketch(next.label.text, next.label, next.toPixels, next.color, next.alpha);

        // An earlier one may have hidden or removed it, and its logic must then not run.
        const Component* drawer = next.drawer.get();
        if (!drawer || drawer->hidden || (!drawer->world() && drawer != world.fake.bgComm.get())) continue;
        const auto& [across, down, origin] = next.toPixels;
        drawOwn_(const_cast<Component&>(*drawer), across.x, across.y, down.x, down.y, origin.x, origin.y);
    }
    showUpTo(quads.size());
    breaks_.clear();
}

void PagePainter::paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                            double alpha, Blend /*blend*/) {
    if (atOnce_) return sketcher_.sketch(text, style, toPixels, color, alpha);
    if (view().width == 0) return;
    // Measuring is slow, and text that is anchored in view needs none. Letters may stray from their box.
    if (!writer().inView(toPixels.origin, {})) {
        const Rect box = textBounds(&fonts_, text, style);
        if (!writer().inView(boxTransform(toPixels, Aabb::of(box).expanded(style.font.size).rect()))) return;
    }
    breaks_.push_back({list().quads.size(), toPixels, {}, {style, std::string(text)}, color, alpha});
}

bool PagePainter::paintCustom(const Component& c, std::size_t place, const Transform& toPixels) {
    if (const auto recorded = recording().commandsOf(place); recorded && !recorded->empty())
        return Painter::paintCustom(c, place, toPixels); // by the engine's own onDraw
    breaks_.push_back({list().quads.size(), toPixels, c});
    return true;
}

void PagePainter::paintBackdrop(const Component& backdrop) {
    if (backdrop.hidden) return;
    if (ComponentAccess::hasDrawer(backdrop))
        paintCustom(backdrop, Recording::backdropSlot, worldToPixels());
    else
        paintStatic(backdrop, 0);
}

void PagePainter::drawAtOnce(const Component& c) {
    const double angle = angleAt(c, 0);
    const Point at = Point{c.x, c.y} + pivotShift(c, angle);
    if (const Label* label = c.label(); label && c.type == Type::Text) {
        atOnce_ = true;
        paintLabel(c, label->text, *label, at, angle, {}, c.alpha, c.blend);
        atOnce_ = false;
        return;
    }
    const auto shape = shapeOf(c, at, angle, {});
    if (!shape) return;
    const Pixel ink = quadColor(c.color, c.alpha, c.blend);
    if (c.type == Type::Rect) return sketchBox(*shape, ink);
    if (c.type == Type::Circle) return sketchEllipse(*shape, ink);
    const auto image = images().place(c.image, {}, *shape);
    if (!image) return sketchBox(*shape, ImagePainter::placeholderColor);
    if (!image->texels.rect.empty()) sketchImage(image->shape, image->texels, ink);
}

} // namespace limner::script
