#include "quad_writer.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

bool fits(const Transform& shape, double limit) {
    const Point reach = reachOf(shape);
    if (reach.x <= limit && reach.y <= limit) return true;
    report("a shape more than two million pixels across on screen was not drawn; check its size and the zoom");
    return false;
}

} // namespace

QuadWriter::Copy::Copy(const AtlasEntry& texels)
    : half{texels.rect.width / 2.0, texels.rect.height / 2.0}, quad{.ux = static_cast<float>(half.x),
                                                                    .vy = static_cast<float>(half.y),
                                                                    .source = sourceOf(texels),
                                                                    .page = texels.page,
                                                                    .primitive = Primitive::Copy} {}

void QuadWriter::begin(int width, int height) {
    list_.width = width;
    list_.height = height;
    list_.quads.clear();
    beyond_ = {width + 1.0, height + 1.0};
}

// Snapping its edges to pixels must not be able to make it vanish.
bool QuadWriter::canBeCrisp(const Transform& shape) {
    constexpr double halfPixel = 0.5 - 0.25 / grid;
    return isUpright(shape) && std::abs(shape.xAxis.x) >= halfPixel && std::abs(shape.yAxis.y) >= halfPixel;
}

void QuadWriter::fill(int left, int top, int right, int bottom, Pixel ink) {
    if (left >= right || top >= bottom || ink == 0) return;
    const auto half = [](int length) { return static_cast<float>(length) / 2; };
    Quad& quad = append(Primitive::Fill, ink);
    quad.x = half(left + right);
    quad.y = half(top + bottom);
    quad.ux = half(right - left);
    quad.vy = half(bottom - top);
}

void QuadWriter::box(const Transform& shape, Pixel ink) {
    if (!canBeCrisp(shape)) {
        append(shape, Primitive::Box, ink);
        return;
    }
    // Clipped here, in doubles, so a floor may be as long as doubles can place its ends.
    if (!fits(shape, 1e12)) return;
    const Point reach = reachOf(shape);
    const auto edge = [](double at, int size) { return static_cast<int>(std::clamp<double>(pixelAt(at), 0, size)); };
    fill(edge(shape.origin.x - reach.x, width()), edge(shape.origin.y - reach.y, height()),
         edge(shape.origin.x + reach.x, width()), edge(shape.origin.y + reach.y, height()), ink);
}

void QuadWriter::ellipse(const Transform& shape, double hole, Pixel ink) {
    if (Quad* quad = append(shape, Primitive::Ellipse, ink); quad && hole > 0)
        quad->source[0] = static_cast<std::uint16_t>(std::min(hole, 1.0) * 65535);
}

void QuadWriter::image(const Transform& shape, const AtlasEntry& texels, Pixel ink, bool nearest) {
    if (canBeCrisp(shape))
        if (const Copy image(texels); image.fits(reachOf(shape)))
            return copy(shape.origin, image, ink, shape.xAxis.x < 0, shape.yAxis.y < 0);
    stretch(shape, texels, ink, nearest);
}

void QuadWriter::stretch(const Transform& shape, const AtlasEntry& texels, Pixel ink, bool nearest) {
    Quad* quad = nullptr;
    const Point reach = reachOf(shape);
    if (!canBeCrisp(shape)) {
        quad = append(shape, Primitive::Image, ink, texels);
    } else if (fits(shape, Quad::maxReach)) {
        // Unfiltered texels would crawl inside a box that moved by parts of a pixel.
        const auto snap = [nearest](double edge) {
            return nearest ? pixelAt(edge) : std::floor(edge * grid + 0.5) / grid;
        };
        const Point start{snap(shape.origin.x - reach.x), snap(shape.origin.y - reach.y)};
        const Point half = (Point{snap(shape.origin.x + reach.x), snap(shape.origin.y + reach.y)} - start) * 0.5;
        quad =
            append({{std::copysign(half.x, shape.xAxis.x), 0}, {0, std::copysign(half.y, shape.yAxis.y)}, start + half},
                   Primitive::Stretch, ink, texels);
    }
    if (quad) quad->nearest = nearest;
}

Quad* QuadWriter::append(const Transform& shape, Primitive primitive, Pixel ink, const AtlasEntry& texels) {
    // A sliver too thin to tint any pixel would only strain the inverse that renderers take.
    const Point reach = reachOf(shape);
    if (!fits(shape, Quad::maxReach) || !(std::abs(shape.determinant()) * 2048 > reach.x + reach.y)) return nullptr;
    Quad& quad = append(primitive, ink, texels);
    quad.x = static_cast<float>(shape.origin.x);
    quad.y = static_cast<float>(shape.origin.y);
    quad.ux = static_cast<float>(shape.xAxis.x);
    quad.uy = static_cast<float>(shape.xAxis.y);
    quad.vx = static_cast<float>(shape.yAxis.x);
    quad.vy = static_cast<float>(shape.yAxis.y);
    return &quad;
}

} // namespace limner
