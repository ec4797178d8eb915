// The primitives with smooth edges. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_SMOOTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_SMOOTH_INL
#undef LIMNER_CPU_SMOOTH_INL
#else
#define LIMNER_CPU_SMOOTH_INL
#endif

#include "cpu/band.hpp"
#include "cpu/sampler-inl.hpp"

#include <span>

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
        if (std::abs(x) * half < 1e-3F) return; // the sides are almost horizontal, and narrow no row
        slide_ = -y / x;
        reach_ = (1 + 0.5F / half) / std::abs(x);
    }

    Floats fringe_, mostCoverage_;
    float slide_ = 0;
    float reach_ = 4 * Quad::maxCoordinate;
};

struct Coordinates {
    HWY_INLINE explicit Coordinates(const Quad& quad)
        : Coordinates(quad, 1 / (quad.ux * quad.vy - quad.uy * quad.vx)) {}
    HWY_INLINE Coordinates(const Quad& quad, float inverse)
        : s(quad.vy * inverse, -quad.vx * inverse), t(-quad.uy * inverse, quad.ux * inverse) {}

    /// How much of a pixel lies between all four sides.
    HWY_INLINE Floats coverage(Floats sHere, Floats tHere) const {
        return hn::Mul(s.coverage(sHere), t.coverage(tHere));
    }

    Coordinate s, t;
};

/// One SIMD vector of pixels in the pipeline. Each stage is a separate loop over a batch of these: a single loop would
/// be a dependency chain too long for the processor to overlap.
struct Packet {
    Floats s, t;
    Q15 coverage;
    HWY_ALIGN Offsets offsets;
    Weight rightward, downward;
    WidePixels color;
    Pixel* to;
};

HWY_INLINE void findTexels(std::span<Packet> packets, const Quad& quad, const AtlasPage& page) {
    const TexelAxis across(quad.source[2], quad.nearest);
    const TexelAxis down(quad.source[3], quad.nearest);
    const Pixels stride = hn::Set(asPixels, page.stride());
    for (Packet& packet : packets) {
        const TexelAxis::Sample column = across(packet.s);
        const TexelAxis::Sample row = down(packet.t);
        hn::Store(hn::Add(hn::Mul(row.texel, stride), column.texel), asPixels, packet.offsets.data());
        packet.rightward = column.towardsNext;
        packet.downward = row.towardsNext;
    }
}

HWY_INLINE void filterTexels(std::span<Packet> packets, const Quad& quad, const AtlasPage& page) {
    const Pixel* upper = page.texel(quad.source[0], quad.source[1]);
    const Pixel* lower = upper + page.stride();
    for (Packet& packet : packets)
        packet.color = lerp(lerpAcross(upper, packet.offsets, packet.rightward),
                            lerpAcross(lower, packet.offsets, packet.rightward), packet.downward);
    if (quad.color == whitePixel) return;
    const Tint tint(quad.color);
    for (Packet& packet : packets) packet.color = tint(packet.color);
}

HWY_INLINE void coverBox(std::span<Packet> packets, const Coordinates& axes) {
    const Coordinates kept = axes; // in registers, where no store to a patch can change it
    for (Packet& packet : packets) packet.coverage = factorOf(kept.coverage(packet.s, packet.t));
}

HWY_INLINE void coverEllipse(std::span<Packet> packets, const Quad& quad, const Coordinates& axes) {
    const float hole = static_cast<float>(quad.source[0]) / 65535;
    const bool round = quad.ux == quad.vy && quad.uy == -quad.vx;
    const auto length = [](Floats a, Floats b) HWY_ATTR { return hn::Sqrt(hn::Add(hn::Mul(a, a), hn::Mul(b, b))); };
    for (Packet& packet : packets) {
        // The distance to a rim is the radius still to go, over how fast the radius grows from pixel to pixel.
        const Floats s = hn::Add(packet.s, all(1e-6F)); // the very centre has no direction
        const Floats t = packet.t;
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
        packet.coverage = factorOf(hn::Min(coverage, axes.coverage(packet.s, t)));
    }
}

HWY_NOINLINE static void drawPackets(std::span<Packet> packets, const Quad& quad, const Coordinates& axes,
                                     const Pages& pages) {
    if (quad.primitive == Primitive::Ellipse)
        coverEllipse(packets, quad, axes);
    else
        coverBox(packets, axes);
    if (quad.primitive == Primitive::Image) {
        findTexels(packets, quad, pages[quad.page]);
        filterTexels(packets, quad, pages[quad.page]);
        for (const Packet& packet : packets) blend(narrowed(scaled(packet.color, packet.coverage)), packet.to);
    } else {
        const WidePixels color = widened(hn::Set(asPixels, quad.color));
        for (const Packet& packet : packets) blend(narrowed(scaled(color, packet.coverage)), packet.to);
    }
}

/// Draws an image, a box or an ellipse. Lanes past the end of a row's run have no coverage, or lie in the band's
/// margin, so none is masked.
HWY_NOINLINE static void drawSmooth(const Quad& quad, const Pages& pages, const Band& band) {
    const Coordinates axes(quad);
    const Run rows = pixelsWithin(quad.y, halfHeight(quad), band.top, band.bottom);
    HWY_ALIGN std::array<std::int32_t, Band::maxRows> firsts;
    HWY_ALIGN std::array<std::int32_t, Band::maxRows> lasts;
    for (int i = 0; i < rows.last - rows.first; i += lanes) {
        const Floats width = all(static_cast<float>(band.width));
        const Floats dy = centersFrom(rows.first + i, quad.y);
        Floats left = hn::Zero(asFloats);
        Floats right = width;
        axes.s.narrow(dy, all(quad.x), left, right);
        axes.t.narrow(dy, all(quad.x), left, right);
        hn::Store(hn::NearestInt(hn::Min(left, width)), asInts, &firsts[i]);
        hn::Store(hn::NearestInt(hn::Max(right, hn::Zero(asFloats))), asInts, &lasts[i]);
    }

    std::array<Packet, 96> batch;
    Packet* end = batch.data();
    for (int i = 0; i < rows.last - rows.first; ++i) {
        const Floats dy = all(static_cast<float>(rows.first + i) + 0.5F - quad.y);
        const Floats sRow = hn::Mul(dy, axes.s.perY);
        const Floats tRow = hn::Mul(dy, axes.t.perY);
        Pixel* to = band.row(rows.first + i);
        for (int x = firsts[i], last = lasts[i]; x < last; x += lanes) {
            const Floats dx = centersFrom(x, quad.x);
            end->s = hn::Add(hn::Mul(dx, axes.s.perX), sRow);
            end->t = hn::Add(hn::Mul(dx, axes.t.perX), tRow);
            end->to = to + x;
            if (++end < batch.data() + batch.size()) [[likely]]
                continue;
            drawPackets(batch, quad, axes, pages);
            end = batch.data();
        }
    }
    drawPackets({batch.data(), end}, quad, axes, pages);
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
