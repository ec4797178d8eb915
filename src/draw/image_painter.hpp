#pragma once

#include "quad_writer.hpp"
#include "texel_source.hpp"

#include <array>
#include <optional>

namespace limner {

/// Draws Images: finds each one's region of its root bitmap, and requests the variant that suits the size and rotation.
class ImagePainter {
public:
    ImagePainter(TexelSource& source, QuadWriter& writer) : source_(source), writer_(writer) {}

    /// The placeholder's size, if the file failed to load.
    Point size(const Image& image);
    bool failed(const Image& image) { return image && find(*image.source()).failed; }
    void paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel rgba,
               bool nearest);
    /// The texels that paint() would use, and the part of `shape` that they fill. place() returns nothing if the file
    /// failed. An image rotated by a quarter turn gets transposed texels, so that it is as crisp as an upright one.
    struct Placement {
        Transform shape;
        AtlasEntry texels;
    };
    std::optional<Placement> place(const Image& image, const std::optional<PixelRect>& from, const Transform& shape);
    /// A cached 1:1 quad, if the image was recently drawn whole and `halfSize` matches its own size. Otherwise null.
    const QuadWriter::Copy* recentCopy(const Image& image, Point halfSize) const {
        const CacheEntry* found = cached(image);
        return found && found->copy.fits(halfSize) ? &found->copy : nullptr;
    }
    static constexpr Pixel placeholderColor = premultiplied({255, 0, 0});
    /// Call when the atlas has been reset, or a file has loaded.
    void forgetEntries() { cache_ = {}; }

private:
    struct CacheEntry {
        std::uint64_t id = 0;
        QuadWriter::Copy copy; // of `entry`
        bool failed = false;
        ImageRegion region;
        AtlasEntry entry; // the whole image at full size; empty until drawn, or if padded
    };

    CacheEntry& find(const ImageSource& source);
    const CacheEntry* cached(const Image& image) const {
        if (!image) return nullptr;
        const CacheEntry& found = cache_[image.source()->id % cache_.size()];
        return found.id == image.source()->id ? &found : nullptr;
    }

    TexelSource& source_;
    QuadWriter& writer_;
    std::array<CacheEntry, 512> cache_{}; // by id, so that drawing a sprite seldom hashes
};

} // namespace limner
