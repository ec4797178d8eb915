#include "bare_blend.hpp"

#include <hwy/highway.h>

#include <algorithm>

namespace hn = hwy::HWY_NAMESPACE;
using limner::Pixel;

BareBlend::BareBlend(int width, int height, Pixel background, const limner::Bitmap& sprite)
    : width_(width), height_(height),
      stride_(((width + 2 * margin + 15) / 16 | 1) * 16), // an odd number of cache lines spreads rows over its sets
      background_(background), frame_(stride_ * (height + 2 * margin)), bands_((height + bandRows - 1) / bandRows) {
    for (std::size_t i = 0; i < sprite_.size(); ++i) {
        sprite_[i] = sprite.pixels.at(i);
        kept_[2 * i] = kept_[2 * i + 1] = (255 - (sprite_[i] >> 24)) * 32767 / 255;
    }
}

const char* BareBlend::instructionSet() {
    return hwy::TargetName(HWY_STATIC_TARGET);
}

void BareBlend::clear(int top, int bottom) {
    std::fill(frame_.data() + indexOf(0, top), frame_.data() + indexOf(0, bottom), Pixel{background_});
}

HWY_INLINE void BareBlend::blend(Place at, int firstRow, int endRow) {
    const hn::CappedTag<Pixel, side> asPixels;
    const hn::Repartition<std::int16_t, decltype(asPixels)> asWords;
    const hn::RebindToUnsigned<decltype(asWords)> asUnsigned;
    const std::size_t stride = stride_; // a vector's store might alias the member
    Pixel* row = frame_.data() + indexOf(at.x, at.y + firstRow);
    for (int first = firstRow * side; first < endRow * side; first += side, row += stride) {
        for (std::size_t x = 0; x < side; x += hn::Lanes(asPixels)) {
            const auto beneath = hn::BitCast(asUnsigned, hn::LoadU(asPixels, row + x));
            const auto kept = hn::Load(asWords, &kept_[2 * (first + x)]);
            const auto even = hn::MulFixedPoint15(hn::BitCast(asWords, beneath & hn::Set(asUnsigned, 255)), kept);
            const auto odd = hn::MulFixedPoint15(hn::BitCast(asWords, hn::ShiftRight<8>(beneath)), kept);
            const auto faded = hn::BitCast(asPixels, even | hn::ShiftLeft<8>(odd));
            hn::StoreU(faded + hn::Load(asPixels, &sprite_[first + x]), asPixels, row + x);
        }
    }
}

void BareBlend::drawDirectly(std::span<const Place> places) {
    clear(0, height_);
    for (const Place at : places) blend(at, 0, side);
}

void BareBlend::drawInBands(std::span<const Place> places) {
    for (std::vector<Place>& band : bands_) band.clear();
    for (const Place at : places)
        for (int band = std::max(at.y, 0) / bandRows; band <= std::min(at.y + side - 1, height_ - 1) / bandRows; ++band)
            bands_[band].push_back(at);
    for (int top = 0; const std::vector<Place>& band : bands_) {
        const int bottom = std::min(top + bandRows, height_);
        clear(top, bottom);
        for (const Place at : band) {
            if (at.y >= top && at.y + side <= bottom)
                blend(at, 0, side); // which unrolls
            else
                blend(at, std::max(top - at.y, 0), std::min(bottom - at.y, side));
        }
        top = bottom;
    }
}

limner::Bitmap BareBlend::picture() const {
    limner::Bitmap bitmap(width_, height_);
    for (int y = 0; y < height_; ++y) std::copy_n(&frame_[indexOf(0, y)], width_, bitmap.row(y));
    return bitmap;
}
