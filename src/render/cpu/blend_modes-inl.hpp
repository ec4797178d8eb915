// The rarer blend modes. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_BLEND_MODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_BLEND_MODES_INL
#undef LIMNER_CPU_BLEND_MODES_INL
#else
#define LIMNER_CPU_BLEND_MODES_INL
#endif

#include "cpu/band.hpp"
#include "cpu/pixels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

/// It writes whole vectors, and so may pass the last column.
HWY_INLINE void clear(const Band& band, Run columns, Pixel color) {
    for (int y = band.top; y < band.bottom; ++y) {
        Pixel* to = band.row(y);
        for (int x = columns.first; x < columns.last; x += lanes)
            hn::StoreU(hn::Set(asPixels, color), asPixels, to + x);
    }
}

/// The product of each pair of channels, as fractions of 255.
HWY_INLINE Pixels multiplied(Pixels a, Pixels b) {
    const auto times = [](Words x, Words y) HWY_ATTR {
        const Words product = hn::Add(hn::Mul(x, y), allWords<128>());
        return wordsShiftedRight<8>(hn::Add(product, wordsShiftedRight<8>(product)));
    };
    const WidePixels first = widened(a);
    const WidePixels second = widened(b);
    return narrowed({times(first.redBlue, second.redBlue), times(first.greenAlpha, second.greenAlpha)});
}

HWY_INLINE Pixels added(Pixels a, Pixels b) {
    return hn::BitCast(asPixels, hn::SaturatedAdd(hn::BitCast(asBytes, a), hn::BitCast(asBytes, b)));
}

/// Blends some columns of `source` into the same rows of `band`.
HWY_INLINE void combine(BlendMode mode, const Band& source, Run columns, const Band& band) {
    const auto each = [&](auto formula) HWY_ATTR {
        for (int y = source.top; y < source.bottom; ++y) {
            const Pixel* from = source.row(y);
            Pixel* to = band.row(y);
            for (int x = columns.first; x < columns.last; x += lanes)
                hn::StoreU(formula(hn::LoadU(asPixels, from + x), hn::LoadU(asPixels, to + x)), asPixels, to + x);
        }
    };
    const auto alphaOf = [](Pixels pixels) HWY_ATTR { return shuffled<0x03030303>(pixels); };
    switch (mode) {
    case BlendMode::Over: break;
    case BlendMode::Multiply:
        return each([&](Pixels s, Pixels d) HWY_ATTR { return multiplied(d, added(s, hn::Not(alphaOf(s)))); });
    case BlendMode::Screen:
        return each([](Pixels s, Pixels d) HWY_ATTR { return added(s, multiplied(d, hn::Not(s))); });
    case BlendMode::Erase: return each([&](Pixels s, Pixels d) HWY_ATTR { return multiplied(d, hn::Not(alphaOf(s))); });
    case BlendMode::Mask: return each([&](Pixels s, Pixels d) HWY_ATTR { return multiplied(d, alphaOf(s)); });
    }
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
