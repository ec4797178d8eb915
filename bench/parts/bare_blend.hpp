#pragma once

#include "bitmap.hpp"

#include <array>
#include <span>
#include <vector>

/// The least that can draw the sprites scene: a clear, and one 16x16 picture blended at whole pixels, with no tint and
/// no clipping. It has one thread, and the widest vectors of the machine that built it.
class BareBlend {
public:
    static constexpr int side = 16;
    /// No place may be further outside the frame than this.
    static constexpr int margin = 16;

    struct Place {
        int x, y;
    };

    BareBlend(int width, int height, limner::Pixel background, const limner::Bitmap& sprite);

    static const char* instructionSet();

    /// Each sprite in turn, straight into the frame.
    void drawDirectly(std::span<const Place> places);
    /// Some rows at a time, which stay in the core's own cache.
    void drawInBands(std::span<const Place> places);
    limner::Bitmap picture() const;

private:
    static constexpr int bandRows = 32;

    /// Of a pixel, from the first row's margin on.
    std::size_t indexOf(int x, int y) const { return (y + margin) * stride_ + x + margin; }
    void clear(int top, int bottom);
    void blend(Place at, int firstRow, int endRow);

    alignas(64) std::array<limner::Pixel, std::size_t{side} * side> sprite_{};
    /// How much of what is beneath each pixel stays, in 32768ths, twice over.
    alignas(64) std::array<std::int16_t, std::size_t{2} * side * side> kept_{};
    int width_;
    int height_;
    std::size_t stride_;
    limner::Pixel background_;
    std::vector<limner::Pixel> frame_;
    std::vector<std::vector<Place>> bands_;
};
