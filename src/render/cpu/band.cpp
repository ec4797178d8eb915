#include "cpu/band.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/band.cpp"
#include <hwy/foreach_target.h> // compiles this file again for each instruction set

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "cpu/crisp-inl.hpp"
#include "cpu/smooth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace limner::HWY_NAMESPACE {
namespace {

void clear(const Band& band, Pixel color) {
    const int width = band.width;
    for (int y = band.top; y < band.bottom; ++y) {
        Pixel* to = band.row(y);
        for (int x = 0; x < width; x += lanes) hn::StoreU(hn::Set(asPixels, color), asPixels, to + x);
    }
}

void copyOut(const Band& band, const Surface& target) {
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
        for (; x + lanes <= width; x += lanes) hn::StoreU(converted(x), asPixels, to + x);
        // The target has no margin, so its last few pixels go one by one.
        hn::StoreU(converted(x), asPixels, from + x);
        std::copy(from + x, from + width, to + x);
    }
}

void drawBandWith(const DrawList& list, std::span<const std::uint32_t> indices, const Band& band,
                  const Surface& target) {
    constexpr std::size_t lookAhead = 4; // another core wrote the quads, so each is a cache miss
    const Quad* quads = list.quads.data();
    const AtlasPage* pages = list.atlas.pages().data();
    clear(band, list.background);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Quad& upcoming = quads[indices[std::min(i + lookAhead, indices.size() - 1)]];
        hwy::Prefetch(&upcoming.x);
        hwy::Prefetch(&upcoming.nearest);

        const Quad& quad = quads[indices[i]];
        switch (quad.primitive) {
        case Primitive::Fill: drawFill(quad.color, band, wholeArea(quad, band)); break;
        case Primitive::Copy: drawCopy(quad, pages[quad.page], band); break;
        case Primitive::Stretch: drawStretch(quad, pages[quad.page], band); break;
        case Primitive::Image: drawImage(quad, pages[quad.page], band); break;
        case Primitive::Box: drawBox(quad, band); break;
        case Primitive::Ellipse: drawEllipse(quad, band); break;
        }
    }
    copyOut(band, target);
}

} // namespace
} // namespace limner::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace limner {

HWY_EXPORT(drawBandWith);

void drawBand(const DrawList& list, std::span<const std::uint32_t> indices, const Band& band, const Surface& target) {
    HWY_DYNAMIC_DISPATCH(drawBandWith)(list, indices, band, target);
}

} // namespace limner
#endif
