#include "formats.hpp"
#include "image_source.hpp"
#include "node.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner {
namespace {

const Node& required(const Node& parent, std::string_view name) {
    const Node* found = parent.child(name);
    if (!found) parent.fail("has no " + inQuotes(name) + "; expected the JSON that Aseprite exports with a sheet");
    return *found;
}

PixelRect sizeOf(const Node& node) {
    return {0, 0, node.integer("w", 0, Image::maxSide), node.integer("h", 0, Image::maxSide)};
}

PixelRect rectOf(const Node& node, int least) {
    const PixelRect size = sizeOf(node);
    return {node.integer("x", least, Image::maxSide), node.integer("y", least, Image::maxSide), size.width,
            size.height};
}

/// Where a frame lies in the sheet, and what was trimmed off it.
struct FrameCrop {
    PixelRect part;
    PixelRect whole; // the untrimmed size, and the offset of `part` in it

    explicit FrameCrop(const Node& frame)
        : part(rectOf(required(frame, "frame"), 0)), whole{0, 0, part.width, part.height} {
        if (frame.flag("rotated")) frame.fail("is rotated; export the sheet without rotation");
        const Node* kept = frame.child("spriteSourceSize");
        if (!kept) return;
        const PixelRect place = rectOf(*kept, -Image::maxSide);
        const PixelRect size = sizeOf(required(frame, "sourceSize"));
        // Inner padding makes the part larger than what was kept, evenly on all sides.
        whole = {place.x - (part.width - place.width) / 2, place.y - (part.height - place.height) / 2, size.width,
                 size.height};
    }
};

Animation clipOf(const Node& tag, int frames) {
    const int repeats = tag.integer("repeat", 0, 65535, 0);
    const int first = tag.integer("from", 0, frames - 1);
    return {first,
            tag.integer("to", first, frames - 1),
            0,
            repeats == 0,
            static_cast<Direction>(tag.choice("direction", {"forward", "reverse", "pingpong", "pingpong_reverse"})),
            std::max(repeats, 1)};
}

} // namespace

SpriteSheet readAsepriteSheet(const std::string& path, const Files& files) {
    Node root = parseJson(files.read(path));
    root.name = "sheet";
    const Node& meta = required(root, "meta");
    const std::vector<Node>& listed = required(root, "frames").children; // an array, or a hash by file name
    if (listed.empty() || listed.size() > SpriteSheet::maxFrames)
        root.fail("has " + std::to_string(listed.size()) + " frames; expected 1 to 65536");
    const Image image(pathBeside(path, meta.string("image")));
    const PixelRect bounds =
        meta.child("size") ? sizeOf(*meta.child("size")) : PixelRect{0, 0, Image::maxSide, Image::maxSide};

    if (const auto real = files.imageSize(image);
        real && meta.child("size") && (real->x < bounds.width || real->y < bounds.height))
        meta.fail("states a size of " + std::to_string(bounds.width) + "x" + std::to_string(bounds.height) +
                  ", but its image is " + numberText(real->x) + "x" + numberText(real->y));

    std::vector<SpriteSheet::Frame> frames;
    for (const Node& frame : listed) try {
            const auto [part, whole] = FrameCrop(frame);
            if (subRect(bounds, part) != part) frame.fail("lies outside the sheet's stated size");
            Image cut = part.empty() ? Image() : image.region(part.x, part.y, part.width, part.height);
            if (whole != PixelRect{0, 0, part.width, part.height}) cut = partOf(cut, ImageSource::Padding{whole});
            frames.push_back({cut, 1.0 * frame.integer("duration", 0, 1'000'000'000, 100)});
        } catch (const Error& error) {
            throw Error("in frame " + std::to_string(frames.size()) + ", " + error.what());
        }

    const PixelRect size = FrameCrop(listed.front()).whole;
    SpriteSheet sheet(std::move(frames), {1.0 * size.width, 1.0 * size.height});
    if (const Node* tags = meta.child("frameTags"))
        for (const Node& tag : tags->children) sheet.addAnimation(tag.string("name"), clipOf(tag, sheet.count()));
    if (const Node* slices = meta.child("slices")) {
        for (const Node& slice : slices->children) {
            const std::vector<Node>& keys = required(slice, "keys").children;
            if (equalsIgnoreCase(slice.string("name", ""), "hitbox") && !keys.empty())
                return sheet.withHitBox(rectOf(required(keys.front(), "bounds"), -Image::maxSide));
        }
    }
    return sheet;
}

} // namespace limner
