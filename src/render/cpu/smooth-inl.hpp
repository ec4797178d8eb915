// The primitives with smooth edges. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_SMOOTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_SMOOTH_INL
#undef LIMNER_CPU_SMOOTH_INL
#else
#define LIMNER_CPU_SMOOTH_INL
#endif

#include "cpu/band.hpp"
#include "cpu/sampler-inl.hpp"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

/// One of a quad's two coordinates, which runs from -1 at one side to 1 at the opposite side.
class Coordinate {
public:
    HWY_INLINE Coordinate(float x, float y) : Coordinate(x, y, 1 / std::sqrt(x * x + y * y)) {}

    /// How much of a pixel lies between the two sides.
    HWY_INLINE Floats coverage(Floats value) const {
        return clamped(hn::Sub(fringe_, hn::Mul(hn::Abs(value), halfWidth)), hn::Zero(asFloats), mostCoverage_);
    }

    /// Narrows the runs of the rows `dy` below the centre to where the coverage is not 0.
    HWY_INLINE void narrow(Floats dy, Floats centerX, Floats& left, Floats& right) const {
        const Floats middle = hn::Add(hn::Mul(dy, all(slide_)), centerX);
        left = hn::Max(left, hn::Sub(middle, all(reach_)));
        right = hn::Min(right, hn::Add(middle, all(reach_)));
    }

    Floats perX, perY; ///< Its change from one pixel to the next.
    Floats halfWidth;  ///< From the middle to a side, in pixels.

private:
    HWY_INLINE Coordinate(float x, float y, float half)
        : perX(all(x)), perY(all(y)), halfWidth(all(half)), fringe_(all(half + 0.5F)),
          mostCoverage_(all(std::min(2 * half, 1.0F))) {
        if (std::abs(x) * half < 1e-3F) return; // its sides are as good as level, and narrow no row
        slide_ = -y / x;
        reach_ = (1 + 0.5F / half) / std::abs(x);
    }

    Floats fringe_, mostCoverage_;
    float slide_ = 0;
    float reach_ = 4 * Quad::maxReach;
};

struct Coordinates {
    HWY_INLINE explicit Coordinates(const Quad& quad)
        : Coordinates(quad, 1 / (quad.ux * quad.vy - quad.uy * quad.vx)) {}
    HWY_INLINE Coordinates(const Quad& quad, float inverse)
        : s(quad.vy * inverse, -quad.vx * inverse), t(-quad.uy * inverse, quad.ux * inverse) {}

    Coordinate s, t;
};

/// Calls `visit(s, t, coverage, pixels)` for each vector of pixels that a quad touches. Lanes past the end of a row's
/// run have no coverage, or lie in the band's margin, so none is masked.
template <class Visit>
HWY_INLINE void forTouched(const Quad& quad, const Coordinates& axes, const Band& band, Visit visit) {
    const Coordinate s = axes.s;
    const Coordinate t = axes.t;
    const Run rows = pixelsWithin(quad.y, reachDown(quad), band.top, band.bottom);
    HWY_ALIGN std::array<std::int32_t, Band::mostRows> firsts;
    HWY_ALIGN std::array<std::int32_t, Band::mostRows> lasts;
    for (int i = 0; i < rows.last - rows.first; i += lanes) {
        const Floats width = all(static_cast<float>(band.width));
        const Floats dy = centersFrom(rows.first + i, quad.y);
        Floats left = hn::Zero(asFloats);
        Floats right = width;
        s.narrow(dy, all(quad.x), left, right);
        t.narrow(dy, all(quad.x), left, right);
        hn::Store(hn::NearestInt(hn::Min(left, width)), asInts, &firsts[i]);
        hn::Store(hn::NearestInt(hn::Max(right, hn::Zero(asFloats))), asInts, &lasts[i]);
    }

    const Floats centerX = all(quad.x);
    const float centerY = quad.y;
    const std::ptrdiff_t stride = band.stride;
    Pixel* to = band.row(rows.first);
    for (int i = 0; i < rows.last - rows.first; ++i, to += stride) {
        const Floats dy = all(static_cast<float>(rows.first + i) + 0.5F - centerY);
        const Floats sRow = hn::Mul(dy, s.perY);
        const Floats tRow = hn::Mul(dy, t.perY);
        Floats centers = centersFrom(firsts[i], 0);
        for (int x = firsts[i], last = lasts[i]; x < last; x += lanes, centers = hn::Add(centers, all(lanes))) {
            const Floats dx = hn::Sub(centers, centerX);
            const Floats sHere = hn::Add(hn::Mul(dx, s.perX), sRow);
            const Floats tHere = hn::Add(hn::Mul(dx, t.perX), tRow);
            visit(sHere, tHere, hn::Mul(s.coverage(sHere), t.coverage(tHere)), to + x);
        }
    }
}

/// A vector of pixels whose texels have been found, but not yet read.
struct Fetch {
    HWY_ALIGN Offsets offsets;
    Share rightward, downward, coverage;
    Pixel* to;
};

HWY_NOINLINE static void blendFetches(std::span<const Fetch> fetches, const Pixel* texels, int stride, Pixel ink) {
    const Tint tint(ink);
    for (const Fetch& fetch : fetches) {
        const Wide color = mixed(mixedAcross(texels, fetch.offsets, fetch.rightward),
                                 mixedAcross(texels + stride, fetch.offsets, fetch.rightward), fetch.downward);
        blend(narrowed(scaled(ink == whitePixel ? color : tint(color), fetch.coverage)), fetch.to);
    }
}

/// In two stages, a batch at a time. As one, it is a chain too long for a processor to overlap with the next.
HWY_NOINLINE static void drawImage(const Quad& quad, const AtlasPage& page, const Band& band) {
    const TexelAxis across(quad.source[2], quad.nearest);
    const TexelAxis down(quad.source[3], quad.nearest);
    const Pixels stride = hn::Set(asPixels, page.stride());
    std::array<Fetch, 48> batch;
    std::size_t count = 0;
    const auto flush = [&]() HWY_ATTR {
        blendFetches({batch.data(), std::exchange(count, 0)}, page.texel(quad.source[0], quad.source[1]), page.stride(),
                     quad.color);
    };
    forTouched(quad, Coordinates(quad), band, [&](Floats s, Floats t, Floats coverage, Pixel* to) HWY_ATTR {
        const TexelAxis::Place column = across(s);
        const TexelAxis::Place row = down(t);
        Fetch& fetch = batch[count++];
        hn::Store(hn::Add(hn::Mul(row.texel, stride), column.texel), asPixels, fetch.offsets.data());
        fetch.rightward = column.towardsNext;
        fetch.downward = row.towardsNext;
        fetch.coverage = shareOf(coverage);
        fetch.to = to;
        if (count == batch.size()) flush();
    });
    flush();
}

HWY_NOINLINE static void drawBox(const Quad& quad, const Band& band) {
    const Wide color = widened(hn::Set(asPixels, quad.color));
    forTouched(quad, Coordinates(quad), band, [&](Floats, Floats, Floats coverage, Pixel* to) HWY_ATTR {
        blend(narrowed(scaled(color, shareOf(coverage))), to);
    });
}

HWY_NOINLINE static void drawEllipse(const Quad& quad, const Band& band) {
    const Wide color = widened(hn::Set(asPixels, quad.color));
    const float hole = static_cast<float>(quad.source[0]) / 65535;
    const Coordinates axes(quad);
    const bool round = quad.ux == quad.vy && quad.uy == -quad.vx;
    const auto length = [](Floats a, Floats b) HWY_ATTR { return hn::Sqrt(hn::Add(hn::Mul(a, a), hn::Mul(b, b))); };
    forTouched(quad, axes, band, [&](Floats s, Floats t, Floats boxCoverage, Pixel* to) HWY_ATTR {
        // The distance to a rim is the radius still to go, over how fast the radius grows from pixel to pixel.
        s = hn::Add(s, all(1e-6F)); // the very centre has no direction
        const Floats radius = length(s, t);
        Floats pixelsPerRadius = axes.s.halfWidth;
        if (!round) {
            const Floats growth = length(hn::Add(hn::Mul(s, axes.s.perX), hn::Mul(t, axes.t.perX)),
                                         hn::Add(hn::Mul(s, axes.s.perY), hn::Mul(t, axes.t.perY)));
            pixelsPerRadius = hn::Div(radius, hn::Max(growth, all(1e-20F)));
        }
        const auto inside = [&](float rim) HWY_ATTR {
            return clamped(hn::Add(hn::Mul(hn::Sub(all(rim), radius), pixelsPerRadius), all(0.5F)), hn::Zero(asFloats),
                           all(1));
        };
        const Floats coverage = hole > 0 ? hn::Sub(inside(1), inside(hole)) : inside(1);
        blend(narrowed(scaled(color, shareOf(hn::Min(coverage, boxCoverage)))), to);
    });
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
