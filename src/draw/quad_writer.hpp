#pragma once

#include "draw_list.hpp"
#include "extent.hpp"

#include <limner/color.hpp>
#include <limner/geometry.hpp>

#include <cmath>

namespace limner {

/// A Quad's colour.
inline Pixel inkOf(Color color, double alpha, Blend blend) {
    if (!(alpha > 0)) return 0;
    Pixel ink = bytesOf(color) | 0xff000000;
    if (color.a != 255 || alpha < 1)
        ink = faded(ink, static_cast<std::uint32_t>(0.5F + color.a * (alpha < 1 ? alpha : 1)));
    return blend == Blend::Add ? ink & 0x00ffffff : ink;
}

inline bool isUpright(const Transform& shape) {
    return shape.xAxis.y == 0 && shape.yAxis.x == 0;
}

inline bool isQuarterTurned(const Transform& shape) {
    return shape.xAxis.x == 0 && shape.yAxis.y == 0;
}

/// The one way into a DrawList. It chooses the cheapest primitive that draws a shape, and drops what a renderer
/// could not draw. Shapes are as placed() gives them, and have passed inView().
class QuadWriter {
public:
    /// What drawing some texels at their own size has in common, wherever that is. It is worth keeping.
    struct Copy {
        Copy() = default;
        explicit Copy(const AtlasEntry& texels);

        /// Whether an upright image that reaches so many pixels from its centre has a texel to each.
        bool fits(Point reach) const {
            return std::abs(reach.x - half.x) < 0.125 / grid && std::abs(reach.y - half.y) < 0.125 / grid;
        }

        Point half{-Extent::far, 0}; // so that nothing fits one without texels
        Quad quad;
    };

    explicit QuadWriter(DrawList& list) : list_(list) {}

    /// Empties the list, for a frame of that size.
    void begin(int width, int height);
    int width() const { return list_.width; }
    int height() const { return list_.height; }

    /// Whether anything within `reach` of `center` can touch a pixel. False if any number is NaN.
    bool inView(Point center, Point reach) const {
        return center.x + reach.x > -1 && center.x - reach.x < beyond_.x && center.y + reach.y > -1 &&
               center.y - reach.y < beyond_.y;
    }
    bool inView(const Transform& shape) const { return inView(shape.origin, reachOf(shape)); }

    /// Whole pixels inside the frame, the right and bottom ones excluded.
    void fill(int left, int top, int right, int bottom, Pixel ink);
    void box(const Transform& shape, Pixel ink);
    /// `hole` is the share of its radius that is left empty.
    void ellipse(const Transform& shape, double hole, Pixel ink);
    void image(const Transform& shape, const AtlasEntry& texels, Pixel ink, bool nearest);
    /// The same, but never rounded to the image's own size. In a row of tiles that would add up to a gap.
    void stretch(const Transform& shape, const AtlasEntry& texels, Pixel ink, bool nearest);

    /// An image at its own size, on the nearest whole pixels. It is what most sprites are, so it is inline.
    [[gnu::always_inline]] void copy(Point center, const Copy& image, Pixel ink, bool flipX, bool flipY) {
        const Point corner = center - image.half;
        const Point snapped = Point{pixelAt(corner.x), pixelAt(corner.y)} + image.half;
        Quad& quad = list_.quads.emplace_back(image.quad);
        claimAhead(quad);
        quad.x = static_cast<float>(snapped.x);
        quad.y = static_cast<float>(snapped.y);
        quad.color = ink;
        if (flipX) quad.ux = -image.quad.ux;
        if (flipY) quad.vy = -image.quad.vy;
    }

private:
    /// Crisp edges are rounded to this part of a pixel. A float then holds them exactly, and the edge that two tiles
    /// share comes out the same for both, whatever rounding led to it.
    static constexpr double grid = 64;

    /// The first pixel whose centre is at or past an edge, once that is rounded to the grid.
    static double pixelAt(double edge) {
        constexpr double hair = 0x1p-29; // so that a tie goes up
        constexpr double shift = 0x3p51; // rounds, which on a baseline x86-64 would be a call
        return edge - (0.5 / grid - hair) + shift - shift;
    }

    static bool canBeCrisp(const Transform& shape);

    /// Other cores read the last frame's quads, and must give each line up before this one can write it.
    static void claimAhead(const Quad& quad) {
        constexpr int ahead = 48; // past the end of the list, a prefetch does nothing
        __builtin_prefetch(&quad + ahead, 1);
    }

    static std::array<std::uint16_t, 4> sourceOf(const AtlasEntry& texels) {
        const auto u16 = [](int value) { return static_cast<std::uint16_t>(value); };
        return {u16(texels.rect.x), u16(texels.rect.y), u16(texels.rect.width), u16(texels.rect.height)};
    }

    // A quad is filled in where it lies. Building it aside and copying it in stalls on store forwarding.
    Quad& append(Primitive primitive, Pixel ink, const AtlasEntry& texels = {}) {
        Quad& quad = list_.quads.emplace_back();
        claimAhead(quad);
        quad.source = sourceOf(texels);
        quad.color = ink;
        quad.page = texels.page;
        quad.primitive = primitive;
        return quad;
    }

    /// Null if no renderer could draw the shape.
    Quad* append(const Transform& shape, Primitive primitive, Pixel ink, const AtlasEntry& texels = {});

    DrawList& list_;
    Point beyond_; // a pixel past the right and bottom edges
};

} // namespace limner
