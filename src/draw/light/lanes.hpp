#pragma once

#include "aabb.hpp"
#include "bitmap.hpp"
#include "float_lanes.hpp"

#include <cstdint>
#include <cstring>

/// Four texels at a time.
namespace limner::lanes {

using Pixels [[gnu::vector_size(16)]] = Pixel;
using Shorts [[gnu::vector_size(16)]] = std::uint16_t;
using Bytes [[gnu::vector_size(16)]] = std::uint8_t;

template <class To, class From>
[[gnu::always_inline]] inline To as(From from) {
    return __builtin_bit_cast(To, from);
}

/// `first` and the three numbers after it.
inline Floats from(int first) {
    return Floats{0, 1, 2, 3} + static_cast<float>(first);
}

/// A smoothstep that rises from -1/2 to 1/2 as `t` goes from -1 to 1.
[[gnu::always_inline]] inline Floats centeredStep(Floats t) {
    t = clamp(t, all(-1), all(1));
    return t * (0.75F - 0.25F * t * t);
}

/// Rounds values from 0 to 65535. Adding 2^23 leaves the result in a float's low bits, and a cast takes several
/// instructions in WebAssembly.
[[gnu::always_inline]] inline Pixels rounded(Floats value) {
    return as<Pixels>(value + 0x1p23F) & 0xffff;
}

[[gnu::always_inline]] inline Pixels load(const Pixel* at) {
    Pixels pixels;
    std::memcpy(&pixels, at, sizeof pixels);
    return pixels;
}
[[gnu::always_inline]] inline void store(Pixel* at, Pixels pixels) {
    std::memcpy(at, &pixels, sizeof pixels);
}

[[gnu::always_inline]] inline Pixels maxOfChannels(Pixels a, Pixels b) {
    return as<Pixels>(max(as<Bytes>(a), as<Bytes>(b)));
}

/// Four colours with 16 bits for each channel, in which to multiply them.
struct WideColors {
    Shorts redBlue;
    Shorts green; ///< Every second number is 0.

    [[gnu::always_inline]] static WideColors of(Pixels pixels) {
        return {as<Shorts>(pixels) & 255, as<Shorts>(pixels >> 8 & 255)};
    }
    /// Each colour times its lane of `factors`, which are in 256ths.
    [[gnu::always_inline]] WideColors scaled(Pixels factors) const {
        return {redBlue * as<Shorts>(factors | factors << 16) >> 8, green * as<Shorts>(factors) >> 8};
    }
    /// Their alpha is 0.
    [[gnu::always_inline]] Pixels packed() const { return as<Pixels>(redBlue | green << 8); }
};

/// The screen blend: `light` takes away its share of the darkness that is left. Unlike a sum it never clips, so lights
/// overlap with no contour or change of hue. Alpha is kept.
[[gnu::always_inline]] inline Pixels screened(Pixels lit, WideColors light) {
    const Shorts dark = ~as<Shorts>(lit);
    return lit + as<Pixels>(((dark & 255) * light.redBlue + 255) >> 8 | (((dark >> 8) * light.green + 255) & 0xff00));
}

/// A linear function of position: `dot(gradient, point) + offset`.
struct Linear {
    Point gradient;
    double offset = 0;

    /// The function with that gradient which is 0 at `origin`.
    static Linear through(Point origin, Point gradient) { return {gradient, -dot(gradient, origin)}; }
    friend Linear operator+(const Linear& a, const Linear& b) { return {a.gradient + b.gradient, a.offset + b.offset}; }
    friend Linear operator+(const Linear& a, double b) { return {a.gradient, a.offset + b}; }
};

/// A Linear in floats, for a loop over rows.
class LinearLanes {
public:
    explicit LinearLanes(const Linear& f)
        : perX_(all(f.gradient.x)), perY_(all(f.gradient.y)), offset_(all(f.offset)) {}

    [[gnu::always_inline]] void startRow(Floats y) { row_ = perY_ * y + offset_; }
    [[gnu::always_inline]] Floats operator()(Floats x) const { return perX_ * x + row_; }

private:
    Floats perX_, perY_, offset_, row_{};
};

/// The texels of a bitmap whose centres lie in a box, widened to whole vectors. Centres are at whole coordinates, and
/// the bitmap's width is a multiple of `count`. The box has no NaN.
inline PixelRect texelsIn(const Aabb& box, const Bitmap& map) {
    const auto within = [](double at, int size) { return static_cast<int>(std::clamp<double>(at, 0, size)); };
    const int left = within(std::ceil(box.left), map.width);
    const int right = within(std::floor(box.right) + 1, map.width);
    const int top = within(std::ceil(box.top), map.height);
    const int bottom = within(std::floor(box.bottom) + 1, map.height);
    if (left >= right || top >= bottom) return {};
    return {left & -count, top, ((right + count - 1) & -count) - (left & -count), bottom - top};
}

} // namespace limner::lanes
