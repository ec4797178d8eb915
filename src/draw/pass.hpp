#pragma once

#include "bitmap.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <variant>

namespace limner {

/// A picture that one pass draws and a later one of the same frame reads. It is a page, numbered after the atlas's.
using RenderTarget = std::uint16_t;
inline constexpr RenderTarget firstTarget = 0x4000;
/// The frame itself, which no pass reads.
inline constexpr RenderTarget frameTarget = 0xffff;

/// What a pass puts in its area before it draws its quads. Those with a `source` are the filters, from which every
/// built-in effect is made. Each renderer has the same formulas, and clamps at the source's edges.
namespace load {

/// What the target already holds.
struct Keep {};

struct Clear {
    Pixel color = 0;
};

/// Pixels from DrawList::pixels, as many as the target has.
struct Upload {
    std::size_t first = 0;
};

/// The mean of each 2x2 texels, after `threshold` is taken from every channel.
struct Halve {
    RenderTarget source;
    std::uint8_t threshold = 0;
};

/// A symmetric convolution along one axis.
struct Blur {
    static constexpr int maxRadius = 6;

    RenderTarget source;
    bool vertical = false;
    int radius = 0;
    std::array<float, maxRadius + 1> weights{}; ///< From the middle outwards. The whole kernel sums to 1.
    float gain = 1;                             ///< Multiplies the result. It is under 16.
};

/// A row each for red, green and blue, as factors of the premultiplied red, green, blue and alpha.
struct ColorMatrix {
    RenderTarget source;
    std::array<std::array<float, 4>, 3> rows{};
};

/// Reads each pixel from somewhere else. Places and lengths are in the source's texels, and phases in cycles.
struct Warp {
    /// The ring's profile is t (1 - t^2)^2, whose peak is 1 over this.
    static constexpr float rippleGain = 3.494F;

    RenderTarget source;
    float scale = 1, offsetX = 0, offsetY = 0;
    float curvature = 0; ///< Barrel distortion. The corners that it uncovers are transparent.
    float wave = 0, waveFrequency = 0, wavePhase = 0;
    float ripple = 0, rippleX = 0, rippleY = 0, rippleRadius = 0, rippleHalfWidth = 1;
    float lineDepth = 0, lineFrequency = 0; ///< Scan lines.
};

} // namespace load

using Load =
    std::variant<load::Keep, load::Clear, load::Upload, load::Halve, load::Blur, load::ColorMatrix, load::Warp>;

/// Where quads are drawn. Both boxes are in the target's pixels.
struct Destination {
    RenderTarget target = frameTarget;
    PixelRect view; ///< The quads are measured from its corner. It may reach outside the target.
    PixelRect clip; ///< No other pixel changes. It lies within the target and the view.

    friend bool operator==(const Destination&, const Destination&) = default;
};

/// One step of a frame: it loads an area, and draws a run of quads over it.
struct Pass : Destination {
    static constexpr int unshaded = -1;

    Load load{};
    std::size_t firstQuad = 0;
    std::size_t endQuad = 0;
    int shading = unshaded; ///< An index into DrawList::shadings.
};

} // namespace limner
