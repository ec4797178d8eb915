#include "quad_writer.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// Crisp edges are rounded to this part of a pixel. A float then holds them exactly, and the edge that two tiles
/// share comes out the same for both, whatever rounding led to it.
constexpr double grid = 64;

/// For numbers that fit an int64. Unlike std::floor, it is not a call on a baseline x86-64.
double floored(double value) {
    const auto whole = static_cast<double>(static_cast<std::int64_t>(value));
    return whole > value ? whole - 1 : whole;
}

double onGrid(double edge) {
    return floored(edge * grid + 0.5) / grid;
}

/// The first pixel whose centre is at or past an edge.
double pixelAt(double edge) {
    return floored(edge + (0.5 - 0.5 / grid));
}

/// Whether snapping its edges to pixels cannot make it vanish.
bool canBeCrisp(const Transform& shape) {
    constexpr double halfPixel = 0.5 - 0.25 / grid;
    return isUpright(shape) && std::abs(shape.xAxis.x) >= halfPixel && std::abs(shape.yAxis.y) >= halfPixel;
}

bool fits(const Transform& shape, double limit) {
    const Point reach = reachOf(shape);
    if (reach.x <= limit && reach.y <= limit) return true;
    report("a shape more than two million pixels across on screen was not drawn; check its size and the zoom");
    return false;
}

} // namespace

void QuadWriter::fill(int left, int top, int right, int bottom, Pixel ink) {
    if (left >= right || top >= bottom || ink == 0) return;
    const auto half = [](int length) { return static_cast<float>(length) / 2; };
    list_.quads.push_back({half(left + right),
                           half(top + bottom),
                           half(right - left),
                           0,
                           0,
                           half(bottom - top),
                           {},
                           ink,
                           0,
                           Primitive::Fill,
                           false});
}

void QuadWriter::box(const Transform& shape, Pixel ink) {
    if (!canBeCrisp(shape)) return add(shape, {.color = ink, .primitive = Primitive::Box});
    // Clipped here, in doubles, so a floor may be as long as doubles can place its ends.
    if (!fits(shape, 1e12)) return;
    const Point reach = reachOf(shape);
    const auto edge = [](double at, int size) { return static_cast<int>(std::clamp<double>(pixelAt(at), 0, size)); };
    fill(edge(shape.origin.x - reach.x, width()), edge(shape.origin.y - reach.y, height()),
         edge(shape.origin.x + reach.x, width()), edge(shape.origin.y + reach.y, height()), ink);
}

void QuadWriter::ellipse(const Transform& shape, double hole, Pixel ink) {
    const auto share = static_cast<std::uint16_t>(hole > 0 ? std::min(hole, 1.0) * 65535 : 0);
    add(shape, {.source = {share}, .color = ink, .primitive = Primitive::Ellipse});
}

void QuadWriter::image(const Transform& shape, const AtlasEntry& texels, Pixel ink, bool nearest) {
    const PixelRect& from = texels.rect;
    const auto u16 = [](int value) { return static_cast<std::uint16_t>(value); };
    Quad quad{.source = {u16(from.x), u16(from.y), u16(from.width), u16(from.height)},
              .color = ink,
              .page = texels.page,
              .primitive = Primitive::Image,
              .nearest = nearest};
    if (!canBeCrisp(shape)) return add(shape, quad);
    if (!fits(shape, Quad::maxReach)) return;

    const Point reach = reachOf(shape);
    Point start = shape.origin - reach;
    Point end = shape.origin + reach;
    if (std::abs(2 * reach.x - from.width) < 0.25 / grid && std::abs(2 * reach.y - from.height) < 0.25 / grid) {
        quad.primitive = Primitive::Copy;
        start = {pixelAt(start.x), pixelAt(start.y)};
        end = {start.x + from.width, start.y + from.height};
    } else {
        // Unfiltered texels would crawl inside a box that moved by parts of a pixel.
        const auto snap = nearest ? pixelAt : onGrid;
        quad.primitive = Primitive::Stretch;
        start = {snap(start.x), snap(start.y)};
        end = {snap(end.x), snap(end.y)};
        if (start.x == end.x || start.y == end.y) return;
    }
    quad.x = static_cast<float>((start.x + end.x) / 2);
    quad.y = static_cast<float>((start.y + end.y) / 2);
    quad.ux = static_cast<float>(std::copysign((end.x - start.x) / 2, shape.xAxis.x));
    quad.vy = static_cast<float>(std::copysign((end.y - start.y) / 2, shape.yAxis.y));
    list_.quads.push_back(quad);
}

void QuadWriter::add(const Transform& shape, Quad quad) {
    if (!fits(shape, Quad::maxReach)) return;
    // A sliver too thin to tint any pixel would only strain the inverse that renderers take.
    const Point reach = reachOf(shape);
    if (!(std::abs(shape.determinant()) * 2048 > reach.x + reach.y)) return;
    quad.x = static_cast<float>(shape.origin.x);
    quad.y = static_cast<float>(shape.origin.y);
    quad.ux = static_cast<float>(shape.xAxis.x);
    quad.uy = static_cast<float>(shape.xAxis.y);
    quad.vx = static_cast<float>(shape.yAxis.x);
    quad.vy = static_cast<float>(shape.yAxis.y);
    list_.quads.push_back(quad);
}

} // namespace limner
