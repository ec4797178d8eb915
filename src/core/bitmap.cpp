#include "bitmap.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace limner {
namespace {

/// Calls `visit(index, weight)` for each of `from` cells that cell `cell` of `to` overlaps. The weights sum to `from`.
template <class Visit>
void forOverlaps(int cell, int from, int to, Visit visit) {
    const int start = cell * from;
    const int end = start + from;
    for (int i = start / to; i * to < end; ++i) visit(i, std::min(end, (i + 1) * to) - std::max(start, i * to));
}

} // namespace

Bitmap resampled(const Bitmap& source, const PixelRect& from, int width, int height) {
    Bitmap result(width, height);
    const std::uint64_t total = static_cast<std::uint64_t>(from.width) * from.height;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            std::array<std::uint64_t, 4> sums{};
            forOverlaps(y, from.height, height, [&](int row, std::uint64_t rowWeight) {
                const Pixel* pixels = source.row(from.y + row) + from.x;
                forOverlaps(x, from.width, width, [&](int column, std::uint64_t weight) {
                    for (int c = 0; c < 4; ++c) sums[c] += ((pixels[column] >> (8 * c)) & 255) * weight * rowWeight;
                });
            });
            for (int c = 0; c < 4; ++c)
                result.row(y)[x] |= static_cast<Pixel>((sums[c] + total / 2) / total) << (8 * c);
        }
    }
    return result;
}

void applyColorKey(Bitmap& bitmap, Color color) {
    std::replace(bitmap.pixels.begin(), bitmap.pixels.end(), premultiplied(color), Pixel{0});
}

Bitmap transposed(const Bitmap& source) {
    Bitmap result(source.height, source.width);
    for (int y = 0; y < source.height; ++y)
        for (int x = 0; x < source.width; ++x) result.row(x)[y] = source.row(y)[x];
    return result;
}

Bitmap silhouetteOf(Bitmap source) {
    for (Pixel& pixel : source.pixels) pixel = (pixel >> 24) * 0x01010101;
    return source;
}

Bitmap outlineOf(const Bitmap& source, int width) {
    // The alpha is dilated by a disc: each row is widened a pixel at a time, and is laid on the rows at which the disc
    // is that wide.
    Bitmap result(source.width + 2 * width, source.height + 2 * width);
    std::vector<Pixel> widened(result.width);
    for (int y = 0; y < source.height; ++y) {
        std::fill(widened.begin(), widened.end(), 0);
        for (int reach = 0; reach <= width; ++reach) {
            for (int x = 0; x < source.width; ++x)
                for (const int to : {x + width - reach, x + width + reach})
                    widened[to] = std::max(widened[to], source.row(y)[x] >> 24);
            for (int dy = -width; dy <= width; ++dy) {
                if (static_cast<int>(std::sqrt(width * width - dy * dy) + 0.3) != reach) continue;
                Pixel* row = result.row(y + width + dy);
                for (int x = 0; x < result.width; ++x) row[x] = std::max(row[x], widened[x]);
            }
        }
    }
    for (int y = 0; y < source.height; ++y) {
        for (int x = 0; x < source.width; ++x) {
            const Pixel over = source.row(y)[x] >> 24;
            Pixel& under = result.row(y + width)[x + width];
            under = over == 255 ? 0 : (under - over) * 255 / (255 - over);
        }
    }
    for (Pixel& pixel : result.pixels) pixel *= 0x01010101;
    return result;
}

PixelRect unionOf(const PixelRect& a, const PixelRect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left, std::max(a.y + a.height, b.y + b.height) - top};
}

PixelRect intersectionOf(const PixelRect& a, const PixelRect& b) {
    return subRect(a, shifted(b, -a.x, -a.y));
}

PixelRect subRect(const PixelRect& outer, const PixelRect& inner) {
    const auto clip = [](std::int64_t offset, int size) {
        return static_cast<int>(std::clamp<std::int64_t>(offset, 0, std::max(size, 0)));
    };
    const int left = clip(inner.x, outer.width);
    const int top = clip(inner.y, outer.height);
    return {outer.x + left, outer.y + top, clip(std::int64_t{inner.x} + inner.width, outer.width) - left,
            clip(std::int64_t{inner.y} + inner.height, outer.height) - top};
}

} // namespace limner
