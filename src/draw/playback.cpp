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

} // namespace

void Painter::play(const Command& command, const Transform& worldToPixels) {
    const CanvasState& state = command.state;
    const Brush brush{(state.fixed ? screenToPixels() : worldToPixels) * state.transform, command.color, state.alpha,
                      state.blend, inkOf(command.color, state.alpha, state.blend)};
    if (brush.alpha > 0) std::visit([&](const auto& what) { play(what, brush); }, command.what);
}

void Painter::paintBox(const Transform& shape, Pixel ink) {
    if (!writer().inView(shape)) return;
    // A quad's floats cannot hold a line towards a far point, and its smoothing would draw out a sheared box's corners.
    const Point reach = reachOf(shape);
    const double shear = shape.xAxis.x * shape.yAxis.x + shape.xAxis.y * shape.yAxis.y;
    if (isUpright(shape) ||
        (reach.x + reach.y < World::maxSide && std::abs(shear) <= std::abs(shape.determinant()) / 100))
        return writer().box(shape, ink);
    polygons_.addOutline(shape, cornersOf({-1, -1, 2, 2}));
    polygons_.paint(ink);
}

void Painter::play(const command::Box& box, const Brush& brush) {
    const auto fill = [&](const Rect& rect) { paintBox(placed(brush.toPixels, rect), brush.ink); };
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
    polygons_.paint(brush.ink);
}

void Painter::play(const command::Circle& circle, const Brush& brush) {
    if (!(circle.radius > 0 && circle.lineWidth.value_or(1) > 0)) return;
    const double outer = circle.radius + circle.lineWidth.value_or(0) / 2;
    const Transform shape = placed(brush.toPixels, grown({circle.center.x, circle.center.y, 0, 0}, outer));
    if (writer().inView(shape))
        writer().ellipse(shape, circle.lineWidth ? 1 - *circle.lineWidth / outer : 0, brush.ink);
}

void Painter::play(const command::Line& line, const Brush& brush) {
    if (!(line.lineWidth > 0)) return;
    const Point half = (line.to - line.from) * 0.5;
    const Point side = Point{-half.y, half.x} * (line.lineWidth / 2 / trig::length(half));
    // With the steeper axis second, a vertical line is as upright, and as crisp, as a horizontal one.
    const Transform shape = std::abs(half.x) >= std::abs(half.y) ? Transform{half, side, line.from + half}
                                                                 : Transform{side, half, line.from + half};
    paintBox(brush.toPixels * shape, brush.ink);
}

void Painter::play(const command::Polygon& polygon, const Brush& brush) {
    const std::span<const Point> points = recording().pointsOf(polygon.points);
    if (!polygon.lineWidth)
        polygons_.addOutline(brush.toPixels, points);
    else if (*polygon.lineWidth > 0)
        polygons_.addStroke(brush.toPixels, points, *polygon.lineWidth);
    polygons_.paint(brush.ink);
}

void Painter::play(const command::Text& text, const Brush& brush) {
    text_.paint(recording().lettersOf(text.letters), text.style, brush.toPixels * Transform::translation(text.at),
                brush.color, brush.alpha, brush.blend);
}

void Painter::play(const command::Picture& picture, const Brush& brush) {
    const Point size = picture.size ? *picture.size : images().size(picture.image);
    if (!(size.x > 0 && size.y > 0) || brush.ink == 0) return;
    const Transform shape = placed(brush.toPixels, {picture.at.x, picture.at.y, size.x, size.y});
    images().paint(picture.image, picture.from, shape, brush.ink, view().pixelArt);
}

void Painter::play(const command::Look& look, const Brush& brush) {
    const ComponentFields& fields = look.fields;
    const Point at{fields.x, fields.y};
    const double alpha = brush.alpha * fields.alpha;
    const Blend blend = brush.blend == Blend::Normal ? fields.blend : brush.blend;
    const double angle = angleAt(fields, look.turn);
    if (fields.type != Type::Text) return paintLook(fields, at, angle, brush.toPixels, alpha, blend);
    paintLabel(fields, recording().lettersOf(look.letters), look.style, at, angle, brush.toPixels, alpha, blend);
}

} // namespace limner
