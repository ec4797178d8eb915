#pragma once

#include "image_source.hpp"
#include "media.hpp"
#include "quad_writer.hpp"

#include <array>
#include <optional>
#include <unordered_map>

namespace limner {

/// Draws Images: reads their files, and puts them in the atlas at a size that suits the drawing.
class ImagePainter {
public:
    ImagePainter(Media& media, Atlas& atlas, QuadWriter& writer) : media_(media), atlas_(atlas), writer_(writer) {}

    /// That of the placeholder, if its file failed.
    Point size(const Image& image);
    bool failed(const Image& image) { return image && !find(*image.source()).bitmap; }
    void paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel ink,
               bool nearest);
    /// The texels with which paint() would draw it, and the part of `shape` that they fill. Nothing if its file failed.
    /// One that is turned by a quarter is given texels turned likewise, so that it is as crisp as an upright one.
    struct Placed {
        Transform shape;
        AtlasEntry texels;
    };
    std::optional<Placed> place(const Image& image, const std::optional<PixelRect>& from, const Transform& shape);
    /// Where the image is at full size, if it was drawn so lately; otherwise null.
    const AtlasEntry* recent(const ImageSource& source) const {
        const Found& found = recent_[source.id % recent_.size()];
        return found.id == source.id && !found.entry.rect.empty() ? &found.entry : nullptr;
    }
    static constexpr Pixel placeholderInk = premultiplied({255, 0, 0});
    /// Call when the atlas has started again.
    void forgetEntries() { recent_ = {}; }

private:
    struct Found {
        std::uint64_t id = 0;
        std::uint64_t wholeId = 0;
        const Bitmap* bitmap = nullptr; // null if its file failed
        Cut cut;
        AtlasEntry entry; // of all of it at full size; empty until that is drawn, or if it is padded
    };

    Found& find(const ImageSource& source);
    const Bitmap* bitmapOf(const ImageSource& whole);
    AtlasEntry fullSize(const Found& found, const PixelRect& part);
    AtlasEntry shrunk(const Found& found, const PixelRect& part, int halvingsAcross, int halvingsDown, bool turned);

    Media& media_;
    Atlas& atlas_;
    QuadWriter& writer_;
    std::unordered_map<std::uint64_t, Bitmap> files_; // empty for one that failed
    std::array<Found, 512> recent_{};                 // by id, so that drawing a sprite seldom hashes
};

} // namespace limner
