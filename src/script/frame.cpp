#include "frame.hpp"

#include "component_access.hpp"
#include "objects.hpp"
#include "page_images.hpp"
#include "page_text.hpp"
#include "sketch.hpp"
#include "stage.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

namespace limner::script {

/// Calls its update(ctx) under that transform.
LIMNER_IMPORT(drawOwn) void drawOwn(const Component& c, double xx, double xy, double yx, double yy, double x, double y);

PagePainter& painter() {
    static PagePainter& one = *new PagePainter;
    return one;
}

PagePainter::PagePainter() : ScenePainter(*world().internals().media, pageImages()) {}

void PagePainter::paint(const View& view, Compositor::Way way) {
    begin(world(), view);
    // A canvas call that threw may have cut the last drawing short.
    interludes_.clear();
    atOnce_ = false;
    paintScene();

    // From here on the script runs, and may change the world as it likes.
    compositor_.beginFrame(view.width, view.height, way);
    const std::span<const Quad> quads = view.width > 0 ? list().quads : std::span<const Quad>();
    std::size_t shown = 0;
    const auto showUpTo = [&](std::size_t end) {
        end = std::min(end, quads.size());
        compositor_.show(quads.subspan(shown, end - shown));
        shown = end;
    };
    for (const Interlude& next : interludes_) {
        showUpTo(next.quadsBefore);
        if (!next.label.text.empty()) sketchText(next.label.text, next.label, next.toPixels, next.color, next.alpha);
        // An earlier one may have hidden or removed it, and its logic must then not run.
        const Component* drawer = next.drawer.get();
        if (!drawer || drawer->hidden || (!drawer->world() && drawer != world().fake.bgComm.get())) continue;
        const auto& [across, down, origin] = next.toPixels;
        drawOwn(*drawer, across.x, across.y, down.x, down.y, origin.x, origin.y);
    }
    showUpTo(quads.size());
    interludes_.clear();
}

void PagePainter::paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                            double alpha, Blend /*blend*/) {
    if (atOnce_) return sketchText(text, style, toPixels, color, alpha);
    if (view().width == 0) return;
    // Measuring is slow, and text that is anchored in view needs none. Letters may stray from their box.
    if (!writer().inView(toPixels.origin, {})) {
        const Rect box = measureText(world().internals().media, text, style).box;
        if (!writer().inView(boxTransform(toPixels, Aabb::of(box).expanded(style.font.size).rect()))) return;
    }
    interludes_.push_back({list().quads.size(), toPixels, {}, {style, std::string(text)}, color, alpha});
}

bool PagePainter::paintCustom(const Component& c, std::size_t /*place*/, const Transform& toPixels) {
    interludes_.push_back({list().quads.size(), toPixels, c});
    return true;
}

void PagePainter::paintBackdrop(const Component& backdrop) {
    if (backdrop.hidden) return;
    if (ComponentAccess::hasDrawer(backdrop))
        paintCustom(backdrop, 0, worldToPixels());
    else
        paintStatic(backdrop, 0);
}

void PagePainter::paintBox(const Transform& shape, Pixel ink) {
    if (writer().inView(shape)) writer().box(shape, ink);
}

void PagePainter::sketchOne(const Component& c) {
    const Point at{c.x, c.y};
    const double angle = angleAt(c, 0);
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

namespace {

Transform pinned;

} // namespace

/// Keeps the camera where it is now for the parts of a frame, and leaves its transform in `numbers`.
LIMNER_EXPORT(pin) void pin() {
    pinned = world().camera.transform();
    answer({pinned.xAxis.x, pinned.xAxis.y, pinned.yAxis.x, pinned.yAxis.y, pinned.origin.x, pinned.origin.y});
}

/// For a tick that no one will see, only the replaced drawing runs, since that may hold logic.
LIMNER_EXPORT(paint) void paint(View::Part part, double progress, bool seen, bool pixelArt, Compositor::Way way) {
    painter().paint({seen ? world().width() : 0, seen ? world().height() : 0, 1, progress, pixelArt, part,
                     part == View::Part::All ? std::nullopt : std::optional(pinned)},
                    way);
}

LIMNER_EXPORT(startGl) bool startGl(bool evenIfEmulated) {
    return painter().compositor().startGl(evenIfEmulated);
}

LIMNER_EXPORT(sketch) void sketchComponent(Component& c) {
    // Limn's particles and sprites step as they draw, and some games keep theirs in a list of their own.
    if (!c.world() && typeid(c) == typeid(ParticleObject)) c.move();
    if (!c.world() && typeid(c) == typeid(SpriteObject))
        if (auto& sprite = static_cast<SpriteObject&>(c); !std::exchange(sprite.stepped, false))
            sprite.updateAnimation();
    painter().sketchOne(c);
}

LIMNER_EXPORT(sketchFrame) void sketchFrame(SpriteObject& sprite, int index, double x, double y) {
    sprite.ownSheet().extendTo(std::min(index, SpriteSheet::maxFrames - 1) + 1);
    painter().sketchOne(Component(sprite.width, sprite.height, sprite.sheet().frame(index).image, x, y));
}

/// Call when a file has loaded or failed. The latter is reported now.
LIMNER_EXPORT(pictureSettled) void pictureSettled(int path) {
    const Image image(host::takeReply(path));
    painter().images().forgetEntries();
    painter().images().size(image);
}

} // namespace limner::script
