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

HWY_INLINE void drawQuad(const Quad& quad, const AtlasPage* pages, const Band& band) {
    switch (quad.primitive) {
    case Primitive::Fill: return drawFill(quad, band);
    case Primitive::Copy: return drawCopy(quad, pages[quad.page], band);
    case Primitive::Stretch: return drawStretch(quad, pages[quad.page], band);
    case Primitive::Image:
    case Primitive::Box:
    case Primitive::Ellipse: return drawSmooth(quad, pages, band);
    }
}

void drawBandWith(const DrawList& list, std::span<const std::uint32_t> indices, const Band& band,
                  const Surface& target) {
    const Quad* quads = list.quads.data();
    const AtlasPage* pages = list.atlas.pages().data();
    clear(band, list.background);
    // Each quad is a cache miss, and WebAssembly has no prefetch. Copying a batch first overlaps the misses.
    std::array<Quad, 64> fetched;
    for (std::size_t first = 0; first < indices.size(); first += fetched.size()) {
        const std::size_t count = std::min(fetched.size(), indices.size() - first);
        for (std::size_t i = 0; i < count; ++i) fetched[i] = quads[indices[first + i]];
        for (std::size_t i = 0; i < count; ++i) drawQuad(fetched[i], pages, band);
    }
    copyOut(band, target, HWY_ARCH_X86 && list.width * list.height > 1'500'000);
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
