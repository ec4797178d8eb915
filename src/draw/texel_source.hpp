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
        bool turned = false; ///< With x and y swapped.

        bool plain() const { return halvingsAcross == 0 && halvingsDown == 0 && !turned; }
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
