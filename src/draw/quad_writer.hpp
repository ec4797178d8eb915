#pragma once

#include "aabb.hpp"
#include "draw_list.hpp"

#include <limner/color.hpp>
#include <limner/geometry.hpp>

#include <cmath>

namespace limner {

/// A Quad's premultiplied colour.
inline Pixel quadColor(Color color, double alpha, Blend blend) {
    if (!(alpha > 0)) return 0;
    Pixel rgba = bytesOf(color) | 0xff000000;
    if (color.a != 255 || alpha < 1)
        rgba = faded(rgba, static_cast<std::uint32_t>(0.5F + color.a * (alpha < 1 ? alpha : 1)));
    return blend == Blend::Add ? rgba & 0x00ffffff : rgba;
}

/// Add needs no mode of its own: quadColor() gives it a colour with no alpha.
constexpr BlendMode modeOf(Blend blend) {
    switch (blend) {
    case Blend::Multiply: return BlendMode::Multiply;
    case Blend::Screen: return BlendMode::Screen;
    case Blend::Erase: return BlendMode::Erase;
    default: return BlendMode::Over;
    }
}

inline bool isUpright(const Transform& shape) {
    return shape.xAxis.y == 0 && shape.yAxis.x == 0;
}

inline bool isQuarterTurned(const Transform& shape) {
    return shape.xAxis.x == 0 && shape.yAxis.y == 0;
}

/// Appends quads to a DrawList. It chooses the cheapest primitive for a shape, and drops what a renderer could not
/// draw. Shapes come from boxTransform(), and must have passed inView().
class QuadWriter {
public:
    /// Crisp edges are rounded to this part of a pixel. A float then holds them exactly, and the edge that two tiles
    /// share comes out the same for both, whatever rounding led to it.
    static constexpr double grid = 64;

    /// A prepared quad for drawing texels at 1:1, less its position and colour. Callers cache it.
    struct Copy {
        Copy() = default;
        explicit Copy(const AtlasEntry& texels);

        /// Whether an upright image with this half size has one texel per pixel.
        bool fits(Point halfSize) const {
            return std::abs(halfSize.x - half.x) < 0.125 / grid && std::abs(halfSize.y - half.y) < 0.125 / grid;
        }

        Point half{-Aabb::infinity, 0}; // so that an empty Copy fits nothing
        Quad quad;
    };

    explicit QuadWriter(DrawList& list) : list_(list) {}

    /// The size of the view that the next quads are for.
    void setView(int width, int height);
    int width() const { return width_; }
    int height() const { return height_; }
    /// How many quads the list has.
    std::size_t count() const { return list_.quads.size(); }
    /// Changes how the quads from `first` on are blended.
    void setBlend(std::size_t first, BlendMode mode);

    /// Whether a box with this centre and half size can touch a pixel. False if any number is NaN.
    bool inView(Point center, Point halfSize) const {
        return center.x + halfSize.x > -1 && center.x - halfSize.x < beyond_.x && center.y + halfSize.y > -1 &&
               center.y - halfSize.y < beyond_.y;
    }
    bool inView(const Transform& shape) const { return inView(shape.origin, halfSizeOf(shape)); }

    /// Whole pixels inside the frame, the right and bottom ones excluded.
    void fill(int left, int top, int right, int bottom, Pixel rgba);
    /// Draws one of the list's `instanceDraws`.
    void instances(std::size_t index);
    void box(const Transform& shape, Pixel rgba);
    /// `hole` is the fraction of the radius that is left empty.
    void ellipse(const Transform& shape, double hole, Pixel rgba);
    void image(const Transform& shape, const AtlasEntry& texels, Pixel rgba, bool nearest);
    /// Like image(), but never rounds to the image's own size, which would open gaps in a row of tiles.
    void stretch(const Transform& shape, const AtlasEntry& texels, Pixel rgba, bool nearest);

    /// Draws an image at 1:1 on the nearest whole pixels. Inline, because most sprites take this path.
    [[gnu::always_inline]] void copy(Point center, const Copy& image, Pixel rgba, bool flipX, bool flipY) {
        const Point corner = center - image.half;
        const Point snapped = Point{pixelAt(corner.x), pixelAt(corner.y)} + image.half;
        Quad& quad = list_.quads.emplace_back(image.quad);
        prefetchNextQuads(quad);
        quad.x = static_cast<float>(snapped.x);
        quad.y = static_cast<float>(snapped.y);
        quad.color = rgba;
        if (flipX) quad.ux = -image.quad.ux;
        if (flipY) quad.vy = -image.quad.vy;
    }

private:
    /// The first pixel whose centre is at or past an edge, once that is rounded to the grid.
    static double pixelAt(double edge) {
        constexpr double epsilon = 0x1p-29; // so that a tie goes up
        constexpr double shift = 0x3p51;    // adding this rounds; floor() is a call on baseline x86-64
        return edge - (0.5 / grid - epsilon) + shift - shift;
    }

    static bool canBeCrisp(const Transform& shape);

    /// Prefetches for writing. Render threads read the last frame's quads, so their cores still share these cache
    /// lines.
    static void prefetchNextQuads(const Quad& quad) {
        constexpr int ahead = 48; // past the end of the list, a prefetch does nothing
        __builtin_prefetch(&quad + ahead, 1);
    }

    static std::array<std::uint16_t, 4> sourceOf(const AtlasEntry& texels) {
        const auto u16 = [](int value) { return static_cast<std::uint16_t>(value); };
        return {u16(texels.rect.x), u16(texels.rect.y), u16(texels.rect.width), u16(texels.rect.height)};
    }

    // Fills the quad in place. Building it in a local and copying it stalls on store forwarding.
    Quad& append(Primitive primitive, Pixel rgba, const AtlasEntry& texels = {}) {
        Quad& quad = list_.quads.emplace_back();
        prefetchNextQuads(quad);
        quad.source = sourceOf(texels);
        quad.color = rgba;
        quad.page = texels.page;
        quad.primitive = primitive;
        return quad;
    }

    /// Null if no renderer could draw the shape.
    Quad* append(const Transform& shape, Primitive primitive, Pixel rgba, const AtlasEntry& texels = {});

    DrawList& list_;
    int width_ = 0;
    int height_ = 0;
    Point beyond_; // a pixel past the right and bottom edges
};

} // namespace limner
