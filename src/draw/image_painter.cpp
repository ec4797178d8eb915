#include "image_painter.hpp"

#include "words.hpp"

#include <limner/report.hpp>

namespace limner {
namespace {

constexpr int placeholderSide = 32;

/// How often `texels` must be halved to leave no more than two to a pixel along a shape's axis. A bilinear filter
/// skips texels beyond that, and the image shimmers.
int halvings(int texels, Point halfAxis) {
    const double most = 16 * (halfAxis.x * halfAxis.x + halfAxis.y * halfAxis.y); // squared
    int count = 0;
    for (; texels > 1 && texels * texels > most; texels = (texels + 1) / 2) ++count;
    return count;
}

} // namespace

const Bitmap* ImagePainter::bitmapOf(const ImageSource& whole) {
    if (!whole.bitmap.pixels.empty()) return &whole.bitmap;
    const auto [file, isNew] = files_.try_emplace(whole.id);
    try {
        if (isNew) file->second = media_.loadImage(whole.path);
    } catch (const Error& error) {
        report("cannot load the image " + inQuotes(whole.path) + ": " + error.what() + ". Drawing a red box instead");
    }
    return file->second.pixels.empty() ? nullptr : &file->second;
}

ImagePainter::Found& ImagePainter::find(const ImageSource& source) {
    Found& found = recent_[source.id % recent_.size()];
    if (found.id == source.id) return found;

    const ImageSource& whole = source.whole ? *source.whole.source() : source;
    found = {source.id, whole.id, bitmapOf(whole), {0, 0, placeholderSide, placeholderSide}, {}};
    if (found.bitmap) found.part = source.whole ? within(found.bitmap->bounds(), source.part) : found.bitmap->bounds();
    if (found.part.empty())
        report("a region of the image " + inQuotes(whole.path) + " is empty or lies outside its " +
               std::to_string(found.bitmap->width) + "x" + std::to_string(found.bitmap->height) + " pixels");
    return found;
}

Point ImagePainter::size(const Image& image) {
    if (!image) return {};
    const PixelRect& part = find(*image.source()).part;
    return {static_cast<double>(part.width), static_cast<double>(part.height)};
}

AtlasEntry ImagePainter::fullSize(const Found& found, const PixelRect& part) {
    const Atlas::Key key{found.wholeId << 8, 0};
    const AtlasEntry* known = atlas_.find(key);
    AtlasEntry entry = known ? *known : atlas_.add(key, *found.bitmap);
    entry.rect = within(entry.rect, part);
    return entry;
}

// Each part is shrunk by itself, unlike a sheet's mipmap, so that its neighbours cannot bleed into it.
AtlasEntry ImagePainter::shrunk(const Found& found, const PixelRect& part, int halvingsAcross, int halvingsDown) {
    std::uint64_t where = 0;
    for (const int number : {part.x, part.y, part.width, part.height}) where = where << 16 | number;
    const Atlas::Key key{found.wholeId << 8 | halvingsAcross << 4 | halvingsDown, where};
    if (const AtlasEntry* known = atlas_.find(key)) return *known;
    const auto halved = [](int size, int times) { return ((size - 1) >> times) + 1; };
    return atlas_.add(
        key, resampled(*found.bitmap, part, halved(part.width, halvingsAcross), halved(part.height, halvingsDown)));
}

void ImagePainter::paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel ink,
                         bool nearest) {
    if (!image || !writer_.inView(shape)) return;
    Found& found = find(*image.source());
    if (!found.bitmap) return writer_.box(shape, premultiplied({255, 0, 0}));
    const PixelRect part = from ? within(found.part, *from) : found.part;
    if (part.empty()) return;

    const int across = halvings(part.width, shape.xAxis);
    const int down = halvings(part.height, shape.yAxis);
    if (across > 0 || down > 0) return writer_.image(shape, shrunk(found, part, across, down), ink, nearest);
    if (from) return writer_.image(shape, fullSize(found, part), ink, nearest);
    if (found.entry.rect.empty()) found.entry = fullSize(found, part);
    writer_.image(shape, found.entry, ink, nearest);
}

} // namespace limner
