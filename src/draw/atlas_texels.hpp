#pragma once

#include "media.hpp"
#include "texel_source.hpp"

#include <memory>
#include <unordered_map>

namespace limner {

/// Loads image files, and puts the requested variants of them in the atlas.
class AtlasTexels final : public TexelSource {
public:
    AtlasTexels(Media& media, Atlas& atlas) : media_(media), atlas_(atlas) {}

    std::optional<PixelRect> bounds(const ImageSource& whole) override;
    AtlasEntry texels(const ImageSource& whole, const PixelRect& part, const Variant& form) override;

private:
    struct File {
        std::weak_ptr<const ImageSource> source;
        Bitmap bitmap; // empty while it loads, or if it failed
        bool failed = false;
    };

    File& fileOf(const ImageSource& whole);
    const Bitmap& bitmapOf(const ImageSource& whole);
    /// Throws an Error that gives the cause.
    Bitmap read(const std::string& path, std::optional<Color> clear);

    Media& media_;
    Atlas& atlas_;
    std::unordered_map<std::uint64_t, std::shared_ptr<File>> files_;
};

} // namespace limner
