// Arithmetic on a vector of pixels. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_PIXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_PIXELS_INL
#undef LIMNER_CPU_PIXELS_INL
#else
#define LIMNER_CPU_PIXELS_INL
#endif

#include "bitmap.hpp"
#include "cpu/hoisted.hpp"

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Sprites are narrow, so more than eight pixels at a time would mostly be masked off.
constexpr hn::CappedTag<std::uint32_t, 8> asPixels;
constexpr hn::Repartition<std::int16_t, decltype(asPixels)> asWords;
constexpr hn::Repartition<std::uint16_t, decltype(asPixels)> asUnsignedWords;
constexpr hn::Repartition<std::uint8_t, decltype(asPixels)> asBytes;
constexpr hn::Rebind<std::int32_t, decltype(asPixels)> asInts;
constexpr hn::Rebind<float, decltype(asPixels)> asFloats;
constexpr int lanes = static_cast<int>(hn::MaxLanes(asPixels));

using Pixels = hn::Vec<decltype(asPixels)>;
using Words = hn::Vec<decltype(asWords)>;
using Ints = hn::Vec<decltype(asInts)>;
using Floats = hn::Vec<decltype(asFloats)>;

/// Pixels with each channel in 16 bits, so that it can be multiplied.
struct WidePixels {
    Words redBlue;
    Words greenAlpha;
};

/// A factor from 0 to 1 in Q15 fixed point. A rounding multiply by it is one instruction on x86 and ARM, and is exact
/// for 0 and 1.
using Q15 = Words;

/// Constants for inner loops.
template <std::uint16_t value>
HWY_INLINE Words allWords() {
    return hn::BitCast(asWords, hn::Set(asPixels, hoisted<value * 0x10001U>()));
}

template <int value>
HWY_INLINE Floats allFloats() {
    return hn::BitCast(asFloats, hn::Set(asPixels, hoisted<bitsOf(value)>()));
}

HWY_INLINE Floats all(float value) {
    return hn::Set(asFloats, value);
}

HWY_INLINE Floats clamped(Floats value, Floats low, Floats high) {
    return hn::Min(hn::Max(value, low), high);
}

/// Adding this to a float from 0 to 2^23 rounds it, and leaves the whole number in the low bits.
constexpr int roundingBias = 1 << 23;

template <int bits, class Vector>
HWY_INLINE Words wordsShiftedRight(Vector vector) {
    return hn::BitCast(asWords, hn::ShiftRight<bits>(hn::BitCast(asUnsignedWords, vector)));
}

HWY_INLINE WidePixels widened(Pixels pixels) {
    return {hn::And(hn::BitCast(asWords, pixels), allWords<255>()), wordsShiftedRight<8>(pixels)};
}

HWY_INLINE Pixels narrowed(const WidePixels& wide) {
    return hn::BitCast(asPixels, hn::Or(wide.redBlue, hn::ShiftLeft<8>(wide.greenAlpha)));
}

/// Rearranges the bytes of each lane. Each byte of `order` names the one to take, or from 128 on, none.
template <std::uint32_t order, class Vector>
HWY_INLINE Pixels shuffled(Vector vector) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> block{order, order + 0x04040404, order + 0x08080808,
                                                                    order + 0x0c0c0c0c};
    const auto indices = hn::BitCast(asBytes, hn::LoadDup128(asPixels, block.data()));
#if HWY_TARGET == HWY_WASM // Highway 1.0.3 looks these up a byte at a time
    return {wasm_i8x16_swizzle(vector.raw, indices.raw)};
#else
    return hn::BitCast(asPixels, hn::TableLookupBytesOr0(hn::BitCast(asBytes, vector), indices));
#endif
}

/// Each pixel's alpha, as a factor for all four of its channels.
HWY_INLINE Q15 factorOfAlpha(Pixels pixels) {
    return wordsShiftedRight<1>(shuffled<0x03030303>(pixels));
}

/// A coverage from 0 to 1, as a factor for all four channels.
HWY_INLINE Q15 factorOf(Floats coverage) {
    return hn::BitCast(asWords,
                       shuffled<0x01000100>(hn::Add(hn::Mul(coverage, allFloats<32767>()), allFloats<roundingBias>())));
}

HWY_INLINE WidePixels scaled(const WidePixels& color, Q15 factor) {
    return {hn::MulFixedPoint15(color.redBlue, factor), hn::MulFixedPoint15(color.greenAlpha, factor)};
}

/// An interpolation weight in steps of 1/256: the number of steps in WebAssembly, and a Q15 factor elsewhere.
using Weight = Words;

/// The low byte of each lane, as a weight for all four of its channels.
HWY_INLINE Weight weightOf(Pixels bits) {
    const Words weight = hn::BitCast(asWords, shuffled<0x80008000>(bits));
    return HWY_TARGET == HWY_WASM ? weight : hn::ShiftLeft<7>(weight);
}

/// Linear interpolation. Both branches give the same result.
HWY_INLINE Words lerp(Words from, Words to, Weight weight) {
#if HWY_TARGET == HWY_WASM
    const Words sum = hn::Add(hn::Mul(from, hn::Sub(allWords<256>(), weight)), hn::Mul(to, weight));
    return wordsShiftedRight<8>(hn::Add(sum, allWords<128>()));
#else
    return hn::Add(from, hn::MulFixedPoint15(hn::Sub(to, from), weight));
#endif
}

HWY_INLINE WidePixels lerp(const WidePixels& from, const WidePixels& to, Weight weight) {
    return {lerp(from.redBlue, to.redBlue, weight), lerp(from.greenAlpha, to.greenAlpha, weight)};
}

/// Multiplies pixels by a colour.
class Tint {
public:
    HWY_INLINE explicit Tint(Pixel color)
        : redBlue_(wordsShiftedRight<1>(shuffled<0x02020000>(hn::Set(asPixels, color)))),
          greenAlpha_(wordsShiftedRight<1>(shuffled<0x03030101>(hn::Set(asPixels, color)))) {}

    HWY_INLINE WidePixels operator()(const WidePixels& color) const {
        return {hn::MulFixedPoint15(color.redBlue, redBlue_), hn::MulFixedPoint15(color.greenAlpha, greenAlpha_)};
    }

private:
    Q15 redBlue_, greenAlpha_;
};

/// Lays premultiplied pixels over those at `to`. The sum saturates, because additive ones have colour but no alpha.
HWY_INLINE void blend(Pixels source, Pixel* to) {
#if HWY_TARGET == HWY_WASM
    // Browsers compile a rounding multiply into five instructions. Multiplying in 256ths differs by at most one level,
    // and is exact for transparent and opaque pixels.
    const Words kept = hn::Sub(allWords<256>(), hn::BitCast(asWords, shuffled<0x80038003>(source)));
    const WidePixels old = widened(hn::LoadU(asPixels, to));
    const Words behind = hn::Or(wordsShiftedRight<8>(hn::Mul(old.redBlue, kept)),
                                hn::AndNot(allWords<255>(), hn::Mul(old.greenAlpha, kept)));
#else
    const Pixels behind = narrowed(scaled(widened(hn::LoadU(asPixels, to)), factorOfAlpha(hn::Not(source))));
#endif
    const auto sum = hn::SaturatedAdd(hn::BitCast(asBytes, source), hn::BitCast(asBytes, behind));
    hn::StoreU(hn::BitCast(asPixels, sum), asPixels, to);
}

/// Keeps the first `count` pixels and clears the rest. A clear pixel blends as nothing, so rows need no scalar tail.
HWY_INLINE Pixels maskOfFirst(int count) {
    return hn::VecFromMask(asPixels, hn::FirstN(asPixels, count));
}

/// The centres of the pixels from `first` on, measured from `origin`.
HWY_INLINE Floats centersFrom(int first, float origin) {
    // In WebAssembly, Iota() is a loop.
    alignas(32) static constexpr std::array<float, 8> centers{0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5};
    return hn::Sub(hn::Add(all(static_cast<float>(first)), hn::Load(asFloats, centers.data())), all(origin));
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
