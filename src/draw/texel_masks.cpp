#include "texel_masks.hpp"

#include <algorithm>

namespace limner {

void TexelMasks::update(const PixelRect& part, const Pixel* texels, std::ptrdiff_t stride) {
    const auto [x, y, width, height] = part;
    words_.resize(std::max<std::size_t>(words_.size(), offset(0, y + height + 2 * rowsInWord)));
    for (int row = 0; row < height; ++row, texels += stride) {
        std::uint32_t* opaque = words_.data() + offset(x, y + row);
        std::uint32_t* visible = opaque + toVisible();
        const std::uint32_t bit = 1U << (y + row) % rowsInWord;
        for (int i = 0; i < width; ++i) {
            opaque[i] = (opaque[i] & ~bit) | (texels[i] >> 24 == 255 ? bit : 0);
            visible[i] = (visible[i] & ~bit) | (texels[i] != 0 ? bit : 0);
        }
    }
}

} // namespace limner
