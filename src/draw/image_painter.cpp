#include "image_painter.hpp"

#include "words.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

constexpr int placeholderSide = 32;
/// A larger picture that is turned by a quarter is not worth a second copy.
constexpr int largestTurned = 512;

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
        if (isNew && whole.clear)
            std::replace(file->second.pixels.begin(), file->second.pixels.end(), premultiplied(*whole.clear), Pixel{0});
    } catch (const Error& error) {
        report("cannot load the image " + inQuotes(whole.path) + ": " + error.what() + ". Drawing a red box instead");
    }
    return file->second.pixels.empty() ? nullptr : &file->second;
}

ImagePainter::Found& ImagePainter::find(const ImageSource& source) {
    Found& found = recent_[source.id % recent_.size()];
    if (found.id == source.id) return found;

    const ImageSource& whole = source.root();
    found = {source.id, whole.id, bitmapOf(whole), {{0, 0, placeholderSide, placeholderSide}, {}}, {}};
    if (found.bitmap) found.cut = source.cut(found.bitmap->bounds());
    if (found.cut.box.empty())
        report("a region of the image " + inQuotes(whole.path) + " is empty or lies outside its " +
               std::to_string(found.bitmap->width) + "x" + std::to_string(found.bitmap->height) + " pixels");
    return found;
}

Point ImagePainter::size(const Image& image) {
    if (!image) return {};
    const PixelRect& part = find(*image.source()).cut.box;
    return {static_cast<double>(part.width), static_cast<double>(part.height)};
}

AtlasEntry ImagePainter::fullSize(const Found& found, const PixelRect& part) {
    const Atlas::Key key{found.wholeId << 9, 0};
    const AtlasEntry* known = atlas_.find(key);
    AtlasEntry entry = known ? *known : atlas_.add(key, *found.bitmap);
    entry.rect = within(entry.rect, part);
    return entry;
}

// Each part is shrunk by itself, unlike a sheet's mipmap, so that its neighbours cannot bleed into it.
AtlasEntry ImagePainter::shrunk(const Found& found, const PixelRect& part, int halvingsAcross, int halvingsDown,
                                bool turned) {
    std::uint64_t where = 0;
    for (const int number : {part.x, part.y, part.width, part.height}) where = where << 16 | number;
    const Atlas::Key key{found.wholeId << 9 | (turned ? 1 << 8 : 0) | halvingsAcross << 4 | halvingsDown, where};
    if (const AtlasEntry* known = atlas_.find(key)) return *known;
    const auto halved = [](int size, int times) { return ((size - 1) >> times) + 1; };
    const Bitmap made =
        resampled(*found.bitmap, part, halved(part.width, halvingsAcross), halved(part.height, halvingsDown));
    return turned ? atlas_.add(key, transposed(made)) : atlas_.add(key, made);
}

std::optional<ImagePainter::Placed> ImagePainter::place(const Image& image, const std::optional<PixelRect>& from,
                                                        const Transform& shape) {
    Placed result{shape, {}};
    if (!image) return result;
    Found& found = find(*image.source());
    if (!found.bitmap) return std::nullopt;
    const auto [box, part] = from ? found.cut.region(*from) : found.cut;
    if (part.empty()) return result;
    if (part != box) {
        const Point scale{2.0 / box.width, 2.0 / box.height};
        result.shape = placed(shape, {(part.x - box.x) * scale.x - 1, (part.y - box.y) * scale.y - 1,
                                      part.width * scale.x, part.height * scale.y});
    }

    const int across = halvings(part.width, result.shape.xAxis);
    const int down = halvings(part.height, result.shape.yAxis);
    const bool turned = isQuarterTurned(shape) && std::max(part.width, part.height) <= largestTurned;
    if (turned) std::swap(result.shape.xAxis, result.shape.yAxis);
    if (across > 0 || down > 0 || turned) {
        result.texels = shrunk(found, part, across, down, turned);
    } else if (from || part != box) {
        result.texels = fullSize(found, part);
    } else {
        if (found.entry.rect.empty()) found.entry = fullSize(found, part);
        result.texels = found.entry;
    }
    return result;
}

void ImagePainter::paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel ink,
                         bool nearest) {
    if (!writer_.inView(shape.origin, reachOf(shape) * overhangOf(image))) return;
    const auto drawn = place(image, from, shape);
    if (!drawn && writer_.inView(shape))
        writer_.box(shape, placeholderInk);
    else if (drawn && !drawn->texels.rect.empty() && writer_.inView(drawn->shape))
        writer_.image(drawn->shape, drawn->texels, ink, nearest);
}

} // namespace limner
