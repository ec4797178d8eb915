#include "bitmap.hpp"

#include <algorithm>
#include <array>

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
