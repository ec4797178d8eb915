#pragma once

#include "media.hpp"
#include "texel_source.hpp"

#include <memory>
#include <unordered_map>
#include <vector>

namespace limner {

/// Loads image files, and puts the requested variants of them in the atlas.
class AtlasTexels final : public TexelSource {
public:
    AtlasTexels(Media& media, Atlas& atlas) : media_(media), atlas_(atlas) {}

    std::optional<PixelRect> bounds(const ImageSource& whole) override;
    AtlasEntry texels(const ImageSource& whole, const PixelRect& part, const Variant& form) override;

    /// Call between frames. Brings the atlas up to date with an image whose pixels have changed, or with all such.
    void refresh(const ImageSource& whole);
    void refresh();
    /// Frees the pixels that were read from a file. Returns whether it had been asked for.
    bool unload(std::string_view path);
    /// Call when the atlas has been reset.
    void forgetEntries() { copies_.clear(); }

private:
    struct File {
        std::weak_ptr<const ImageSource> source;
        Bitmap bitmap; // empty while it loads, or if it failed
        bool failed = false;
    };

    /// What the atlas holds of an image that was made from pixels.
    struct Copies {
        struct Copy {
            PixelRect part;
            Variant form;
            AtlasEntry entry;
        };
        std::weak_ptr<const ImageSource> source;
        std::uint64_t changesSeen = 0;
        std::vector<Copy> all{};
    };

    const AtlasEntry& entryFor(const ImageSource& whole, const PixelRect& part, const Variant& form);
    void refresh(const ImageSource& whole, Copies& copies);
    File& fileOf(const ImageSource& whole);
    const Bitmap& bitmapOf(const ImageSource& whole);
    /// Throws an Error that gives the cause.
    Bitmap read(const std::string& path, std::optional<Color> clear);

    Media& media_;
    Atlas& atlas_;
    std::unordered_map<std::uint64_t, std::shared_ptr<File>> files_;
    std::unordered_map<std::uint64_t, Copies> copies_;
    std::uint64_t changesSeen_ = 0;
};

} // namespace limner
