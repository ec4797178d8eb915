#include "cpu/band.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/band.cpp"
#include <hwy/foreach_target.h> // compiles this file again for each instruction set

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "cpu/blend_modes-inl.hpp"
#include "cpu/crisp-inl.hpp"
#include "cpu/filters-inl.hpp"
#include "cpu/occlusion-inl.hpp"
#include "cpu/smooth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {
namespace {

void copyIn(const Band& band, const Surface& source) {
    for (int y = band.top; y < band.bottom; ++y) {
        Pixel* to = band.row(y);
        std::copy_n(source.pixels + y * source.stride, band.width, to);
        for (int x = 0; source.blueFirst && x < band.width; x += lanes)
            hn::StoreU(shuffled<0x03000102>(hn::LoadU(asPixels, to + x)), asPixels, to + x);
    }
}

void loadBand(const PassJob& job, const Band& band) {
    const Load& what = job.pass->load;
    if (const auto* color = std::get_if<load::Clear>(&what)) return clear(band, {0, band.width}, color->color);
    if (const auto* halving = std::get_if<load::Halve>(&what)) return halve(*halving, job.pages, band);
    if (const auto* kernel = std::get_if<load::Blur>(&what)) return blur(*kernel, job.pages, band);
    if (const auto* matrix = std::get_if<load::ColorMatrix>(&what)) return transformColors(*matrix, job.pages, band);
    if (const auto* mapping = std::get_if<load::Warp>(&what)) return warp(*mapping, job.pages, band);
    const auto* upload = std::get_if<load::Upload>(&what);
    copyIn(band, upload ? Surface{const_cast<Pixel*>(&job.list->pixels[upload->first]), band.width} : job.target);
}

/// A frame that `isLarge` does not fit the cache, so it is written with non-temporal stores.
void copyOut(const Band& band, const Surface& target, bool isLarge) {
    const int width = band.width;
    const bool swap = target.blueFirst;
    for (int y = band.top; y < band.bottom; ++y) {
        Pixel* from = band.row(y);
        Pixel* to = target.pixels + y * target.stride;
        const auto converted = [&](int x) HWY_ATTR {
            const Pixels pixels = hn::LoadU(asPixels, from + x);
            return swap ? shuffled<0x03000102>(pixels) : pixels;
        };
        int x = 0;
        if (isLarge && reinterpret_cast<std::uintptr_t>(to) % sizeof(Pixels) == 0)
            for (; x + lanes <= width; x += lanes) hn::Stream(converted(x), asPixels, to + x);
        for (; x + lanes <= width; x += lanes) hn::StoreU(converted(x), asPixels, to + x);
        // The target has no margin, so its last few pixels go one by one.
        hn::StoreU(converted(x), asPixels, from + x);
        std::copy(from + x, from + width, to + x);
    }
    hwy::FlushStream();
}

HWY_INLINE void drawQuad(const Quad& quad, const Pages& pages, const Band& band) {
    switch (quad.primitive) {
    case Primitive::Fill: return drawFill(quad, band);
    case Primitive::Copy: return drawCopy(quad, pages[quad.page], band);
    case Primitive::Stretch: return drawStretch(quad, pages[quad.page], band);
    case Primitive::Image:
    case Primitive::Box:
    case Primitive::Ellipse: return drawSmooth(quad, pages, band);
    case Primitive::Instances: return; // only a list for gl has these
    }
}

/// The kernels blend only one way. For any other, they draw the quad by itself, and that is then combined.
HWY_NOINLINE void drawInMode(const Quad& quad, const Pages& pages, const Band& band) {
    const Run columns = pixelsWithin(quad.x, std::abs(quad.ux) + std::abs(quad.vx) + 1, 0, band.width);
    const Run rows = pixelsWithin(quad.y, halfHeight(quad), band.top, band.bottom);
    if (rows.first >= rows.last) return;
    const Band alone{band.scratch, band.stride, band.width, rows.first, rows.last};
    clear(alone, columns, 0);
    drawQuad(quad, pages, alone);
    combine(quad.blend, alone, columns, band);
}

HWY_NOINLINE void drawQuads(const PassJob& job, std::span<const std::uint32_t> indices, const Band& band,
                            QuadBatch& batch) {
    const Pages pages = job.pages;
    for (std::size_t first = 0; first < indices.size(); first += QuadBatch::most) {
        for (const Quad& quad :
             batch.fetch(job, indices.subspan(first, std::min(QuadBatch::most, indices.size() - first)))) {
            if (quad.blend == BlendMode::Over) [[likely]]
                drawQuad(quad, pages, band);
            else
                drawInMode(quad, pages, band);
        }
    }
}

void drawBandWith(const PassJob& job, std::span<const std::uint32_t> indices, const Band& band) {
    QuadBatch batch;
    const std::span<const Piece> pieces = cullOccluded(job, indices, band, batch);
    if (!isCovered(band, {0, band.width}, rowBits({band.top, band.bottom}, band))) loadBand(job, band);
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
        if (piece->kind == Piece::Kind::Quads)
            drawQuads(job, indices.subspan(piece->first, piece->rows), band, batch);
        else
            drawStrip(*piece, job.pages.atlas[piece->page], band);
    }
    const Pass& pass = *job.pass;
    copyOut(band, job.target, HWY_ARCH_X86 && pass.target == frameTarget && areaOf(pass.clip) > 1'500'000);
}

} // namespace
} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limner {

HWY_EXPORT(drawBandWith);

void drawBand(const PassJob& job, std::span<const std::uint32_t> indices, const Band& band) {
    HWY_DYNAMIC_DISPATCH(drawBandWith)(job, indices, band);
}

} // namespace limner
#endif
