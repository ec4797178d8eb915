#include "quad_writer.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

bool fits(const Transform& shape, double limit) {
    const Point halfSize = halfSizeOf(shape);
    if (halfSize.x <= limit && halfSize.y <= limit) return true;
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

void QuadWriter::setView(int width, int height) {
    width_ = width;
    height_ = height;
    beyond_ = {width + 1.0, height + 1.0};
}

void QuadWriter::setBlend(std::size_t first, BlendMode mode) {
    for (Quad& quad : std::span(list_.quads).subspan(first)) quad.blend = mode;
}

// A shape must be at least a pixel wide and high, or snapping its edges could make it vanish.
bool QuadWriter::canBeCrisp(const Transform& shape) {
    constexpr double halfPixel = 0.5 - 0.25 / grid;
    return isUpright(shape) && std::abs(shape.xAxis.x) >= halfPixel && std::abs(shape.yAxis.y) >= halfPixel;
}

void QuadWriter::fill(int left, int top, int right, int bottom, Pixel rgba) {
    if (left >= right || top >= bottom || rgba == 0) return;
    const auto half = [](int length) { return static_cast<float>(length) / 2; };
    Quad& quad = append(Primitive::Fill, rgba);
    quad.x = half(left + right);
    quad.y = half(top + bottom);
    quad.ux = half(right - left);
    quad.vy = half(bottom - top);
}

void QuadWriter::instances(std::size_t index) {
    Quad& quad = append(Primitive::Instances, static_cast<Pixel>(index));
    quad.x = quad.ux = static_cast<float>(width_) / 2;
    quad.y = quad.vy = static_cast<float>(height_) / 2;
}

void QuadWriter::box(const Transform& shape, Pixel rgba) {
    if (!canBeCrisp(shape)) {
        append(shape, Primitive::Box, rgba);
        return;
    }
    // Clip in doubles, so that a box such as a floor may be far longer than a quad's floats allow.
    if (!fits(shape, 1e12)) return;
    const Point halfSize = halfSizeOf(shape);
    const auto edge = [](double at, int size) { return static_cast<int>(std::clamp<double>(pixelAt(at), 0, size)); };
    fill(edge(shape.origin.x - halfSize.x, width()), edge(shape.origin.y - halfSize.y, height()),
         edge(shape.origin.x + halfSize.x, width()), edge(shape.origin.y + halfSize.y, height()), rgba);
}

void QuadWriter::ellipse(const Transform& shape, double hole, Pixel rgba) {
    if (Quad* quad = append(shape, Primitive::Ellipse, rgba); quad && hole > 0)
        quad->source[0] = static_cast<std::uint16_t>(std::min(hole, 1.0) * 65535);
}

void QuadWriter::image(const Transform& shape, const AtlasEntry& texels, Pixel rgba, bool nearest) {
    if (canBeCrisp(shape))
        if (const Copy image(texels); image.fits(halfSizeOf(shape)))
            return copy(shape.origin, image, rgba, shape.xAxis.x < 0, shape.yAxis.y < 0);
    stretch(shape, texels, rgba, nearest);
}

void QuadWriter::stretch(const Transform& shape, const AtlasEntry& texels, Pixel rgba, bool nearest) {
    Quad* quad = nullptr;
    const Point halfSize = halfSizeOf(shape);
    if (!canBeCrisp(shape)) {
        quad = append(shape, Primitive::Image, rgba, texels);
    } else if (fits(shape, Quad::maxCoordinate)) {
        // Unfiltered texels would crawl inside a box that moved by parts of a pixel.
        const auto snap = [nearest](double edge) {
            return nearest ? pixelAt(edge) : std::floor(edge * grid + 0.5) / grid;
        };
        const Point start{snap(shape.origin.x - halfSize.x), snap(shape.origin.y - halfSize.y)};
        const Point half = (Point{snap(shape.origin.x + halfSize.x), snap(shape.origin.y + halfSize.y)} - start) * 0.5;
        quad =
            append({{std::copysign(half.x, shape.xAxis.x), 0}, {0, std::copysign(half.y, shape.yAxis.y)}, start + half},
                   Primitive::Stretch, rgba, texels);
    }
    if (quad) quad->nearest = nearest;
}

Quad* QuadWriter::append(const Transform& shape, Primitive primitive, Pixel rgba, const AtlasEntry& texels) {
    // Drop slivers too thin to tint a pixel, since renderers invert the quad's transform.
    const Point halfSize = halfSizeOf(shape);
    if (!fits(shape, Quad::maxCoordinate) || !(std::abs(shape.determinant()) * 2048 > halfSize.x + halfSize.y))
        return nullptr;
    Quad& quad = append(primitive, rgba, texels);
    quad.x = static_cast<float>(shape.origin.x);
    quad.y = static_cast<float>(shape.origin.y);
    quad.ux = static_cast<float>(shape.xAxis.x);
    quad.uy = static_cast<float>(shape.xAxis.y);
    quad.vx = static_cast<float>(shape.yAxis.x);
    quad.vy = static_cast<float>(shape.yAxis.y);
    return &quad;
}

} // namespace limner
