// Occlusion culling. Highway includes this once for each instruction set, hence the odd guard.
//
// A band's quads are first visited from front to back, with a bit for each pixel that says whether an opaque texel
// covers it. Each untinted Copy is cut into strips, and a strip keeps only the rows in which some texel is neither
// clear nor covered. What is kept is then drawn from back to front, so the pixels are those of drawing everything.
#if defined(LIMNER_CPU_OCCLUSION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMNER_CPU_OCCLUSION_INL
#undef LIMNER_CPU_OCCLUSION_INL
#else
#define LIMNER_CPU_OCCLUSION_INL
#endif

#include "cpu/crisp-inl.hpp"
#include "cpu/occlusion.hpp"

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {

using Piece = Occlusion::Piece;

constexpr int stripWidth = 16;
static_assert(stripWidth <= Band::margin && stripWidth <= AtlasPage::margin && stripWidth <= TexelMasks::margin);

/// The lanes of a strip that is `width` wide, from column `x` on.
HWY_INLINE Pixels maskOfStrip(int width, int x) {
    static constexpr auto ramp = [] {
        std::array<std::uint32_t, 2 * stripWidth> words{};
        for (int i = 0; i < stripWidth; ++i) words[i] = ~0U;
        return words;
    }();
    return hn::LoadU(asPixels, ramp.data() + (stripWidth - width + x));
}

template <class Tag>
HWY_INLINE std::uint32_t unionOfLanes(Tag /*tag*/, hn::Vec<Tag> bits) {
    if constexpr (hn::MaxLanes(Tag()) > 4) {
        constexpr hn::Half<Tag> half;
        return unionOfLanes(half, hn::Or(hn::LowerHalf(half, bits), hn::UpperHalf(half, bits)));
    } else {
        bits = hn::Or(bits, hn::Shuffle1032(bits));
        return hn::GetLane(hn::Or(bits, hn::Shuffle2301(bits)));
    }
}

/// A bit for each of some rows of a band, which are at least one.
HWY_INLINE std::uint32_t rowBits(Run rows, const Band& band) {
    return ~0U >> (32 - (rows.last - rows.first)) << (rows.first - band.top);
}

/// Whether all of a box is covered. One that is narrower than a vector is tested with the columns to its right.
HWY_INLINE bool isCovered(const Band& band, Run columns, std::uint32_t rows) {
    constexpr int step = 48; // most sprites then take one trip, and the branch is predictable
    const std::uint32_t* covered = band.occlusion->covered.data();
    const int last = std::max(columns.last - lanes, columns.first);
    const Pixels wanted = hn::Set(asPixels, rows);
    Pixels common = wanted;
    for (int x = columns.first; x < columns.last; x += step) {
        HWY_UNROLL(12)
        for (int i = 0; i < step; i += lanes)
            common = hn::And(common, hn::LoadU(asPixels, covered + std::min(x + i, last)));
    }
    return hn::AllTrue(asPixels, hn::Eq(common, wanted));
}

/// Appends the strips of a Copy that show, and covers what it hides. Returns the new end of the pieces.
template <bool mirrored>
HWY_INLINE Piece* cutIntoStrips(const Quad& quad, const AtlasPage& page, const Band& band, Piece* end) {
    const int left = nearestInt(mirrored ? quad.x + quad.ux : quad.x - quad.ux);
    const int top = nearestInt(quad.y - quad.vy);
    const int right = left + quad.source[2];
    const auto [columns, rows] = Area(left, top, right, top + quad.source[3], band);
    if (rows.first >= rows.last || isCovered(band, columns, rowBits(rows, band))) return end;

    const int pageRow = quad.source[1] + band.top - top;
    const int shift = pageRow & (TexelMasks::rowsInWord - 1);
    const std::ptrdiff_t toVisible = page.masks.toVisible();
    const std::ptrdiff_t toBelow = page.masks.toBelow();
    const auto bandRowsAt = [&](const std::uint32_t* words) HWY_ATTR {
        const Pixels below = hn::LoadU(asPixels, words + toBelow);
        // A shift by 32 would be undefined, so one bit of this is an addition.
        const Pixels bits = hn::Or(hn::ShiftRightSame(hn::LoadU(asPixels, words), shift),
                                   hn::ShiftLeftSame(hn::Add(below, below), 31 - shift));
        return mirrored ? hn::Reverse(asPixels, bits) : bits;
    };

    const int pageColumn = quad.source[0] + (mirrored ? right - 1 - columns.first : columns.first - left);
    const std::uint32_t* words = page.masks.opaque(pageColumn, pageRow);
    std::int32_t texel = pageRow * page.stride() + pageColumn;
    std::uint32_t* const covered = band.occlusion->covered.data();
    const Pixels ownRows = hn::Set(asPixels, rowBits(rows, band));
    for (int x = columns.first; x < columns.last; x += stripWidth) {
        const int width = std::min(stripWidth, columns.last - x);
        Pixels shown = hn::Zero(asPixels);
        Pixels solid = ownRows;
        HWY_UNROLL(4)
        for (int i = 0; i < stripWidth; i += lanes) {
            const std::uint32_t* at = mirrored ? words - i - (lanes - 1) : words + i;
            const Pixels own = hn::And(ownRows, maskOfStrip(width, i));
            const Pixels opaque = hn::And(bandRowsAt(at), own);
            const Pixels hidden = hn::LoadU(asPixels, covered + x + i);
            shown = hn::Or(shown, hn::AndNot(hidden, hn::And(bandRowsAt(at + toVisible), own)));
            solid = hn::And(solid, opaque);
            hn::StoreU(hn::Or(hidden, opaque), asPixels, covered + x + i);
        }
        const std::uint32_t shownRows = unionOfLanes(asPixels, shown);
        const bool isOpaque = hn::AllTrue(asPixels, hn::Eq(solid, ownRows));
        // Branchless, because whether a strip shows is unpredictable.
        *end = {texel,
                shownRows,
                static_cast<std::uint16_t>(x),
                quad.page,
                static_cast<std::uint8_t>(width),
                mirrored ? Piece::Kind::Mirrored : (isOpaque ? Piece::Kind::Opaque : Piece::Kind::Blended)};
        end += shownRows != 0 ? 1 : 0;
        words += mirrored ? -stripWidth : stripWidth;
        texel += mirrored ? -stripWidth : stripWidth;
    }
    return end;
}

/// Only the atlas has masks.
HWY_INLINE bool canCut(const Quad& quad) {
    return quad.color == whitePixel && quad.primitive == Primitive::Copy && quad.blend == BlendMode::Over &&
           quad.page < firstTarget && quad.vy > 0;
}

/// What shows of the quads with those indices, from front to back.
HWY_NOINLINE static std::span<const Piece> cullOccluded(const PassJob& job, std::span<const std::uint32_t> indices,
                                                        const Band band, QuadBatch& batch) {
    const std::span covered(band.occlusion->covered.data(), band.width + Band::margin);
    std::fill(covered.begin(), covered.end(), 0);
    Piece* const first = band.occlusion->pieces.data();
    const Piece* const nearlyFull = first + band.occlusion->pieces.size() - (band.width / stripWidth + 4);
    Piece* end = first;
    std::uint32_t done = indices.size(); // the quads from this one on have their pieces
    const auto keepWholeFrom = [&](std::uint32_t from) {
        if (from < done) *end++ = {static_cast<std::int32_t>(from), done - from, 0, 0, 0, Piece::Kind::Quads};
    };

    bool coversAny = false;
    for (std::uint32_t next = done; next > 0 && end < nearlyFull;) {
        // Culling costs a fifth of drawing, so it gives up on a crowd of sprites that have no opaque texel.
        if (!coversAny && end - first > 32) {
            coversAny = std::any_of(covered.begin(), covered.end(), [](std::uint32_t rows) { return rows != 0; });
            if (!coversAny) break;
        }
        const std::uint32_t count = std::min<std::uint32_t>(next, QuadBatch::most);
        const std::span<const Quad> quads = batch.fetch(job, indices.subspan(next - count, count));
        for (auto quad = quads.rbegin(); quad != quads.rend() && end < nearlyFull; ++quad) {
            --next;
            if (!canCut(*quad)) continue;
            keepWholeFrom(next + 1);
            done = next;
            const AtlasPage& page = job.pages.atlas[quad->page];
            end = quad->ux < 0 ? cutIntoStrips<true>(*quad, page, band, end)
                               : cutIntoStrips<false>(*quad, page, band, end);
        }
    }
    keepWholeFrom(0);
    return {first, end};
}

HWY_INLINE void drawStrip(const Piece piece, const AtlasPage& page, const Band& band) {
    const Pixel* const texels = page.texel(0, 0);
    Pixel* const pixels = band.pixels + piece.x;
    const std::ptrdiff_t pageStride = page.stride();
    const std::ptrdiff_t stride = band.stride;
    const auto forEachVector = [&](auto draw) HWY_ATTR {
        for (std::uint32_t rows = piece.rows; rows != 0; rows &= rows - 1) {
            const int row = std::countr_zero(rows);
            HWY_UNROLL(4)
            for (int x = 0; x < stripWidth; x += lanes)
                draw(texels + (piece.first + row * pageStride), pixels + row * stride, x);
        }
    };

    if (piece.kind == Piece::Kind::Opaque) {
        return forEachVector([](const Pixel* from, Pixel* to, int x)
                                 HWY_ATTR { hn::StoreU(hn::LoadU(asPixels, from + x), asPixels, to + x); });
    }
    std::array<Pixels, stripWidth / lanes> masks;
    for (int x = 0; x < stripWidth; x += lanes) masks[x / lanes] = maskOfStrip(piece.width, x);
    if (piece.kind == Piece::Kind::Blended) {
        forEachVector([&](const Pixel* from, Pixel* to, int x)
                          HWY_ATTR { blend(hn::And(hn::LoadU(asPixels, from + x), masks[x / lanes]), to + x); });
    } else {
        forEachVector([&](const Pixel* from, Pixel* to, int x) HWY_ATTR {
            const Pixels mirrored = hn::Reverse(asPixels, hn::LoadU(asPixels, from - x - (lanes - 1)));
            blend(hn::And(mirrored, masks[x / lanes]), to + x);
        });
    }
}

} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
