#pragma once

#include <limner/color.hpp>
#include <limner/geometry.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace limner {

/// Premultiplied sRGB: the bytes red, green, blue and alpha, in that order in memory.
using Pixel = std::uint32_t;
static_assert(std::endian::native == std::endian::little);

inline constexpr Pixel whitePixel = 0xffffffff;

/// Reinterprets a colour as its four bytes, and the reverse. Emscripten's library has no std::bit_cast.
constexpr Pixel bytesOf(Color color) {
    return __builtin_bit_cast(Pixel, color);
}
constexpr Color colorWithBytes(Pixel bytes) {
    return __builtin_bit_cast(Color, bytes);
}

/// `a * b / 255`, rounded to the nearest.
constexpr std::uint32_t multiplyBytes(std::uint32_t a, std::uint32_t b) {
    return ((a * b + 128) * 257) >> 16;
}

constexpr Pixel premultiplied(Color color) {
    return multiplyBytes(color.r, color.a) | multiplyBytes(color.g, color.a) << 8 |
           multiplyBytes(color.b, color.a) << 16 | Pixel{color.a} << 24;
}

constexpr Color unpremultiplied(Pixel pixel) {
    const auto alpha = static_cast<int>(pixel >> 24);
    const auto channel = [&](int shift) { return (static_cast<int>(pixel >> shift & 255) * 255 + alpha / 2) / alpha; };
    return alpha == 0 ? Color::transparent() : Color(channel(0), channel(8), channel(16), alpha);
}

constexpr Color multiplied(Color a, Color b) {
    const auto times = [](std::uint8_t x, std::uint8_t y) { return static_cast<int>(multiplyBytes(x, y)); };
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

/// All four channels scaled by `level / 255`.
constexpr Pixel faded(Pixel pixel, std::uint32_t level) {
    const auto twoChannels = [level](std::uint32_t pair) {
        pair = (pair & 0x00ff00ff) * level + 0x00800080;
        return (pair + ((pair >> 8) & 0x00ff00ff)) & 0xff00ff00;
    };
    return twoChannels(pixel) >> 8 | twoChannels(pixel >> 8);
}

/// Pixels in rows from the top, with no gaps.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    Bitmap() = default;
    Bitmap(int columns, int rows) : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}

    PixelRect bounds() const { return {0, 0, width, height}; }
    Pixel* row(int y) { return pixels.data() + static_cast<std::size_t>(y) * width; }
    const Pixel* row(int y) const { return pixels.data() + static_cast<std::size_t>(y) * width; }
};

/// The part `from` of a bitmap at another size. Each pixel is the mean of the area that it covers.
Bitmap resampled(const Bitmap& source, const PixelRect& from, int width, int height);

/// Makes every pixel of that colour transparent.
void applyColorKey(Bitmap& bitmap, Color color);

/// A copy with x and y swapped.
Bitmap transposed(const Bitmap& source);

/// A white picture with the same alpha.
Bitmap silhouetteOf(Bitmap source);

/// A white line round the opaque pixels, in a picture that is `width` larger on each side. Beneath the source, it
/// leaves no gap and does not show through.
Bitmap outlineOf(const Bitmap& source, int width);

constexpr std::int64_t areaOf(const PixelRect& rect) {
    return std::int64_t{rect.width} * rect.height;
}
constexpr PixelRect shifted(const PixelRect& rect, int x, int y) {
    return {rect.x + x, rect.y + y, rect.width, rect.height};
}
/// The smallest box round both. An empty one is ignored.
PixelRect unionOf(const PixelRect& a, const PixelRect& b);
PixelRect intersectionOf(const PixelRect& a, const PixelRect& b);

/// The part of `inner`, measured from the corner of `outer`, that lies within `outer`.
PixelRect subRect(const PixelRect& outer, const PixelRect& inner);

} // namespace limner
