// Filtered reading of the atlas. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_SAMPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_SAMPLER_INL
#undef LIMNER_CPU_SAMPLER_INL
#else
#define LIMNER_CPU_SAMPLER_INL
#endif

#include "cpu/pixels-inl.hpp"
#include "draw_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

/// For each lane, how many texels past some first one it reads.
using Offsets = std::array<std::uint32_t, lanes>;

/// Two lanes' texels and their right neighbours, as left, left, right, right, in each block of four.
template <class Tag>
HWY_INLINE hn::Vec<Tag> loadPairs(Tag tag, const Pixel* texels, const std::uint32_t* offsets) {
    constexpr hn::Half<Tag> half;
    if constexpr (hn::MaxLanes(Tag()) > 4) {
        return hn::Combine(tag, loadPairs(half, texels, offsets + 4), loadPairs(half, texels, offsets));
    } else {
        const auto pair = [&](int lane) HWY_ATTR {
#if HWY_TARGET == HWY_WASM // Highway 1.0.3 clears the upper half with a select
            return hn::Vec<Tag>{wasm_v128_load64_zero(texels + offsets[lane])};
#else
            return hn::ZeroExtendVector(tag, hn::LoadU(half, texels + offsets[lane]));
#endif
        };
        return hn::InterleaveLower(tag, pair(0), pair(1));
    }
}

/// Each lane's texel, mixed with the one to its right. Plain loads of two texels each are about twice as fast as the
/// gather instructions of the processors that have any.
HWY_INLINE WidePixels lerpAcross(const Pixel* texels, const Offsets& offsets, Weight rightward) {
    constexpr hn::Repartition<std::uint64_t, decltype(asPixels)> asPairs;
    const auto first = hn::BitCast(asPairs, loadPairs(asPixels, texels, offsets.data()));
    const auto second = hn::BitCast(asPairs, loadPairs(asPixels, texels, offsets.data() + 2));
    return lerp(widened(hn::BitCast(asPixels, hn::InterleaveLower(asPairs, first, second))),
                widened(hn::BitCast(asPixels, hn::InterleaveUpper(asPairs, first, second))), rightward);
}

/// Maps coordinates from -1 to 1 along one side of a quad to texels, clamped to the quad's own.
class TexelAxis {
public:
    struct Sample {
        Pixels texel;
        Weight towardsNext;
    };

    HWY_INLINE TexelAxis(int texels, bool nearest)
        : scale_(all(128 * static_cast<float>(texels))),
          offset_(all(128 * static_cast<float>(texels) + (nearest ? 256 * nearestBias - 0.5F : -128))),
          last_(all(256 * static_cast<float>(texels - 1))), fraction_(hn::Set(asWords, nearest ? 0 : -1)) {}

    HWY_INLINE Sample operator()(Floats place) const {
        const Floats in256ths = clamped(hn::Add(hn::Mul(place, scale_), offset_), hn::Zero(asFloats), last_);
        const Pixels bits = hn::BitCast(asPixels, hn::Add(in256ths, allFloats<roundingBias>()));
        return {hn::And(hn::ShiftRight<8>(bits), hn::Set(asPixels, hoisted<0x7fff>())),
                hn::And(weightOf(bits), fraction_)};
    }

private:
    Floats scale_, offset_, last_;
    Words fraction_;
};

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
