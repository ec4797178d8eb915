#pragma once

#include "draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace limner {

/// Memory that a frame is drawn into.
struct Surface {
    Pixel* pixels = nullptr; ///< The frame's top-left pixel.
    std::ptrdiff_t stride = 0;
    bool blueFirst = false; ///< Whether it wants red and blue swapped, as most screens do.
};

/// Some whole rows of a frame, drawn in a buffer that stays in one core's cache.
struct Band {
    /// Each row has this many spare pixels, so that a SIMD store may run past the right edge.
    static constexpr int margin = 16;
    static constexpr int maxRows = 64;

    Pixel* pixels = nullptr;
    std::ptrdiff_t stride = 0;
    int width = 0;
    int top = 0;
    int bottom = 0;

    Pixel* row(int y) const { return pixels + (y - top) * stride; }
};

/// Rounds a value that is within 2^22 of 0. In WebAssembly a cast is slower, since it checks the range.
inline int nearestInt(float value) {
    constexpr float shift = 3 << 22; // leaves the whole number in the low bits
    return __builtin_bit_cast(int, value + shift) - __builtin_bit_cast(int, shift);
}

/// Pixels from `first` up to, but without, `last`.
struct Run {
    int first = 0;
    int last = 0;
};

/// The pixels from `low` to `high` whose centres lie within `halfSize` of `center`.
inline Run pixelsWithin(float center, float halfSize, int low, int high) {
    const auto pixelAt = [&](float edge) {
        const float at = std::min(std::max(static_cast<float>(low), edge - 0.5F), static_cast<float>(high));
        const int whole = nearestInt(at);
        return whole + (static_cast<float>(whole) < at ? 1 : 0);
    };
    return {pixelAt(center - halfSize), pixelAt(center + halfSize)};
}

/// How far a quad extends above and below its centre, with the fringe of a smooth edge.
inline float halfHeight(const Quad& quad) {
    return std::abs(quad.uy) + std::abs(quad.vy) + (isCrisp(quad.primitive) ? 0.0F : 1.0F);
}

/// Draws the background and the quads with those indices in `band`, and copies it out to `target`. It uses the best
/// instructions that this processor has; all of them give the same pixels.
void drawBand(const DrawList& list, std::span<const std::uint32_t> indices, const Band& band, const Surface& target);

} // namespace limner
