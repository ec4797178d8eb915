#pragma once

#include "atlas.hpp"
#include "bitmap.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace limner {

/// The primitives that a renderer draws. A crisp primitive is axis-aligned and covers exactly the pixels whose centres
/// it contains, so neighbours meet without a seam. The others are antialiased.
enum class Primitive : std::uint8_t {
    Fill,    ///< A crisp box of one colour.
    Copy,    ///< A crisp image on whole pixels, at one texel per pixel.
    Stretch, ///< A crisp image of any size.
    Image,
    Box,
    Ellipse,
};

constexpr bool isCrisp(Primitive primitive) {
    return primitive <= Primitive::Stretch;
}

constexpr bool isTextured(Primitive primitive) {
    return primitive >= Primitive::Copy && primitive <= Primitive::Image;
}

/// One primitive: the square from (-1, -1) to (1, 1), mapped onto the frame's pixels. GL uses these as instance data.
struct Quad {
    /// No coordinate or axis is larger, so floats place every edge within a small part of a pixel.
    static constexpr double maxCoordinate = 1 << 20;

    float x = 0, y = 0;   ///< The centre.
    float ux = 0, uy = 0; ///< From the centre to the middle of the right side.
    float vx = 0, vy = 0; ///< From the centre to the middle of the bottom side.
    /// The texels in the page: x, y, width and height. For an ellipse, x is its hole's size, in 65535ths.
    std::array<std::uint16_t, 4> source{};
    /// Multiplies the texels. A colour with zero alpha is additive, so additive blending needs no state change.
    Pixel color = 0;
    std::uint16_t page = 0;
    Primitive primitive = Primitive::Fill;
    bool nearest = false; ///< Whether to take the nearest texel instead of blending four.
};
static_assert(sizeof(Quad) == 40);

/// Added to a texel coordinate before the nearest texel is taken, so that both renderers break a tie the same way.
inline constexpr float nearestBias = 1.0F / 512;

/// A frame, ready for either renderer. Every quad is finite, has an area and reaches into the frame.
struct DrawList {
    int width = 0;
    int height = 0;
    Pixel background = 0;    ///< Opaque in a window.
    std::vector<Quad> quads; ///< Back to front.
    Atlas atlas;
};

} // namespace limner
