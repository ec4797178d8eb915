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
    constexpr std::ptrdiff_t mostPixels = 64L * 1024;
    const std::ptrdiff_t stride = strideFor(list.width);
    bandShift_ = std::countr_zero(unsigned{Band::maxRows});
    while (bandShift_ > 4 && (stride << bandShift_ > mostPixels || list.height >> bandShift_ < 4 * workers_.size()))
        --bandShift_;

    for (std::vector<Pixel>& buffer : buffers_) buffer.resize((stride << bandShift_) + cacheLine);
    sortIntoBands(list);
    workers_.run(static_cast<int>(bands_.size()), [this](int band, int worker) { renderBand(band, worker); });
}

void CpuRenderer::sortIntoBands(const DrawList& list) {
    constexpr std::size_t batch = 1024; // quads; before each batch, every bin is given room for all of it
    bands_.resize(((list.height - 1) >> bandShift_) + 1);
    // Reserve extra, or the bins would keep growing as the objects of a steady scene drift across the bands.
    const std::size_t room = 4 * list.quads.capacity() / bands_.size() + 2 * batch;
    for (Bin& band : bands_) {
        band.indices.reserve(room);
        band.end = band.indices.data();
    }

    const int shift = bandShift_;
    const int lastRow = list.height - 1;
    const Quad* quads = list.quads.data();
    Bin* bands = bands_.data();
    for (std::size_t begin = 0; begin < list.quads.size(); begin += batch) {
        for (Bin& band : bands_) band.makeRoom(batch + 1);
        for (std::size_t index = begin, end = std::min(begin + batch, list.quads.size()); index < end; ++index) {
            // The rows that the quad may cover. An extra row is harmless: that band draws nothing for it.
            const Quad& quad = quads[index];
            const auto bandAt = [&](float y) { return std::clamp(nearestInt(y), 0, lastRow) >> shift; };
            const int first = bandAt(quad.y - halfHeight(quad) - 0.25F);
            const int last = bandAt(quad.y + halfHeight(quad) - 0.75F);
            // Branchless, because whether a sprite crosses into a second band is unpredictable.
            *bands[last].end = index;
            *bands[first].end++ = index;
            bands[last].end += last > first ? 1 : 0;
            for (int band = first + 1; band < last; ++band) *bands[band].end++ = index;
        }
    }
}

void CpuRenderer::Bin::makeRoom(std::size_t more) {
    const std::size_t count = end - indices.data();
    if (count + more > indices.size()) indices.resize(count + more);
    end = indices.data() + count;
    // Prefetch for writing: a worker read these cache lines in the last frame, and still shares them.
    constexpr std::size_t perLine = cacheLine / sizeof(std::uint32_t);
    for (std::size_t line = 1; line < 6; ++line) __builtin_prefetch(end + line * perLine, 1);
}

void CpuRenderer::renderBand(int band, int worker) {
    void* pixels = buffers_[worker].data();
    std::size_t room = cacheLine;
    std::align(cacheLine, 0, pixels, room);

    const int top = band << bandShift_;

    drawBand(*list_, {bands_[band].indices.data(), bands_[band].end},
             {static_cast<Pixel*>(pixels), strideFor(list_->width), list_->width, top,
              std::min(top + (1 << bandShift_), list_->height)},
             target_);
}

} // namespace limner
