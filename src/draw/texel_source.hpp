#pragma once

#include "atlas.hpp"
#include "image_source.hpp"

#include <optional>

namespace limner {

/// Where the texels of whole images are kept: in the atlas, or by a browser.
class TexelSource {
public:
    /// How a part of an image is wanted.
    struct Form {
        int halvingsAcross = 0; ///< How often its size is best halved. A source need not do that.
        int halvingsDown = 0;
        bool turned = false; ///< With x and y swapped.

        bool plain() const { return halvingsAcross == 0 && halvingsDown == 0 && !turned; }
    };

    TexelSource() = default;
    TexelSource(const TexelSource&) = delete;
    TexelSource& operator=(const TexelSource&) = delete;
    virtual ~TexelSource() = default;

    /// Nothing if its file failed, and an empty box while that is still loading.
    virtual std::optional<PixelRect> bounds(const ImageSource& whole) = 0;
    /// `part` lies within the bounds.
    virtual AtlasEntry texels(const ImageSource& whole, const PixelRect& part, const Form& form) = 0;
};

/// Tells of an image's file that failed.
void reportFailedImage(std::string_view path, std::string_view cause);

} // namespace limner
