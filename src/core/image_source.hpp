#pragma once

#include "bitmap.hpp"
#include "change_log.hpp"

#include <limner/image.hpp>
#include <limner/sprite_sheet.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace limner {

/// Where an image lies within its root bitmap.
struct ImageRegion {
    PixelRect box;    ///< The part that is mapped onto the destination box, transparent padding included.
    PixelRect texels; ///< The texels that are drawn.
    /// Whether it lies a quarter turn clockwise in its root. The rectangles are then measured with the root turned
    /// back.
    bool rotated = false;

    /// The part `inner` of this region, measured from its top-left corner.
    ImageRegion region(const PixelRect& inner) const;
    /// Where `texels` are in the root itself.
    PixelRect texelsInRoot() const {
        return rotated ? PixelRect{-texels.y - texels.height, texels.x, texels.height, texels.width} : texels;
    }
};

/// The data behind an Image: a file's path, a bitmap, or a part of another image, `whole`. Only a bitmap's pixels
/// change.
struct ImageSource : std::enable_shared_from_this<ImageSource> {
    /// A frame of a grid. Its position depends on the width of `whole`, so it is resolved once that is loaded.
    struct GridFrame {
        SheetGrid grid;
        int index;
    };
    /// `whole`, at that position in a transparent picture of that size.
    struct Padding {
        PixelRect place;
    };

    /// All of `whole`, drawn so that `part` fills the destination box and the rest overhangs it.
    struct HitBox {
        PixelRect part;
        double overhang; ///< The factor by which that box must be scaled about its centre to contain the image.

        /// For an image of that size.
        static HitBox of(const PixelRect& part, Point size);
    };
    /// `whole`, which an atlas holds a quarter turn clockwise, turned back.
    struct Rotated {};

    /// All of `whole`, with borders that keep their size.
    struct NineSlice {
        int left, top, right, bottom;
    };
    /// All of `whole`, repeated.
    struct Tiling {};

    std::uint64_t id = 0; ///< Never reused, unlike an address, so it can key a cache.
    std::string path;
    std::optional<Color> clear; ///< The colour key: pixels of this colour are transparent.
    mutable Bitmap bitmap;
    mutable ChangeLog changes; ///< Of `bitmap`.
    Image whole;
    std::variant<PixelRect, GridFrame, Padding, HitBox, Rotated, NineSlice, Tiling> part;

    /// The file or bitmap that this image is part of.
    const ImageSource& root() const { return whole ? whole.source()->root() : *this; }
    /// Where this image lies in its root, given the root's bounds.
    ImageRegion regionIn(const PixelRect& bounds) const;
    /// Call after writing to `bitmap`.
    void noteChange(const PixelRect& area) const;
};

/// How many times any image's pixels have changed.
std::uint64_t imageChanges();

/// Whether an image is fitted to its destination's size, and not merely stretched.
inline bool isFitted(const Image& image) {
    return image && (std::holds_alternative<ImageSource::NineSlice>(image.source()->part) ||
                     std::holds_alternative<ImageSource::Tiling>(image.source()->part));
}

/// How much larger than its destination box an image may be drawn, as a factor.
inline double overhangOf(const Image& image) {
    const auto* hitBox = image ? std::get_if<ImageSource::HitBox>(&image.source()->part) : nullptr;
    return hitBox ? hitBox->overhang * overhangOf(image.source()->whole) : 1;
}

/// How many of a grid's frames fit along a side of an image.
constexpr int framesAlong(int pixels, int frameSide, const SheetGrid& grid) {
    return std::max(pixels - grid.margin + grid.spacing, 0) / (frameSide + grid.spacing);
}

/// Whether some Image has that file.
bool isImageFileUsed(std::string_view path);
/// A file's source is kept, so that naming the file again costs nothing. This lets go of it.
void forgetImageFile(std::string_view path);

/// Keeps the bitmap's pixels as they are.
Image imageOfBitmap(Bitmap bitmap);
Image partOf(Image whole, const decltype(ImageSource::part)& part);

/// Throws an Error unless a picture may have that size.
void checkImageSize(std::int64_t width, std::int64_t height);

} // namespace limner
