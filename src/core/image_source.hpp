#pragma once

#include "bitmap.hpp"

#include <limner/image.hpp>
#include <limner/sprite_sheet.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace limner {

/// Where a picture lies in its file's or its own pixels.
struct Cut {
    PixelRect box;    ///< What fills the box that it is drawn in, with any clear padding.
    PixelRect texels; ///< What is drawn.

    /// The part `inner` of it, measured from its corner.
    Cut region(const PixelRect& inner) const;
};

/// What an Image stands for: a file's name, pixels, or something cut from another image. It never changes.
struct ImageSource {
    /// A frame of a grid. Where that lies is known only once the width of the whole is.
    struct GridFrame {
        SheetGrid grid;
        int index;
    };
    /// The whole, at that place in a clear picture of that size.
    struct Padding {
        PixelRect place;
    };

    /// The whole, drawn so that this part of it fills the box that it is given.
    struct Focus {
        PixelRect part;
        double reach; ///< How many times that box's size, about its centre, holds all of it.
    };

    std::uint64_t id = 0; ///< Never used again, unlike an address, so caches can go by it.
    std::string path;
    std::optional<Color> clear; ///< The file's colour that stands for none.
    Bitmap bitmap;
    Image whole;
    std::variant<PixelRect, GridFrame, Padding, Focus> part;

    /// The file or the pixels that it comes from.
    const ImageSource& root() const { return whole ? whole.source()->root() : *this; }
    /// Given the root's bounds.
    Cut cut(const PixelRect& bounds) const;
};

/// How many times the size of the box that it is drawn in an image may be.
inline double overhangOf(const Image& image) {
    const auto* focus = image ? std::get_if<ImageSource::Focus>(&image.source()->part) : nullptr;
    return focus ? focus->reach * overhangOf(image.source()->whole) : 1;
}

/// How many of a grid's frames fit along a side of an image.
constexpr int framesAlong(int pixels, int frameSide, const SheetGrid& grid) {
    return std::max(pixels - grid.margin + grid.spacing, 0) / (frameSide + grid.spacing);
}

Image partOf(Image whole, const decltype(ImageSource::part)& part);

/// Throws an Error unless a picture may have that size.
void checkImageSize(std::int64_t width, std::int64_t height);

} // namespace limner
