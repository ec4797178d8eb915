// An ImagePainter's nine-slice and tiled images.

#include "image_painter.hpp"
#include "tile_painter.hpp"

#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

/// The four cuts along one side of a nine-slice image, in its texels and in its destination.
struct Cuts {
    Cuts(int first, int last, double texels, double length) {
        const auto all = static_cast<int>(texels);
        first = std::min(first, all);
        last = std::min(last, all - first);
        // A destination too small for the borders shrinks them.
        const double scale = std::min(length / std::max(first + last, 1), 1.0);
        from = {0, first, all - last, all};
        to = {0, first * scale, length - last * scale, length};
    }

    std::array<int, 4> from;
    std::array<double, 4> to;
};

} // namespace

void ImagePainter::paintPiece(const Image& image, const PixelRect& from, const Transform& toPixels, const Rect& to,
                              Pixel rgba, bool nearest, const Form& form) {
    if (from.empty() || !(to.width > 0 && to.height > 0)) return;
    // Rotated pieces have antialiased edges, so they must overlap or what is behind would show between them.
    const double overlap = isUpright(toPixels) || isQuarterTurned(toPixels) ? 0 : 0.5 / trig::length(toPixels.xAxis);
    paint(image, from, boxTransform(toPixels, Aabb::of(to).expanded(overlap).rect()), rgba, nearest, form);
}

void ImagePainter::paintFitted(const Image& image, Point size, const Transform& shape, Pixel rgba, bool nearest,
                               const Form& form) {
    if (!isFitted(image) || failed(image)) return paint(image, {}, shape, rgba, nearest, form);
    if (!writer_.inView(shape)) return;
    const Transform toPixels = shape * Transform{{2 / size.x, 0}, {0, 2 / size.y}, {-1, -1}};
    const auto* borders = std::get_if<ImageSource::NineSlice>(&image.source()->part);
    if (!borders) return repeat(image, toPixels, {0, 0, size.x, size.y}, rgba, nearest, form);

    const Point texels = this->size(image);
    const Cuts across(borders->left, borders->right, texels.x, size.x);
    const Cuts down(borders->top, borders->bottom, texels.y, size.y);
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            paintPiece(
                image,
                {across.from[x], down.from[y], across.from[x + 1] - across.from[x], down.from[y + 1] - down.from[y]},
                toPixels, Aabb{across.to[x], down.to[y], across.to[x + 1], down.to[y + 1]}.rect(), rgba, nearest, form);
}

void ImagePainter::repeat(const Image& image, const Transform& toPixels, const Aabb& area, Pixel rgba, bool nearest,
                          const Form& form) {
    const Point texels = size(image);
    const Aabb seen = viewOf(toPixels, writer_) & area;
    if (!(texels.x > 0 && texels.y > 0) || seen.empty()) return;
    const Point first{std::floor(seen.left / texels.x), std::floor(seen.top / texels.y)};
    const double columns = std::ceil(seen.right / texels.x) - first.x;
    const double rows = std::ceil(seen.bottom / texels.y) - first.y;

    // As with tiles, if there would be too many copies, one enlarged copy stands in for a square of them.
    const double room =
        std::clamp(writer_.width() * 0.25 * writer_.height(), 65536.0, 4e6) - static_cast<double>(writer_.count()) / 4;
    const double most = std::max(room, 64.0);
    const double stride = std::ceil(std::max(std::sqrt(columns * rows / most), std::max(columns, rows) / most));
    const Point step{std::min(stride, columns), std::min(stride, rows)};
    for (int row = 0; row * step.y < rows; ++row) {
        for (int column = 0; column * step.x < columns; ++column) {
            const Rect whole{(first.x + column * step.x) * texels.x, (first.y + row * step.y) * texels.y,
                             texels.x * step.x, texels.y * step.y};
            const Rect cut = (Aabb::of(whole) & area).rect();
            if (!(cut.width > 0 && cut.height > 0)) continue;
            const PixelRect from{0, 0, static_cast<int>(std::ceil(std::min(cut.width / step.x, texels.x))),
                                 static_cast<int>(std::ceil(std::min(cut.height / step.y, texels.y)))};
            paintPiece(image, from, toPixels, cut, rgba, nearest, form);
        }
    }
}

} // namespace limner
