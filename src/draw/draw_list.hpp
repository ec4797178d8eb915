#pragma once

#include "atlas.hpp"
#include "bitmap.hpp"
#include "instance.hpp"
#include "pass.hpp"

#include <limner/shader.hpp>

#include <array>
#include <cstdint>
#include <deque>
#include <span>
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
    /// Stands for an InstanceDraw, whose index is in `color`. It fills the view, and so passes treat it as any quad.
    /// Only a View that takes instances has these.
    Instances,
};

constexpr bool isCrisp(Primitive primitive) {
    return primitive <= Primitive::Stretch;
}

constexpr bool isTextured(Primitive primitive) {
    return primitive >= Primitive::Copy && primitive <= Primitive::Image;
}

/// How a quad's premultiplied colour, `s`, changes the pixel beneath it, `d`.
enum class BlendMode : std::uint8_t {
    Over,     ///< s + d (1 - s.a)
    Multiply, ///< d (s + 1 - s.a)
    Screen,   ///< s + d (1 - s)
    Erase,    ///< d (1 - s.a)
    Mask,     ///< d s.a. Such a quad covers all of its pass's clip.
};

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
    std::uint16_t page = 0; ///< One of the atlas's, or a RenderTarget.
    Primitive primitive = Primitive::Fill;
    bool nearest : 1 = false; ///< Whether to take the nearest texel instead of blending four.
    BlendMode blend : 7 = BlendMode::Over;
};
static_assert(sizeof(Quad) == 40);

/// Added to a texel coordinate before the nearest texel is taken, so that both renderers break a tie the same way.
inline constexpr float nearestBias = 1.0F / 512;

/// The box of pixels that some quads may touch, within `limits`.
PixelRect boundsOf(std::span<const Quad> quads, const PixelRect& limits);

/// A game's own shader, ready for gl.
struct Shading {
    std::shared_ptr<const ShaderState> shader;
    /// For each of its textures, a page that holds only that image, or -1.
    std::array<int, Shader::maxTextures> pages{};
    float time = 0; ///< In seconds.
};

/// A frame, ready for either renderer. Every quad is finite and has an area.
struct DrawList {
    struct Size {
        int width = 0;
        int height = 0;

        PixelRect bounds() const { return {0, 0, width, height}; }
        friend bool operator==(Size, Size) = default;
    };

    int width = 0;
    int height = 0;
    std::vector<Pass> passes;
    std::vector<Quad> quads;   ///< Back to front within each pass.
    std::vector<Size> targets; ///< From firstTarget on. One that this frame does not use is empty.
    std::vector<Pixel> pixels; ///< For load::Upload.
    std::vector<Shading> shadings;
    std::vector<InstanceDraw> instanceDraws;
    std::deque<InstanceBuffer> instanceBuffers;
    Atlas atlas;

    Size sizeOf(RenderTarget target) const {
        return target == frameTarget ? Size{width, height} : targets[target - firstTarget];
    }
    std::span<const Quad> quadsOf(const Pass& pass) const {
        return std::span(quads).subspan(pass.firstQuad, pass.endQuad - pass.firstQuad);
    }
};

} // namespace limner
