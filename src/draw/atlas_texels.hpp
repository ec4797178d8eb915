#pragma once

#include "media.hpp"
#include "texel_source.hpp"

#include <memory>
#include <unordered_map>

namespace limner {

/// Reads images' files, and puts them in the atlas at a size that suits the drawing.
class AtlasTexels final : public TexelSource {
public:
    AtlasTexels(Media& media, Atlas& atlas) : media_(media), atlas_(atlas) {}

    std::optional<PixelRect> bounds(const ImageSource& whole) override;
    AtlasEntry texels(const ImageSource& whole, const PixelRect& part, const Form& form) override;

private:
    /// Empty if its file failed.
    const Bitmap& bitmapOf(const ImageSource& whole);
    /// Throws an Error that gives the cause.
    Bitmap read(const std::string& path, std::optional<Color> clear);

    Media& media_;
    Atlas& atlas_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Bitmap>> files_;
};

} // namespace limner
