#pragma once

#include "quad_writer.hpp"
#include "texel_source.hpp"

#include <array>
#include <optional>

namespace limner {

/// Draws Images: finds the part of its whole that each is, and asks for that in a form that suits the drawing.
class ImagePainter {
public:
    ImagePainter(TexelSource& source, QuadWriter& writer) : source_(source), writer_(writer) {}

    /// That of the placeholder, if its file failed.
    Point size(const Image& image);
    bool failed(const Image& image) { return image && find(*image.source()).failed; }
    void paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel ink,
               bool nearest);
    /// The texels with which paint() would draw it, and the part of `shape` that they fill. Nothing if its file failed.
    /// One that is turned by a quarter is given texels turned likewise, so that it is as crisp as an upright one.
    struct Placed {
        Transform shape;
        AtlasEntry texels;
    };
    std::optional<Placed> place(const Image& image, const std::optional<PixelRect>& from, const Transform& shape);
    /// How to draw it, if it was lately drawn whole and that many pixels from its centre is its own size. Otherwise
    /// null.
    const QuadWriter::Copy* recentCopy(const Image& image, Point reach) const {
        const Found* found = recent(image);
        return found && found->copy.fits(reach) ? &found->copy : nullptr;
    }
    static constexpr Pixel placeholderInk = premultiplied({255, 0, 0});
    /// Call when the atlas has started again, or a file has loaded.
    void forgetEntries() { recent_ = {}; }

private:
    struct Found {
        std::uint64_t id = 0;
        QuadWriter::Copy copy; // of `entry`
        bool failed = false;
        Cut cut;
        AtlasEntry entry; // of all of it at full size; empty until that is drawn, or if it is padded
    };

    Found& find(const ImageSource& source);
    const Found* recent(const Image& image) const {
        if (!image) return nullptr;
        const Found& found = recent_[image.source()->id % recent_.size()];
        return found.id == image.source()->id ? &found : nullptr;
    }

    TexelSource& source_;
    QuadWriter& writer_;
    std::array<Found, 512> recent_{}; // by id, so that drawing a sprite seldom hashes
};

} // namespace limner
