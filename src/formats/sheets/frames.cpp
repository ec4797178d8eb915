#include "sheets/frames.hpp"

#include "image_source.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner {
namespace {

PixelRect pixelSizeOf(const Node& node) {
    return {0, 0, node.integer("w", 0, Image::maxSide), node.integer("h", 0, Image::maxSide)};
}

bool mayExist(const std::string& path, const Files& files) try {
    if (files.mayExist) return files.mayExist(path);
    files.read(path);
    return true;
} catch (const Error&) {
    return false;
}

/// Aseprite writes the path that the image was exported to, on the artist's machine, or none if it exported only data.
std::string imagePathOf(const Node& page, const std::string& file, const Files& files) {
    const std::string_view named = page.string("image", "");
    const std::string beside = pathBeside(file, imageBesideSheet(named, file));
    const std::string stated = named.empty() ? beside : pathBeside(file, named);
    const bool hasDrive = named.size() > 1 && named[1] == ':';
    return stated != beside && (hasDrive || (!mayExist(stated, files) && mayExist(beside, files))) ? beside : stated;
}

PackedFrame frameOf(const Node& entry, const Image& image, const PixelRect& bounds) {
    const PixelRect part = rectOf(requiredChild(entry, "frame"), 0); // its size is that of the upright picture
    const bool rotated = entry.flag("rotated");
    const PixelRect packed = rotated ? PixelRect{part.x, part.y, part.height, part.width} : part;
    if (subRect(bounds, packed) != packed) entry.fail("lies outside the sheet's stated size");

    PixelRect whole{0, 0, part.width, part.height}; // the untrimmed size, and the offset of `part` in it
    if (const Node* kept = entry.child("spriteSourceSize")) {
        const PixelRect place = rectOf(*kept, -Image::maxSide);
        const PixelRect size = pixelSizeOf(requiredChild(entry, "sourceSize"));
        // Inner padding makes the part larger than what was kept, evenly on all sides.
        whole = {place.x - (part.width - place.width) / 2, place.y - (part.height - place.height) / 2, size.width,
                 size.height};
    }

    PackedFrame frame;
    if (!part.empty()) frame.image = image.region(packed.x, packed.y, packed.width, packed.height);
    if (rotated) frame.image = partOf(frame.image, ImageSource::Rotated{});
    if (whole != PixelRect{0, 0, part.width, part.height})
        frame.image = partOf(frame.image, ImageSource::Padding{whole});
    frame.ms = entry.integer("duration", 0, 1'000'000'000, 100);
    frame.size = {1.0 * whole.width, 1.0 * whole.height};
    frame.name = entry.string("filename", entry.name);
    if (const Node* pivot = entry.child(entry.child("pivot") ? "pivot" : "anchor"))
        frame.pivot = {pivot->number("x") * whole.width, pivot->number("y") * whole.height};
    return frame;
}

} // namespace

std::string imageBesideSheet(std::string_view stated, std::string_view sheetFile) {
    const std::string path = stated.empty() ? std::string(withoutExtension(sheetFile)) + ".png" : std::string(stated);
    return path.substr(path.find_last_of("/\\") + 1);
}

const Node& requiredChild(const Node& parent, std::string_view name) {
    const Node* found = parent.child(name);
    if (!found) parent.fail("has no " + inQuotes(name) + "; expected the JSON that Aseprite or TexturePacker exports");
    return *found;
}

PixelRect rectOf(const Node& node, int least) {
    const PixelRect size = pixelSizeOf(node);
    return {node.integer("x", least, Image::maxSide), node.integer("y", least, Image::maxSide), size.width,
            size.height};
}

void addFrames(const Node& listed, const Node& page, const std::string& file, const Files& files,
               std::vector<PackedFrame>& to) {
    if (to.size() + listed.children.size() > SpriteSheet::maxFrames)
        throw Error("it has more than the limit of 65536 frames");
    const Image image(imagePathOf(page, file, files));
    const Node* size = page.child("size");
    const PixelRect bounds = size ? pixelSizeOf(*size) : PixelRect{0, 0, Image::maxSide, Image::maxSide};
    if (const auto real = files.imageSize(image); real && size && (real->x < bounds.width || real->y < bounds.height))
        page.fail("states a size of " + std::to_string(bounds.width) + "x" + std::to_string(bounds.height) +
                  ", but its image is " + numberText(real->x) + "x" + numberText(real->y));

    for (const Node& entry : listed.children) try { // an array, or a hash by name
            to.push_back(frameOf(entry, image, bounds));
        } catch (const Error& error) {
            throw Error("in frame " + std::to_string(&entry - listed.children.data()) + ", " + error.what());
        }
}

NumberedName::NumberedName(std::string_view name) : stem(withoutExtension(name)) {
    const std::string_view digits = stem.substr(stem.find_last_not_of("0123456789") + 1);
    if (digits.empty() || digits.size() > 9) return;
    number = static_cast<int>(parseNumber(digits).value_or(0));
    stem.remove_suffix(digits.size());
}

} // namespace limner
