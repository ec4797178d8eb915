#include "cpu/cpu_renderer.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

namespace limner {
namespace {

constexpr std::size_t cacheLine = 64;

/// A whole and odd number of cache lines, so that the rows of a sprite spread over the cache's sets.
std::ptrdiff_t strideFor(int width) {
    constexpr int perLine = cacheLine / sizeof(Pixel);
    return std::ptrdiff_t{((width + Band::margin + perLine - 1) / perLine) | 1} * perLine;
}

} // namespace

CpuRenderer::CpuRenderer(int threads) : workers_(threads), buffers_(workers_.size()) {}

void CpuRenderer::render(const DrawList& list, const Surface& target) {
    list_ = &list;
    target_ = target;
    // A taller band cuts fewer sprites in two, but it must fit a core's L2 cache, and there must be enough to share.
    constexpr std::ptrdiff_t mostPixels = 48L * 1024;
    const std::ptrdiff_t stride = strideFor(list.width);
    bandShift_ = std::countr_zero(unsigned{Band::mostRows});
    while (bandShift_ > 4 && (stride << bandShift_ > mostPixels || list.height >> bandShift_ < 4 * workers_.size()))
        --bandShift_;

    for (std::vector<Pixel>& buffer : buffers_) buffer.resize((stride << bandShift_) + cacheLine);
    sortIntoBands(list);
    workers_.run(static_cast<int>(bands_.size()), [this](int band, int worker) { renderBand(band, worker); });
}

void CpuRenderer::sortIntoBands(const DrawList& list) {
    bands_.resize(((list.height - 1) >> bandShift_) + 1);
    // Room to spare, or each band would grow now and then as the objects of a steady scene drift across them.
    const std::size_t room = 4 * list.quads.capacity() / bands_.size() + 1024;
    for (std::vector<std::uint32_t>& indices : bands_) {
        indices.clear();
        indices.reserve(room);
    }

    const int shift = bandShift_;
    const int lastRow = list.height - 1;
    for (std::uint32_t index = 0; const Quad& quad : list.quads) {
        // These may take in a row too many, which costs a band a glance at the quad and no more.
        const int first = std::max(static_cast<int>(quad.y - reachDown(quad)), 0) >> shift;
        const int last = std::min(static_cast<int>(quad.y + reachDown(quad) - 0.5F), lastRow) >> shift;
        for (int band = first; band <= last; ++band) bands_[band].push_back(index);
        ++index;
    }
}

void CpuRenderer::renderBand(int band, int worker) {
    void* pixels = buffers_[worker].data();
    std::size_t room = cacheLine;
    std::align(cacheLine, 0, pixels, room);

    const int top = band << bandShift_;

    drawBand(*list_, bands_[band],
             {static_cast<Pixel*>(pixels), strideFor(list_->width), list_->width, top,
              std::min(top + (1 << bandShift_), list_->height)},
             target_);
}

} // namespace limner
