#pragma once

#include "bitmap.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace limner {

/// Which texels of an atlas page are opaque, and which are visible at all, at a bit each. A word holds 32 rows of one
/// column, with the top one in its lowest bit, so a vector of words covers a block of a sprite.
class TexelMasks {
public:
    static constexpr int rowsInWord = 32;
    /// Spare words round the columns, so that SIMD code may read past either edge.
    static constexpr int margin = 16;

    TexelMasks() = default;
    explicit TexelMasks(int width) : stride_(width + margin) {}

    /// Call when a part of the page has been written. `texels` is its top-left one.
    void update(const PixelRect& part, const Pixel* texels, std::ptrdiff_t stride);

    /// The word that has this texel's opaque bit. `y` may lie up to 32 rows outside what has been written.
    const std::uint32_t* opaque(int x, int y) const { return words_.data() + offset(x, y); }
    /// From an opaque word to the visible one for the same texels.
    std::ptrdiff_t toVisible() const { return stride_; }
    /// From a word to the one for the next 32 rows.
    std::ptrdiff_t toBelow() const { return 2 * stride_; }

private:
    std::ptrdiff_t offset(int x, int y) const {
        return margin + static_cast<unsigned>(y + rowsInWord) / rowsInWord * toBelow() + x;
    }

    std::ptrdiff_t stride_ = 0;
    std::vector<std::uint32_t> words_;
};

} // namespace limner
