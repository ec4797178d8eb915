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

CpuRenderer::CpuRenderer(int threads) : workers_(threads), buffers_(workers_.size()), occlusions_(workers_.size()) {}

void CpuRenderer::render(const DrawList& list, const Surface& frame) {
    targets_.resize(list.targets.size());
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        AtlasPage& page = targets_[i];
        const auto [width, height] = list.targets[i];
        if (page.width == width && page.height == height) continue;
        page = {width, height, {}, {}};
        page.storage.resize(page.offset(0, height + 1));
    }
    job_.list = &list;
    job_.pages = {list.atlas.pages().data(), targets_.data()};
    for (const Pass& pass : list.passes)
        if (!pass.clip.empty()) renderPass(pass, frame);
}

void CpuRenderer::renderPass(const Pass& pass, const Surface& frame) {
    const PixelRect& clip = pass.clip;
    job_.pass = &pass;
    job_.target = frame;
    if (pass.target != frameTarget) {
        AtlasPage& page = targets_[pass.target - firstTarget];
        job_.target = {&page.storage[page.offset(0, 0)], page.stride()};
    }
    job_.target.pixels += clip.y * job_.target.stride + clip.x;

    // A taller band cuts fewer sprites in two, but it must fit a core's L2 cache, and there must be enough to share.
    constexpr std::ptrdiff_t mostPixels = 64L * 1024;
    const std::ptrdiff_t stride = strideFor(clip.width);
    bandShift_ = std::countr_zero(unsigned{Band::maxRows});
    while (bandShift_ > 4 && (stride << bandShift_ > mostPixels || clip.height >> bandShift_ < 4 * workers_.size()))
        --bandShift_;

    const std::size_t room = 2 * (stride << bandShift_) + cacheLine;
    for (std::vector<Pixel>& buffer : buffers_) buffer.resize(std::max(buffer.size(), room));
    for (Occlusion& each : occlusions_) each.covered.resize(std::max<std::size_t>(each.covered.size(), stride));
    const int count = ((clip.height - 1) >> bandShift_) + 1;
    bands_.resize(std::max<std::size_t>(bands_.size(), count));
    sortIntoBands(pass, std::span(bands_).first(count));

    // Waking the other threads takes about as long as drawing this much.
    if (areaOf(clip) < 32'768 && pass.endQuad - pass.firstQuad < 256)
        for (int band = 0; band < count; ++band) renderBand(band, 0);
    else
        workers_.run(count, [this](int band, int worker) { renderBand(band, worker); });
}

void CpuRenderer::sortIntoBands(const Pass& pass, std::span<Bin> bins) const {
    constexpr std::size_t batch = 1024; // quads; before each batch, every bin is given room for all of it
    // Reserve extra, or the bins would keep growing as the objects of a steady scene drift across the bands.
    const std::size_t room = 4 * std::bit_ceil(pass.endQuad - pass.firstQuad) / bins.size() + 2 * batch;
    for (Bin& band : bins) {
        band.indices.reserve(room);
        band.end = band.indices.data();
    }

    const int shift = bandShift_;
    const int firstRow = pass.clip.y - pass.view.y;
    const int lastRow = pass.clip.height - 1;
    const Quad* quads = job_.list->quads.data();
    Bin* bands = bins.data();
    for (std::size_t begin = pass.firstQuad; begin < pass.endQuad; begin += batch) {
        for (Bin& band : bins) band.makeRoom(batch + 1);
        for (std::size_t index = begin, end = std::min(begin + batch, pass.endQuad); index < end; ++index) {
            // The rows that the quad may cover. An extra row is harmless: that band draws nothing for it.
            const Quad& quad = quads[index];
            const auto bandAt = [&](float y) { return std::clamp(nearestInt(y) - firstRow, 0, lastRow) >> shift; };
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

    const Pass& pass = *job_.pass;
    const std::ptrdiff_t stride = strideFor(pass.clip.width);
    const int top = band << bandShift_;
    const int bottom = std::min(top + (1 << bandShift_), pass.clip.height);
    auto* first = static_cast<Pixel*>(pixels);
    drawBand(job_, {bands_[band].indices.data(), bands_[band].end},
             {first, stride, pass.clip.width, top, bottom, first + (stride << bandShift_), &occlusions_[worker]});

    if (pass.target == frameTarget) return;
    AtlasPage& page = targets_[pass.target - firstTarget];
    for (int y = top; y < bottom; ++y) {
        Pixel* row = &page.storage[page.offset(0, pass.clip.y + y)];
        std::fill_n(row - Pages::border, Pages::border, row[0]);
        std::fill_n(row + page.width, Pages::border, row[page.width - 1]);
    }
}

} // namespace limner
