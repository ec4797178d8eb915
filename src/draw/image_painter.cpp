#include "image_painter.hpp"

#include "words.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

constexpr int placeholderSide = 32;
/// A larger picture that is turned by a quarter is not worth a second copy.
constexpr int largestTurned = 512;

/// Whether there are more than two texels to a pixel along a shape's axis. A bilinear filter skips texels beyond that,
/// and the image shimmers.
bool isShrunk(int texels, Point halfAxis) {
    return texels > 1 && texels * texels > 16 * dot(halfAxis, halfAxis);
}

/// How often they must be halved to mend that.
int halvings(int texels, Point halfAxis) {
    int count = 0;
    for (; isShrunk(texels, halfAxis); texels = (texels + 1) / 2) ++count;
    return count;
}

} // namespace

void reportFailedImage(std::string_view path, std::string_view cause) {
    report("cannot load the image " + inQuotes(path) + ": " + std::string(cause) + ". Drawing a red box instead");
}

ImagePainter::Found& ImagePainter::find(const ImageSource& source) {
    Found& found = recent_[source.id % recent_.size()];
    if (found.id == source.id) return found;

    const auto bounds = source_.bounds(source.root());
    found = {
        source.id, {}, !bounds, bounds ? source.cut(*bounds) : Cut{{0, 0, placeholderSide, placeholderSide}, {}}, {}};
    if (bounds && !bounds->empty() && found.cut.box.empty())
        report("a region of the image " + inQuotes(source.root().path) + " is empty or lies outside its " +
               integerText(bounds->width) + "x" + integerText(bounds->height) + " pixels");
    return found;
}

Point ImagePainter::size(const Image& image) {
    if (!image) return {};
    const PixelRect& part = find(*image.source()).cut.box;
    return {static_cast<double>(part.width), static_cast<double>(part.height)};
}

std::optional<ImagePainter::Placed> ImagePainter::place(const Image& image, const std::optional<PixelRect>& from,
                                                        const Transform& shape) {
    Placed result{shape, {}};
    if (!image) return result;
    Found& found = find(*image.source());
    if (found.failed) return std::nullopt;
    const auto [box, part] = from ? found.cut.region(*from) : found.cut;
    if (part.empty()) return result;
    if (part != box) {
        const Point scale{2.0 / box.width, 2.0 / box.height};
        result.shape = placed(shape, {(part.x - box.x) * scale.x - 1, (part.y - box.y) * scale.y - 1,
                                      part.width * scale.x, part.height * scale.y});
    }

    const TexelSource::Form form{halvings(part.width, result.shape.xAxis), halvings(part.height, result.shape.yAxis),
                                 isQuarterTurned(shape) && std::max(part.width, part.height) <= largestTurned};
    if (form.turned) std::swap(result.shape.xAxis, result.shape.yAxis);
    const bool usual = form.plain() && !from && part == box;
    result.texels =
        usual && !found.entry.rect.empty() ? found.entry : source_.texels(image.source()->root(), part, form);
    if (usual && !result.texels.rect.empty()) {
        found.entry = result.texels;
        found.copy = QuadWriter::Copy(result.texels);
    }
    return result;
}

void ImagePainter::paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel ink,
                         bool nearest) {
    // Most are drawn whole, at half their size or more, from texels that were found a moment ago.
    if (const Found* found = from ? nullptr : recent(image);
        found && !found->entry.rect.empty() && !isShrunk(found->entry.rect.width, shape.xAxis) &&
        !isShrunk(found->entry.rect.height, shape.yAxis) && !isQuarterTurned(shape)) {
        if (writer_.inView(shape)) writer_.image(shape, found->entry, ink, nearest);
        return;
    }
    if (!writer_.inView(shape.origin, reachOf(shape) * overhangOf(image))) return;
    const auto drawn = place(image, from, shape);
    if (!drawn && writer_.inView(shape))
        writer_.box(shape, placeholderInk);
    else if (drawn && !drawn->texels.rect.empty() && writer_.inView(drawn->shape))
        writer_.image(drawn->shape, drawn->texels, ink, nearest);
}

} // namespace limner
