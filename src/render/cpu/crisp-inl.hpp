// The upright primitives. Highway includes this once for each instruction set, hence the odd guard.
#if defined(LIMNER_CPU_CRISP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_CRISP_INL
#undef LIMNER_CPU_CRISP_INL
#else
#define LIMNER_CPU_CRISP_INL
#endif

#include "cpu/band.hpp"
#include "cpu/sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

/// The part of a band that an upright quad covers.
struct Area {
    HWY_INLINE Area(int left, int top, int right, int bottom, const Band& band)
        : columns{std::max(left, 0), std::min(right, band.width)},
          rows{std::max(top, band.top), std::min(bottom, band.bottom)} {}

    Run columns, rows;
};

/// Blends `source(x, y)` over an area, a strip two vectors wide at a time. For a sprite the inner loop then has one
/// trip count and no tail, and for a large image it uses a whole cache line of each row.
template <class Source>
HWY_INLINE void blendArea(const Band& band, const Area& area, Source source) {
    const auto [columns, rows] = area;
    const std::ptrdiff_t stride = band.stride;
    Pixel* const firstRow = band.row(rows.first);
    int x = columns.first;
    for (; x + 2 * lanes <= columns.last; x += 2 * lanes) {
        Pixel* to = firstRow + x;
        for (int y = rows.first; y < rows.last; ++y, to += stride) {
            blend(source(x, y), to);
            blend(source(x + lanes, y), to + lanes);
        }
    }
    for (; x < columns.last; x += lanes) {
        const Pixels mask = maskOfFirst(columns.last - x);
        Pixel* to = firstRow + x;
        for (int y = rows.first; y < rows.last; ++y, to += stride) blend(hn::And(source(x, y), mask), to);
    }
}

/// The same, with the pixels multiplied by a colour.
template <class Source>
HWY_INLINE void blendArea(const Band& band, const Area& area, Pixel color, Source source) {
    if (color == whitePixel) return blendArea(band, area, source);
    const Tint tint(color);
    blendArea(band, area, [&](int x, int y) HWY_ATTR { return narrowed(tint(widened(source(x, y)))); });
}

HWY_INLINE void drawFill(const Quad& quad, const Band& band) {
    Area area(nearestInt(quad.x - quad.ux), nearestInt(quad.y - quad.vy), nearestInt(quad.x + quad.ux),
              nearestInt(quad.y + quad.vy), band);
    const Pixels color = hn::Set(asPixels, quad.color);
    if (quad.color >> 24 == 255) {
        const int first = area.columns.first;
        const int stored = (area.columns.last - first) / lanes * lanes;
        for (int y = area.rows.first; y < area.rows.last; ++y) {
            Pixel* to = band.row(y) + first;
            for (int x = 0; x < stored; x += lanes) hn::StoreU(color, asPixels, to + x);
        }
        area.columns.first += stored;
    }
    blendArea(band, area, [&](int, int) HWY_ATTR { return color; });
}

HWY_INLINE bool isOpaqueStrip(const Pixel* row) {
    if (*row >> 24 != 255) return false;
    Pixels common = hn::LoadU(asPixels, row);
    HWY_UNROLL(4)
    for (int x = lanes; x < 16; x += lanes) common = hn::And(common, hn::LoadU(asPixels, row + x));
    return hn::AllTrue(asPixels, hn::Eq(hn::ShiftRight<24>(common), hn::Set(asPixels, 255)));
}

/// Blends rows of 16 untinted texels, a cache line each. This is the hottest loop of most games.
HWY_INLINE void blendStrip(const Pixel* from, std::ptrdiff_t fromStride, Pixel* to, std::ptrdiff_t stride, int rows) {
    // Most tiles are opaque all the way down, and most sprites not even in their first row.
    for (; rows > 0 && isOpaqueStrip(from); --rows, from += fromStride, to += stride) {
        HWY_UNROLL(4)
        for (int x = 0; x < 16; x += lanes) hn::StoreU(hn::LoadU(asPixels, from + x), asPixels, to + x);
    }
    for (; rows > 0; --rows, from += fromStride, to += stride) {
        HWY_UNROLL(4)
        for (int x = 0; x < 16; x += lanes) blend(hn::LoadU(asPixels, from + x), to + x);
    }
}

HWY_INLINE void drawCopy(const Quad& quad, const AtlasPage& page, const Band& band) {
    const int left = nearestInt(quad.x - std::abs(quad.ux));
    const int top = nearestInt(quad.y - std::abs(quad.vy));
    const int right = left + quad.source[2];
    const int bottom = top + quad.source[3];
    // The pixel that the first texel lands on, and which way the rows go from it.
    const int firstX = quad.ux < 0 ? right - 1 : left;
    const int firstY = quad.vy < 0 ? bottom - 1 : top;
    const std::ptrdiff_t stride = quad.vy < 0 ? -page.stride() : page.stride();
    const Pixel* texels = page.texel(quad.source[0], quad.source[1]);

    const auto forwards = [=](int x, int y)
                              HWY_ATTR { return hn::LoadU(asPixels, texels + ((y - firstY) * stride + x - firstX)); };
    const auto mirrored = [=](int x, int y)
                              HWY_ATTR { return hn::Reverse(asPixels, forwards(2 * firstX - x - (lanes - 1), y)); };
    Area area(left, top, right, bottom, band);
    if (quad.ux < 0) return blendArea(band, area, quad.color, mirrored);

    auto& [columns, rows] = area;
    for (; quad.color == whitePixel && columns.first + 16 <= columns.last; columns.first += 16)
        blendStrip(texels + ((rows.first - firstY) * stride + columns.first - firstX), stride,
                   band.row(rows.first) + columns.first, band.stride, rows.last - rows.first);
    if (columns.first < columns.last) blendArea(band, area, quad.color, forwards);
}

/// Filters across and down separately. A row of texels, once filtered across, serves every pixel row that it spans.
HWY_NOINLINE static void drawStretch(const Quad& quad, const AtlasPage& page, const Band& band) {
    const Run columns = pixelsWithin(quad.x, std::abs(quad.ux), 0, band.width);
    const Run rows = pixelsWithin(quad.y, std::abs(quad.vy), band.top, band.bottom);
    const TexelAxis across(quad.source[2], quad.nearest);
    const TexelAxis down(quad.source[3], quad.nearest);
    const Pixel* texels = page.texel(quad.source[0], quad.source[1]);
    const std::ptrdiff_t stride = page.stride();
    const Tint tint(quad.color);

    HWY_ALIGN std::array<std::uint32_t, Band::maxRows> texelRows;
    HWY_ALIGN std::array<std::uint32_t, Band::maxRows> downward;
    for (int i = 0; i < rows.last - rows.first; i += lanes) {
        const TexelAxis::Sample place = down(hn::Mul(centersFrom(rows.first + i, quad.y), all(1 / quad.vy)));
        hn::Store(place.texel, asPixels, &texelRows[i]);
        hn::Store(hn::BitCast(asPixels, place.towardsNext), asPixels, &downward[i]);
    }

    for (int x = columns.first; x < columns.last; x += lanes) {
        const TexelAxis::Sample column = across(hn::Mul(centersFrom(x, quad.x), all(1 / quad.ux)));
        HWY_ALIGN Offsets offsets;
        hn::Store(column.texel, asPixels, offsets.data());
        const auto filtered = [&](std::int64_t row) HWY_ATTR {
            return tint(lerpAcross(texels + row * stride, offsets, column.towardsNext));
        };
        const Pixels mask = maskOfFirst(columns.last - x);
        std::int64_t row = -2;
        WidePixels upper{hn::Zero(asWords), hn::Zero(asWords)};
        WidePixels lower = upper;
        for (int i = 0; i < rows.last - rows.first; ++i) {
            if (texelRows[i] != row) {
                upper = texelRows[i] == row + 1 ? lower : filtered(texelRows[i]);
                row = texelRows[i];
                lower = filtered(row + 1);
            }
            const WidePixels color = lerp(upper, lower, hn::BitCast(asWords, hn::Set(asPixels, downward[i])));
            blend(hn::And(narrowed(color), mask), band.row(rows.first + i) + x);
        }
    }
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
