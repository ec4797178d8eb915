#include "cpu/cpu_renderer.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace limner {
namespace {

constexpr std::size_t cacheLine = 64;

int defaultThreads() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
}

/// A whole and odd number of cache lines, so that the rows of a sprite spread over the cache's sets.
std::ptrdiff_t strideFor(int width) {
    constexpr int perLine = cacheLine / sizeof(Pixel);
    return std::ptrdiff_t{((width + Band::margin + perLine - 1) / perLine) | 1} * perLine;
}

} // namespace

CpuRenderer::CpuRenderer(int threads) : workers_(threads > 0 ? threads : defaultThreads()), buffers_(workers_.size()) {}

void CpuRenderer::render(const DrawList& list, const Surface& target) {
    list_ = &list;
    target_ = target;
    // A taller band cuts fewer sprites in two, but it must fit a core's L2 cache, and there must be enough to share.
    constexpr std::ptrdiff_t mostPixels = 96L * 1024;
    const std::ptrdiff_t stride = strideFor(list.width);
    bandShift_ = 6;
    while (bandShift_ > 4 && (stride << bandShift_ > mostPixels || list.height >> bandShift_ < 4 * workers_.size()))
        --bandShift_;

    for (std::vector<Pixel>& buffer : buffers_) buffer.resize((stride << bandShift_) + cacheLine);
    sortIntoBands(list);
    workers_.run(static_cast<int>(ends_.size()), [this](int band, int worker) { renderBand(band, worker); });
}

// A counting sort, which keeps the painter's order within each band.
void CpuRenderer::sortIntoBands(const DrawList& list) {
    ends_.assign(((list.height - 1) >> bandShift_) + 1, 0);
    // Spare room, or these would grow now and then as the objects of a steady scene drift across the bands.
    if (ranges_.size() < list.quads.size()) ranges_.resize(list.quads.capacity());
    for (std::size_t i = 0; i < list.quads.size(); ++i) {
        const Run rows = rowsOf(list.quads[i], 0, list.height);
        const int first = rows.first >> bandShift_;
        const int last = rows.first < rows.last ? ((rows.last - 1) >> bandShift_) + 1 : first;
        ranges_[i] = {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(last)};
        for (int band = first; band < last; ++band) ++ends_[band];
    }

    std::size_t total = 0;
    for (std::size_t& count : ends_) total += std::exchange(count, total);
    if (indices_.size() < total) indices_.resize(total + total / 2 + 1024);
    for (std::uint32_t i = 0; i < list.quads.size(); ++i)
        for (int band = ranges_[i].first; band < ranges_[i].last; ++band) indices_[ends_[band]++] = i;
}

void CpuRenderer::renderBand(int band, int worker) {
    void* pixels = buffers_[worker].data();
    std::size_t room = cacheLine;
    std::align(cacheLine, 0, pixels, room);

    const int top = band << bandShift_;
    const std::size_t first = band == 0 ? 0 : ends_[band - 1];
    drawBand(*list_, std::span(indices_).subspan(first, ends_[band] - first),
             {static_cast<Pixel*>(pixels), strideFor(list_->width), list_->width, top,
              std::min(top + (1 << bandShift_), list_->height)},
             target_);
}

} // namespace limner
