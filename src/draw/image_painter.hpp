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
    /// Whether a browser is still loading its file.
    bool isLoading(const Image& image) { return image && find(*image.source()).id == 0; }

    /// What to draw of an image, when that is not simply its pixels.
    struct Form {
        bool silhouette = false;
        double outline = 0;   ///< Only a line round it, about so many pixels wide.
        bool upright = false; ///< Never from transposed texels, since a shader reads them.
    };
    void paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel rgba,
               bool nearest);
    void paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel rgba,
               bool nearest, const Form& form);

    // image_fit.cpp
    /// Like paint(), but a nine-slice or tiled image is fitted to `size`, which is the shape's in its own pixels.
    void paintFitted(const Image& image, Point size, const Transform& shape, Pixel rgba, bool nearest,
                     const Form& form);
    /// Covers `area` with copies of an image, of which one has its corner at the origin. Those at the right and the
    /// bottom are cut.
    void repeat(const Image& image, const Transform& toPixels, const Aabb& area, Pixel rgba, bool nearest,
                const Form& form);

    /// The texels that paint() would use, and the part of `shape` that they fill. place() returns nothing if the file
    /// failed. An image rotated by a quarter turn gets transposed texels, so that it is as crisp as an upright one.
    struct Placement {
        Transform shape;
        AtlasEntry texels;
    };
    std::optional<Placement> place(const Image& image, const std::optional<PixelRect>& from, const Transform& shape) {
        return place(image, from, shape, {});
    }
    /// The page that holds all of an image and nothing else. Nothing while it has no pixels.
    std::optional<std::uint16_t> pageOf(const Image& image);
    /// A cached 1:1 quad, if the image was recently drawn whole and `halfSize` matches its own size. Otherwise null.
    const QuadWriter::Copy* recentCopy(const Image& image, Point halfSize) const {
        const CacheEntry* found = cached(image);
        return found && found->copy.fits(halfSize) ? &found->copy : nullptr;
    }
    /// The same for any half size in pixels: the quad has the texels that paint() would take, if they were recently
    /// drawn and fill the whole shape. Threads may call it side by side.
    [[gnu::always_inline]] const Quad* recentTexels(const Image& image, float halfWidth, float halfHeight) const {
        const CacheEntry* found = cached(image);
        if (!found) return nullptr;
        const Quad& whole = found->copy.quad;
        const bool serves = whole.ux > 0 && whole.ux <= 2 * halfWidth && whole.vy <= 2 * halfHeight;
        return serves ? &whole : recentlyShrunk(*found, {halfWidth, halfHeight});
    }
    static constexpr Pixel placeholderColor = premultiplied({255, 0, 0});
    /// Call when the atlas has been reset, or a file has loaded.
    void forgetEntries();
    /// How often that was called.
    std::uint64_t generation() const { return generation_; }

private:
    struct CacheEntry {
        std::uint64_t id = 0;
        QuadWriter::Copy copy; // of `entry`
        bool failed = false;
        ImageRegion region;
        AtlasEntry entry; // the whole image at full size; empty until drawn, or if padded
    };

    /// A whole image, halved some number of times each way.
    struct ShrunkEntry {
        std::uint64_t key = 0;
        Quad quad;
    };

    const Quad* recentlyShrunk(const CacheEntry& image, Point halfSize) const;
    std::optional<Placement> place(const Image& image, const std::optional<PixelRect>& from, const Transform& shape,
                                   const Form& wanted);
    /// One of several pieces that make up a picture.
    void paintPiece(const Image& image, const PixelRect& from, const Transform& toPixels, const Rect& to, Pixel rgba,
                    bool nearest, const Form& form);
    CacheEntry& find(const ImageSource& source);
    [[gnu::always_inline]] const CacheEntry* cached(const Image& image) const {
        if (!image) return nullptr;
        const CacheEntry& found = cache_[image.source()->id % cache_.size()];
        return found.id == image.source()->id ? &found : nullptr;
    }

    TexelSource& source_;
    QuadWriter& writer_;
    std::array<CacheEntry, 512> cache_{};   // by id, so that drawing a sprite seldom hashes
    std::array<ShrunkEntry, 509> shrunk_{}; // by key; a prime size spreads those
    std::uint64_t generation_ = 0;
};

} // namespace limner
