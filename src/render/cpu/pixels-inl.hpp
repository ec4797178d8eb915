// Arithmetic on a vector of pixels. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_PIXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_PIXELS_INL
#undef LIMNER_CPU_PIXELS_INL
#else
#define LIMNER_CPU_PIXELS_INL
#endif

#include "cpu/band.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Sprites are narrow, so more than eight pixels at a time would mostly be masked off.
constexpr hn::CappedTag<std::uint32_t, 8> asPixels;
constexpr hn::Repartition<std::uint16_t, decltype(asPixels)> asWords;
constexpr hn::Repartition<std::uint8_t, decltype(asPixels)> asBytes;
constexpr hn::Rebind<std::int32_t, decltype(asPixels)> asInts;
constexpr hn::Rebind<float, decltype(asPixels)> asFloats;
constexpr int lanes = static_cast<int>(hn::MaxLanes(asPixels));

using Pixels = hn::Vec<decltype(asPixels)>;
using Words = hn::Vec<decltype(asWords)>;
using Ints = hn::Vec<decltype(asInts)>;
using Floats = hn::Vec<decltype(asFloats)>;

/// Pixels with each channel in 16 bits, so that it has room to be multiplied.
struct Wide {
    Words redBlue;
    Words greenAlpha;
};

HWY_INLINE Wide widened(Pixels pixels) {
    const Words words = hn::BitCast(asWords, pixels);
    return {hn::And(words, hn::Set(asWords, 255)), hn::ShiftRight<8>(words)};
}

HWY_INLINE Pixels narrowed(const Wide& wide) {
    return hn::BitCast(asPixels, hn::Or(wide.redBlue, hn::ShiftLeft<8>(wide.greenAlpha)));
}

/// Byte `index` of each lane, in both of its words.
template <int index, class Vector>
HWY_INLINE Words spread(Vector vector) {
    constexpr std::uint32_t first = 0x80008000 + index * 0x00010001; // an index of 0x80 gives zero
    alignas(16) static constexpr std::array<std::uint32_t, 4> pattern{first, first + 0x00040004, first + 0x00080008,
                                                                      first + 0x000c000c};
    const auto bytes = hn::BitCast(asBytes, hn::LoadDup128(asPixels, pattern.data()));
    return hn::BitCast(asWords, hn::TableLookupBytesOr0(hn::BitCast(asBytes, vector), bytes));
}

/// multiplyBytes() in each word.
HWY_INLINE Words times(Words a, Words b) {
    return hn::MulHigh(hn::Add(hn::Mul(a, b), hn::Set(asWords, 128)), hn::Set(asWords, 257));
}

HWY_INLINE Wide times(const Wide& a, const Wide& b) {
    return {times(a.redBlue, b.redBlue), times(a.greenAlpha, b.greenAlpha)};
}

/// Scales all four channels by a coverage from 0 to 1.
HWY_INLINE Wide covering(const Wide& color, Floats coverage) {
    const Words level = spread<0>(hn::NearestInt(hn::Mul(coverage, hn::Set(asFloats, 255))));
    return times(color, {level, level});
}

/// From `a` towards `b` by `weight` 256ths. The sum wraps on the way, but not in the end.
HWY_INLINE Wide mixed(const Wide& a, const Wide& b, Words weight) {
    const auto mix = [&](Words from, Words to) HWY_ATTR {
        const Words change = hn::Add(hn::Mul(hn::Sub(to, from), weight), hn::Set(asWords, 128));
        return hn::ShiftRight<8>(hn::Add(hn::ShiftLeft<8>(from), change));
    };
    return {mix(a.redBlue, b.redBlue), mix(a.greenAlpha, b.greenAlpha)};
}

/// Lays premultiplied pixels over those at `to`. The sum saturates, because additive ones have colour but no alpha.
HWY_INLINE void blend(Pixels source, Pixel* to) {
    const Words showing = spread<3>(hn::Not(source));
    const Pixels behind = narrowed(times(widened(hn::LoadU(asPixels, to)), {showing, showing}));
    const auto sum = hn::SaturatedAdd(hn::BitCast(asBytes, source), hn::BitCast(asBytes, behind));
    hn::StoreU(hn::BitCast(asPixels, sum), asPixels, to);
}

/// Clears all but the first `count` pixels. A clear pixel blends as nothing, so no row needs a scalar tail.
HWY_INLINE Pixels firstOf(Pixels pixels, int count) {
    return hn::IfThenElseZero(hn::FirstN(asPixels, count), pixels);
}

/// The centres of the pixels from `x` on, measured from `origin`.
HWY_INLINE Floats centersFrom(int x, float origin) {
    return hn::Sub(hn::Add(hn::Set(asFloats, static_cast<float>(x)), hn::Iota(asFloats, 0.5F)),
                   hn::Set(asFloats, origin));
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
