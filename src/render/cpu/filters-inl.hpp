// The filters of pass.hpp. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_FILTERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_FILTERS_INL
#undef LIMNER_CPU_FILTERS_INL
#else
#define LIMNER_CPU_FILTERS_INL
#endif

#include "cpu/band.hpp"
#include "cpu/sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

static_assert(load::Blur::maxRadius <= Pages::border);

HWY_INLINE const Pixel* clampedRow(const AtlasPage& page, int y) {
    return page.texel(0, std::clamp(y, 0, page.height - 1));
}

HWY_INLINE WidePixels sumOf(const WidePixels& a, const WidePixels& b) {
    return {hn::Add(a.redBlue, b.redBlue), hn::Add(a.greenAlpha, b.greenAlpha)};
}

HWY_NOINLINE static void halve(const load::Halve& filter, const Pages& pages, const Band& band) {
    const AtlasPage& source = pages[filter.source];
    const auto threshold = hn::Set(asBytes, filter.threshold);
    const auto pairsAt = [&](const Pixel* from) HWY_ATTR {
        const auto above = [&](int x) HWY_ATTR {
            return hn::BitCast(asPixels,
                               hn::SaturatedSub(hn::BitCast(asBytes, hn::LoadU(asPixels, from + x)), threshold));
        };
        const Pixels low = above(0);
        const Pixels high = above(lanes);
        return sumOf(widened(hn::ConcatEven(asPixels, high, low)), widened(hn::ConcatOdd(asPixels, high, low)));
    };
    const auto quarter = [](Words sum) HWY_ATTR { return wordsShiftedRight<2>(hn::Add(sum, allWords<2>())); };
    for (int y = band.top; y < band.bottom; ++y) {
        const Pixel* upper = clampedRow(source, 2 * y);
        const Pixel* lower = clampedRow(source, 2 * y + 1);
        Pixel* to = band.row(y);
        for (int x = 0, width = band.width; x < width; x += lanes, upper += 2L * lanes, lower += 2L * lanes) {
            const WidePixels sum = sumOf(pairsAt(upper), pairsAt(lower));
            hn::StoreU(narrowed({quarter(sum.redBlue), quarter(sum.greenAlpha)}), asPixels, to + x);
        }
    }
}

HWY_NOINLINE static void blur(const load::Blur& filter, const Pages& pages, const Band& band) {
    const AtlasPage& source = pages[filter.source];
    const auto q15 = [](float factor) {
        return static_cast<std::int16_t>(std::min(nearestInt(factor * 32768), 32767));
    };
    // Each tap reads a pair of texels, so the middle one is read twice. Sums are in 64ths of a level.
    struct Tap {
        Q15 weight;
        const Pixel* before;
        const Pixel* after;
    };
    std::array<Tap, load::Blur::maxRadius + 1> all;
    const std::span taps(all.data(), filter.radius + 1);
    for (int i = 0; i <= filter.radius; ++i)
        taps[i].weight = hn::Set(asWords, q15(filter.weights[i] / (i == 0 ? 2.0F : 1.0F)));
    const Q15 gain = hn::Set(asWords, q15(filter.gain / 16));
    const auto finished = [&](Words sum) HWY_ATTR {
        return hn::Min(wordsShiftedRight<2>(hn::Add(hn::MulFixedPoint15(sum, gain), allWords<2>())), allWords<255>());
    };

    for (int y = band.top; y < band.bottom; ++y) {
        for (int i = 0; i <= filter.radius; ++i) {
            taps[i].before = filter.vertical ? clampedRow(source, y - i) : source.texel(0, y) - i;
            taps[i].after = filter.vertical ? clampedRow(source, y + i) : source.texel(0, y) + i;
        }
        Pixel* to = band.row(y);
        for (int x = 0, width = band.width; x < width; x += lanes) {
            WidePixels sum{hn::Zero(asWords), hn::Zero(asWords)};
            for (const Tap& tap : taps) {
                const WidePixels pair =
                    sumOf(widened(hn::LoadU(asPixels, tap.before + x)), widened(hn::LoadU(asPixels, tap.after + x)));
                sum =
                    sumOf(sum, scaled({hn::ShiftLeft<6>(pair.redBlue), hn::ShiftLeft<6>(pair.greenAlpha)}, tap.weight));
            }
            hn::StoreU(narrowed({finished(sum.redBlue), finished(sum.greenAlpha)}), asPixels, to + x);
        }
    }
}

HWY_NOINLINE static void transformColors(const load::ColorMatrix& filter, const Pages& pages, const Band& band) {
    const auto rows = filter.rows; // in registers, where no store to the band can change them
    const Pixels byte = hn::Set(asPixels, hoisted<255>());
    const auto number = [&](Pixels bits)
                            HWY_ATTR { return hn::ConvertTo(asFloats, hn::BitCast(asInts, hn::And(bits, byte))); };
    for (int y = band.top; y < band.bottom; ++y) {
        const Pixel* from = pages[filter.source].texel(0, y);
        Pixel* to = band.row(y);
        for (int x = 0, width = band.width; x < width; x += lanes) {
            const Pixels pixels = hn::LoadU(asPixels, from + x);
            const Pixels alpha = hn::ShiftRight<24>(pixels);
            const Floats r = number(pixels);
            const Floats g = number(hn::ShiftRight<8>(pixels));
            const Floats b = number(hn::ShiftRight<16>(pixels));
            const Floats a = number(alpha);
            const auto channel = [&](const std::array<float, 4>& row) HWY_ATTR {
                const Floats sum = hn::Add(hn::Add(hn::Mul(r, all(row[0])), hn::Mul(g, all(row[1]))),
                                           hn::Add(hn::Mul(b, all(row[2])), hn::Mul(a, all(row[3]))));
                const Floats level = clamped(sum, hn::Zero(asFloats), allFloats<255>());
                return hn::And(hn::BitCast(asPixels, hn::Add(level, allFloats<roundingBias>())), byte);
            };
            hn::StoreU(hn::Or(hn::Or(channel(rows[0]), hn::ShiftLeft<8>(channel(rows[1]))),
                              hn::Or(hn::ShiftLeft<16>(channel(rows[2])), hn::ShiftLeft<24>(alpha))),
                       asPixels, to + x);
        }
    }
}

/// Two parabolas that are near sin(2 pi cycles).
HWY_INLINE Floats sine(Floats cycles) {
    const Floats shift = allFloats<3 << 22>(); // adding this rounds
    const Floats t = hn::Sub(cycles, hn::Sub(hn::Add(cycles, shift), shift));
    return hn::Mul(t, hn::Sub(allFloats<8>(), hn::Mul(allFloats<16>(), hn::Abs(t))));
}

/// Moves places to where a Warp reads them, and gives how bright they are to be.
HWY_INLINE Floats bend(const load::Warp& w, Floats halfWidth, Floats halfHeight, Floats& x, Floats& y) {
    const Floats zero = hn::Zero(asFloats);
    const Floats one = allFloats<1>();
    const auto squared = [](Floats a, Floats b) HWY_ATTR { return hn::Add(hn::Mul(a, a), hn::Mul(b, b)); };
    Floats brightness = one;
    if (w.curvature != 0) {
        const Floats dx = hn::Sub(x, halfWidth);
        const Floats dy = hn::Sub(y, halfHeight);
        const Floats out = squared(hn::Div(dx, halfWidth), hn::Div(dy, halfHeight));
        const Floats swell = hn::Mul(hn::Add(hn::Mul(out, all(w.curvature)), one), all(1 / (1 + w.curvature)));
        const Floats inside =
            hn::Min(hn::Sub(halfWidth, hn::Abs(hn::Mul(dx, swell))), hn::Sub(halfHeight, hn::Abs(hn::Mul(dy, swell))));
        brightness = clamped(hn::Add(inside, all(0.5F)), zero, one);
        x = hn::Add(hn::Mul(dx, swell), halfWidth);
        y = hn::Add(hn::Mul(dy, swell), halfHeight);
    }
    if (w.lineDepth != 0) {
        const Floats dip = hn::Mul(hn::Add(sine(hn::Mul(y, all(w.lineFrequency))), one), all(w.lineDepth / 2));
        brightness = hn::Mul(brightness, hn::Sub(one, dip));
    }
    if (w.ripple != 0) {
        const Floats dx = hn::Sub(x, all(w.rippleX));
        const Floats dy = hn::Sub(y, all(w.rippleY));
        const Floats distance = hn::Max(hn::Sqrt(squared(dx, dy)), one);
        const Floats t =
            clamped(hn::Mul(hn::Sub(distance, all(w.rippleRadius)), all(1 / w.rippleHalfWidth)), hn::Neg(one), one);
        const Floats ends = hn::Sub(one, hn::Mul(t, t));
        const Floats push =
            hn::Div(hn::Mul(hn::Mul(t, all(w.ripple * load::Warp::rippleGain)), hn::Mul(ends, ends)), distance);
        x = hn::Sub(x, hn::Mul(dx, push));
        y = hn::Sub(y, hn::Mul(dy, push));
    }
    if (w.wave != 0)
        x = hn::Add(x, hn::Mul(sine(hn::Add(hn::Mul(y, all(w.waveFrequency)), all(w.wavePhase))), all(w.wave)));
    return brightness;
}

HWY_NOINLINE static void warp(const load::Warp filter, const Pages& pages, const Band& band) {
    const AtlasPage& source = pages[filter.source];
    const TexelAxis across(source.width, false);
    const TexelAxis down(source.height, false);
    const Floats halfWidth = all(static_cast<float>(source.width) / 2);
    const Floats halfHeight = all(static_cast<float>(source.height) / 2);
    const Pixels stride = hn::Set(asPixels, source.stride());
    const Pixel* upper = source.texel(0, 0);
    const Pixel* lower = upper + source.stride();

    // As with a smooth quad, finding the texels and reading them are separate loops, which the processor can overlap.
    struct Sample {
        HWY_ALIGN Offsets offsets;
        Weight rightward, downward;
        Q15 brightness;
    };
    std::array<Sample, 32> batch;
    for (int row = band.top; row < band.bottom; ++row) {
        for (int first = 0; first < band.width; first += static_cast<int>(batch.size()) * lanes) {
            const int count = std::min(static_cast<int>(batch.size()), (band.width - first + lanes - 1) / lanes);
            for (int i = 0; i < count; ++i) {
                Floats x = hn::Add(hn::Mul(centersFrom(first + i * lanes, 0), all(filter.scale)), all(filter.offsetX));
                Floats y = all((static_cast<float>(row) + 0.5F) * filter.scale + filter.offsetY);
                batch[i].brightness = factorOf(bend(filter, halfWidth, halfHeight, x, y));
                const TexelAxis::Sample column = across(hn::Sub(hn::Div(x, halfWidth), allFloats<1>()));
                const TexelAxis::Sample line = down(hn::Sub(hn::Div(y, halfHeight), allFloats<1>()));
                hn::Store(hn::Add(hn::Mul(line.texel, stride), column.texel), asPixels, batch[i].offsets.data());
                batch[i].rightward = column.towardsNext;
                batch[i].downward = line.towardsNext;
            }
            Pixel* to = band.row(row) + first;
            for (const Sample& at : std::span(batch.data(), count)) {
                const WidePixels color = lerp(lerpAcross(upper, at.offsets, at.rightward),
                                              lerpAcross(lower, at.offsets, at.rightward), at.downward);
                hn::StoreU(narrowed(scaled(color, at.brightness)), asPixels, to);
                to += lanes;
            }
        }
    }
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
