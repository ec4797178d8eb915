#pragma once

#include "atlas.hpp"
#include "image_source.hpp"

#include <optional>

namespace limner {

/// Where the texels of whole images are kept: in the atlas, or by a browser.
class TexelSource {
public:
    /// The variant of an image that is wanted.
    struct Variant {
        int halvingsAcross = 0; ///< How often to halve its size. A source may ignore this.
        int halvingsDown = 0;
        bool turned = false;     ///< With x and y swapped.
        bool silhouette = false; ///< White, with its own alpha.
        int outline = 0;         ///< Only a white line round it, so many texels wide. It is that much larger.
        bool alone = false;      ///< On a page of its own.

        static constexpr int maxOutline = 31;

        /// A number under 2^16 that is 0 for the image as it is.
        int bits() const {
            return halvingsDown | halvingsAcross << 4 | (turned ? 1 << 8 : 0) | (silhouette ? 1 << 9 : 0) |
                   (alone ? 1 << 10 : 0) | outline << 11;
        }
        bool plain() const { return bits() == 0; }
    };

    TexelSource() = default;
    TexelSource(const TexelSource&) = delete;
    TexelSource& operator=(const TexelSource&) = delete;
    virtual ~TexelSource() = default;

    /// The image's bounds. Nothing if its file failed, and empty while it is still loading.
    virtual std::optional<PixelRect> bounds(const ImageSource& whole) = 0;
    /// `part` lies within the bounds.
    virtual AtlasEntry texels(const ImageSource& whole, const PixelRect& part, const Variant& form) = 0;
};

/// Reports an image file that failed to load.
void reportFailedImage(std::string_view path, std::string_view cause);

} // namespace limner
