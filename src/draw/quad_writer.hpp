#pragma once

#include "draw_list.hpp"

#include <limner/color.hpp>
#include <limner/geometry.hpp>

#include <cmath>

namespace limner {

/// A Quad's colour.
inline Pixel inkOf(Color color, double alpha, Blend blend) {
    if (!(alpha > 0)) return 0;
    Pixel ink = std::bit_cast<Pixel>(color) | 0xff000000;
    if (color.a != 255 || alpha < 1)
        ink = faded(ink, static_cast<std::uint32_t>(0.5F + color.a * (alpha < 1 ? alpha : 1)));
    return blend == Blend::Add ? ink & 0x00ffffff : ink;
}

/// The map from the square (-1, -1) to (1, 1) onto a box that `toPixels` then transforms.
inline Transform placed(const Transform& toPixels, const Rect& box) {
    return {toPixels.xAxis * (box.width / 2), toPixels.yAxis * (box.height / 2), toPixels(box.center())};
}

/// How far a shape extends from its centre, across and down.
inline Point reachOf(const Transform& shape) {
    return {std::abs(shape.xAxis.x) + std::abs(shape.yAxis.x), std::abs(shape.xAxis.y) + std::abs(shape.yAxis.y)};
}

inline bool isUpright(const Transform& shape) {
    return shape.xAxis.y == 0 && shape.yAxis.x == 0;
}

/// The one way into a DrawList. It chooses the cheapest primitive that draws a shape, and drops what a renderer
/// could not draw. Shapes are as placed() gives them, and have passed inView().
class QuadWriter {
public:
    explicit QuadWriter(DrawList& list) : list_(list) {}

    int width() const { return list_.width; }
    int height() const { return list_.height; }

    /// Whether anything within `reach` of `center` can touch a pixel. False if any number is NaN.
    bool inView(Point center, Point reach) const {
        return center.x + reach.x > -1 && center.x - reach.x < list_.width + 1 && center.y + reach.y > -1 &&
               center.y - reach.y < list_.height + 1;
    }
    bool inView(const Transform& shape) const { return inView(shape.origin, reachOf(shape)); }

    /// Whole pixels inside the frame, the right and bottom ones excluded.
    void fill(int left, int top, int right, int bottom, Pixel ink);
    void box(const Transform& shape, Pixel ink);
    /// `hole` is the share of its radius that is left empty.
    void ellipse(const Transform& shape, double hole, Pixel ink);
    void image(const Transform& shape, const AtlasEntry& texels, Pixel ink, bool nearest);

private:
    void add(const Transform& shape, Quad quad);

    DrawList& list_;
};

} // namespace limner
