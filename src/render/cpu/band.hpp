#pragma once

#include "cpu/occlusion.hpp"
#include "draw_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

namespace limner {

/// Memory that a frame or a pass is drawn into.
struct Surface {
    Pixel* pixels = nullptr; ///< The top-left pixel.
    std::ptrdiff_t stride = 0;
    bool blueFirst = false; ///< Whether it wants red and blue swapped, as most screens do.
};

/// The pages that quads and filters read.
struct Pages {
    /// So many texels on each side of a target's rows repeat its edges.
    static constexpr int border = AtlasPage::margin / 2;

    const AtlasPage* atlas = nullptr;
    const AtlasPage* targets = nullptr;

    const AtlasPage& operator[](std::uint16_t page) const {
        return page < firstTarget ? atlas[page] : targets[page - firstTarget];
    }
};

/// What all the bands of one pass share. They are measured from the corner of its clip.
struct PassJob {
    const DrawList* list = nullptr;
    const Pass* pass = nullptr;
    Pages pages;
    Surface target;
};

/// Copies some of a pass's quads, measured from the corner of its clip. Each quad is a cache miss, and WebAssembly has
/// no prefetch; copying a batch first overlaps the misses.
class QuadBatch {
public:
    static constexpr std::size_t most = 64;

    std::span<const Quad> fetch(const PassJob& job, std::span<const std::uint32_t> indices) {
        const Quad* all = job.list->quads.data();
        const std::span batch(quads_.data(), indices.size());
        for (std::size_t i = 0; i < batch.size(); ++i) batch[i] = all[indices[i]];
        const auto shiftX = static_cast<float>(job.pass->view.x - job.pass->clip.x);
        const auto shiftY = static_cast<float>(job.pass->view.y - job.pass->clip.y);
        if (shiftX != 0 || shiftY != 0)
            for (Quad& quad : batch) quad.x += shiftX, quad.y += shiftY;
        return batch;
    }

private:
    std::array<Quad, most> quads_;
};

/// Some whole rows of a pass's clip, drawn in a buffer that stays in one core's cache.
struct Band {
    /// Each row has this many spare pixels, so that a SIMD store may run past the right edge.
    static constexpr int margin = 16;
    static constexpr int maxRows = TexelMasks::rowsInWord;

    Pixel* pixels = nullptr;
    std::ptrdiff_t stride = 0;
    int width = 0;
    int top = 0;
    int bottom = 0;
    Pixel* scratch = nullptr; ///< As many pixels again, for a quad whose blend mode is not Over.
    Occlusion* occlusion = nullptr;

    Pixel* row(int y) const { return pixels + (y - top) * stride; }
};

/// Rounds a value that is within 2^22 of 0. In WebAssembly a cast is slower, since it checks the range.
inline int nearestInt(float value) {
    constexpr float shift = 3 << 22; // leaves the whole number in the low bits
    return __builtin_bit_cast(int, value + shift) - __builtin_bit_cast(int, shift);
}

/// Pixels from `first` up to, but without, `last`.
struct Run {
    int first = 0;
    int last = 0;
};

/// The pixels from `low` to `high` whose centres lie within `halfSize` of `center`.
inline Run pixelsWithin(float center, float halfSize, int low, int high) {
    const auto pixelAt = [&](float edge) {
        const float at = std::min(std::max(static_cast<float>(low), edge - 0.5F), static_cast<float>(high));
        const int whole = nearestInt(at);
        return whole + (static_cast<float>(whole) < at ? 1 : 0);
    };
    return {pixelAt(center - halfSize), pixelAt(center + halfSize)};
}

/// How far a quad extends above and below its centre, with the fringe of a smooth edge.
inline float halfHeight(const Quad& quad) {
    return std::abs(quad.uy) + std::abs(quad.vy) + (isCrisp(quad.primitive) ? 0.0F : 1.0F);
}

/// Loads `band`, draws the list's quads with those indices in it, and stores it in the target. It uses the best
/// instructions that this processor has; all of them give the same pixels.
void drawBand(const PassJob& job, std::span<const std::uint32_t> indices, const Band& band);

} // namespace limner
