#include "sketch.hpp"

#include "page_images.hpp"
#include "quad_writer.hpp"

#include <limner/trig.hpp>

#include <cmath>

namespace limner::script {

LIMNER_IMPORT(enter) void enterTransform(double a, double b, double c, double d, double e, double f);
LIMNER_IMPORT(fill) void fillShape(double x, double y, double width, double height, Pixel color, bool round);
LIMNER_IMPORT(drawPicture)
void drawPicture(int picture, int left, int top, int across, int down, double x, double y, double width, double height,
                 unsigned alpha);

namespace {

/// Calls `draw` with the box that the shape is, under whatever transform that takes: `turned`, if it takes any.
template <class Draw>
void asBox(const Transform& shape, const Rect& turned, Draw draw) {
    const bool plain = isUpright(shape) && shape.xAxis.x > 0 && shape.yAxis.y > 0;
    if (!plain)
        enter(shape * Transform::scaling(2 / turned.width, 2 / turned.height) *
              Transform::translation(-turned.center()));
    draw(plain ? Aabb::of(shape).rect() : turned);
    if (!plain) leave();
}

void sketchFill(const Transform& shape, Pixel ink, bool round) {
    if (ink == 0) return;
    // The box keeps its place and size, so that a gradient lies on it as it would unturned.
    const Rect unturned = Aabb::around(shape.origin, {trig::length(shape.xAxis), trig::length(shape.yAxis)}).rect();
    asBox(shape, unturned,
          [&](const Rect& to) { fillShape(to.x, to.y, to.width, to.height, bytesOf(unpremultiplied(ink)), round); });
}

} // namespace

void enter(const Transform& t) {
    enterTransform(t.xAxis.x, t.xAxis.y, t.yAxis.x, t.yAxis.y, t.origin.x, t.origin.y);
}

void sketchBox(const Transform& shape, Pixel ink) {
    sketchFill(shape, ink, false);
}

void sketchEllipse(const Transform& shape, Pixel ink) {
    sketchFill(shape, ink, true);
}

void sketchImage(Transform shape, const AtlasEntry& texels, Pixel ink) {
    PixelRect from = texels.rect;
    if (PageImages::isTurned(texels.page)) {
        std::swap(shape.xAxis, shape.yAxis);
        from = {from.y, from.x, from.height, from.width};
    }
    asBox(shape, {-1, -1, 2, 2}, [&](const Rect& to) {
        drawPicture(PageImages::pictureOf(texels.page), from.x, from.y, from.width, from.height, to.x, to.y, to.width,
                    to.height, ink >> 24);
    });
}

void sketch(const Quad& quad) {
    Transform shape{{quad.ux, quad.uy}, {quad.vx, quad.vy}, {quad.x, quad.y}};
    if (quad.primitive == Primitive::Stretch) {
        // Canvas 2D would smooth an edge between pixels, which is a seam between tiles.
        const auto snap = [](double& center, double& half) {
            const double from = std::ceil(center - half - 0.5);
            half = (std::ceil(center + half - 0.5) - from) / 2;
            center = from + half;
        };
        snap(shape.origin.x, shape.xAxis.x);
        snap(shape.origin.y, shape.yAxis.y);
    }
    const auto& [x, y, width, height] = quad.source;
    if (isTextured(quad.primitive))
        sketchImage(shape, {quad.page, {x, y, width, height}}, quad.color);
    else
        sketchFill(shape, quad.color, quad.primitive == Primitive::Ellipse);
}

} // namespace limner::script
