#include "painter.hpp"

#include <limner/trig.hpp>

#include <array>

namespace limner {
namespace {

/// Clockwise from the top left.
std::array<Point, 4> cornersOf(const Rect& r) {
    return {{{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}}};
}

Rect grown(const Rect& r, double by) {
    return {r.x - by, r.y - by, r.width + 2 * by, r.height + 2 * by};
}

/// The pixels of a view whose centres lie in the upright box round a rectangle.
PixelRect pixelsWithin(const Rect& rect, const Transform& toPixels, const PixelRect& view) {
    const Aabb box = Aabb::of(boxTransform(toPixels, rect)) & Aabb{0, 0, 1.0 * view.width, 1.0 * view.height};
    if (box.empty() || !(rect.width > 0 && rect.height > 0)) return {};
    const auto edge = [](double at) { return static_cast<int>(std::ceil(at - 0.5)); };
    return {edge(box.left), edge(box.top), edge(box.right) - edge(box.left), edge(box.bottom) - edge(box.top)};
}

} // namespace

void Painter::play(const Command& command, const Transform& worldToPixels) {
    const CanvasState& state = command.state;
    const Transform& toPixels = state.fixed ? screenToPixels() : worldToPixels;
    const Brush brush{toPixels * state.transform, command.color, state.alpha, state.blend,
                      quadColor(command.color, state.alpha, state.blend)};
    if (!(brush.alpha > 0)) return;
    const auto draw = [&] {
        const std::size_t first = writer().count();
        std::visit([&](const auto& what) { play(what, brush); }, command.what);
        if (state.blend > Blend::Add) applyBlend(first, state.blend);
    };
    if (!state.clip || !supports("a clip")) return draw();

    const Destination whole = passes().current();
    const PixelRect inView = pixelsWithin(*state.clip, toPixels, whole.view);
    const PixelRect clip = intersectionOf(whole.clip, shifted(inView, whole.view.x, whole.view.y));
    if (clip.empty()) return;
    passes().open({whole.target, whole.view, clip});
    draw();
    passes().open(whole);
}

void Painter::paintBox(const Transform& shape, Pixel rgba) {
    if (!writer().inView(shape)) return;
    // Very long or sheared boxes are drawn as polygons: a quad's floats are too imprecise for the first, and its
    // antialiasing would stretch the corners of the second.
    const Point halfSize = halfSizeOf(shape);
    const double shear = shape.xAxis.x * shape.yAxis.x + shape.xAxis.y * shape.yAxis.y;
    if (isUpright(shape) ||
        (halfSize.x + halfSize.y < World::maxSide && std::abs(shear) <= std::abs(shape.determinant()) / 100))
        return writer().box(shape, rgba);
    polygons_.addOutline(shape, cornersOf({-1, -1, 2, 2}));
    polygons_.paint(rgba);
}

void Painter::play(const command::Box& box, const Brush& brush) {
    const auto fill = [&](const Rect& rect) { paintBox(boxTransform(brush.toPixels, rect), brush.rgba); };
    if (!(box.rect.width >= 0 && box.rect.height >= 0)) return;
    if (!box.lineWidth) return fill(box.rect);

    const double line = *box.lineWidth;
    if (!(line > 0)) return;
    const Rect outer = grown(box.rect, line / 2);
    const Rect inner = grown(box.rect, -line / 2);
    if (inner.width <= 0 || inner.height <= 0) return fill(outer);
    if (isUpright(brush.toPixels)) {
        fill({outer.x, outer.y, outer.width, line});
        fill({outer.x, inner.y, line, inner.height});
        fill({inner.right(), inner.y, line, inner.height});
        fill({outer.x, inner.bottom(), outer.width, line});
        return;
    }
    polygons_.addOutline(brush.toPixels, cornersOf(outer));
    polygons_.addOutline(brush.toPixels, cornersOf({inner.right(), inner.y, -inner.width, inner.height}));
    polygons_.paint(brush.rgba);
}

void Painter::play(const command::Circle& circle, const Brush& brush) {
    if (!(circle.radius > 0 && circle.lineWidth.value_or(1) > 0)) return;
    const double outer = circle.radius + circle.lineWidth.value_or(0) / 2;
    const Transform shape = boxTransform(brush.toPixels, grown({circle.center.x, circle.center.y, 0, 0}, outer));
    if (writer().inView(shape))
        writer().ellipse(shape, circle.lineWidth ? 1 - *circle.lineWidth / outer : 0, brush.rgba);
}

void Painter::play(const command::Line& line, const Brush& brush) {
    if (!(line.lineWidth > 0)) return;
    const Point half = (line.to - line.from) * 0.5;
    const Point side = Point{-half.y, half.x} * (line.lineWidth / 2 / trig::length(half));
    // Putting the steeper axis second makes a vertical line axis-aligned, and so as crisp as a horizontal one.
    const Transform shape = std::abs(half.x) >= std::abs(half.y) ? Transform{half, side, line.from + half}
                                                                 : Transform{side, half, line.from + half};
    paintBox(brush.toPixels * shape, brush.rgba);
}

void Painter::play(const command::Polygon& polygon, const Brush& brush) {
    const std::span<const Point> points = recording().pointsOf(polygon.points);
    if (!polygon.lineWidth)
        polygons_.addOutline(brush.toPixels, points);
    else if (*polygon.lineWidth > 0)
        polygons_.addStroke(brush.toPixels, points, *polygon.lineWidth);
    polygons_.paint(brush.rgba);
}

void Painter::play(const command::Text& text, const Brush& brush) {
    paintText(recording().textOf(text.chars), text.style, brush.toPixels * Transform::translation(text.at), brush.color,
              brush.alpha, brush.blend);
}

void Painter::play(const command::Picture& picture, const Brush& brush) {
    const Point size = picture.size ? *picture.size : images().size(picture.image);
    if (!(size.x > 0 && size.y > 0) || brush.rgba == 0) return;
    const Transform shape = boxTransform(brush.toPixels, {picture.at.x, picture.at.y, size.x, size.y});
    if (isFitted(picture.image) && !picture.from)
        images().paintFitted(picture.image, size, shape, brush.rgba, view().pixelArt, {});
    else
        images().paint(picture.image, picture.from, shape, brush.rgba, view().pixelArt);
}

void Painter::play(const command::Appearance& look, const Brush& brush) {
    const ComponentFields& fields = look.fields;
    paintSubject({fields,
                  {fields.x, fields.y},
                  angleAt(fields, look.turn),
                  recording().textOf(look.chars),
                  &look.style,
                  look.highlight},
                 brush.toPixels, brush.alpha * fields.alpha, brush.blend == Blend::Normal ? fields.blend : brush.blend);
}

} // namespace limner
