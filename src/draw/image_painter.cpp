#include "image_painter.hpp"

#include "saturated.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

constexpr int placeholderSide = 32;
/// A larger image is not worth a transposed copy when it is rotated by a quarter turn.
constexpr int maxTransposedSide = 512;

/// Whether there are more than two texels to a pixel along a shape's axis. A bilinear filter skips texels beyond that,
/// and the image shimmers.
bool isShrunk(int texels, Point halfAxis) {
    return texels > 1 && texels * texels > 16 * dot(halfAxis, halfAxis);
}

/// How often the texels must be halved to avoid that.
int halvings(int texels, Point halfAxis) {
    int count = 0;
    for (; isShrunk(texels, halfAxis); texels = (texels + 1) / 2) ++count;
    return count;
}

std::uint64_t shrunkKey(std::uint64_t id, int halvingsAcross, int halvingsDown) {
    return id << 8 | halvingsAcross << 4 | halvingsDown;
}

} // namespace

void reportFailedImage(std::string_view path, std::string_view cause) {
    // Tiled and LDtk read these themselves, so a tileset may well be one.
    const std::string_view extension = path.substr(withoutExtension(path).size());
    if (equalsIgnoreCase(extension, ".aseprite") || equalsIgnoreCase(extension, ".ase"))
        cause = "it is an Aseprite file, which is not read. Export it as a PNG, and use that in its place";
    report("cannot load the image " + inQuotes(path) + ": " + std::string(cause) + ". Drawing a red box instead");
}

ImagePainter::CacheEntry& ImagePainter::find(const ImageSource& source) {
    CacheEntry& found = cache_[source.id % cache_.size()];
    if (found.id == source.id) return found;

    const auto bounds = source_.bounds(source.root());
    found = {source.id,
             {},
             !bounds,
             bounds ? source.regionIn(*bounds) : ImageRegion{{0, 0, placeholderSide, placeholderSide}, {}},
             {}};
    if (bounds && bounds->empty()) found.id = 0; // it is still loading, so it is asked for again
    if (bounds && !bounds->empty() && found.region.box.empty())
        report("a region of the image " + inQuotes(source.root().path) + " is empty or lies outside its " +
               std::to_string(bounds->width) + "x" + std::to_string(bounds->height) + " pixels");
    return found;
}

void ImagePainter::forgetEntries() {
    cache_ = {};
    shrunk_ = {};
    ++generation_;
}

const Quad* ImagePainter::recentlyShrunk(const CacheEntry& image, Point halfSize) const {
    const PixelRect& part = image.region.texels;
    const std::uint64_t key =
        shrunkKey(image.id, halvings(part.width, {halfSize.x, 0}), halvings(part.height, {halfSize.y, 0}));
    const ShrunkEntry& found = shrunk_[key % shrunk_.size()];
    return found.key == key ? &found.quad : nullptr;
}

Point ImagePainter::size(const Image& image) {
    if (!image) return {};
    const PixelRect& part = find(*image.source()).region.box;
    return {static_cast<double>(part.width), static_cast<double>(part.height)};
}

std::optional<ImagePainter::Placement> ImagePainter::place(const Image& image, const std::optional<PixelRect>& from,
                                                           const Transform& shape, const Form& wanted) {
    Placement result{shape, {}};
    if (!image) return result;
    CacheEntry& found = find(*image.source());
    if (found.failed) return std::nullopt;
    const ImageRegion region = from ? found.region.region(*from) : found.region;
    const PixelRect& box = region.box;
    PixelRect part = region.texels;
    if (part.empty()) return result;
    if (part != box) {
        const Point scale{2.0 / box.width, 2.0 / box.height};
        result.shape = boxTransform(shape, {(part.x - box.x) * scale.x - 1, (part.y - box.y) * scale.y - 1,
                                            part.width * scale.x, part.height * scale.y});
    }
    if (region.rotated) {
        part = region.texelsInRoot();
        result.shape = {-result.shape.yAxis, result.shape.xAxis, result.shape.origin};
    }

    TexelSource::Variant form{halvings(part.width, result.shape.xAxis), halvings(part.height, result.shape.yAxis),
                              !wanted.upright && isQuarterTurned(result.shape) &&
                                  std::max(part.width, part.height) <= maxTransposedSide,
                              wanted.silhouette};
    if (wanted.outline > 0) {
        const Point texels{std::ceil(std::ldexp(part.width, -form.halvingsAcross)),
                           std::ceil(std::ldexp(part.height, -form.halvingsDown))};
        const double texelSide =
            trig::length(result.shape.xAxis) / texels.x + trig::length(result.shape.yAxis) / texels.y;
        form.outline =
            std::clamp(saturated<int>(wanted.outline / texelSide + 0.5), 1, TexelSource::Variant::maxOutline);
        result.shape.xAxis = result.shape.xAxis * (1 + 2 * form.outline / texels.x);
        result.shape.yAxis = result.shape.yAxis * (1 + 2 * form.outline / texels.y);
    }
    if (form.turned) std::swap(result.shape.xAxis, result.shape.yAxis);
    const bool whole = !from && part == box && !region.rotated && !isFitted(image);
    const bool usual = whole && form.plain();
    result.texels =
        usual && !found.entry.rect.empty() ? found.entry : source_.texels(image.source()->root(), part, form);
    if (usual && !result.texels.rect.empty()) {
        found.entry = result.texels;
        found.copy = QuadWriter::Copy(result.texels);
    }
    if (whole && !form.turned && !form.silhouette && form.outline == 0 && !result.texels.rect.empty()) {
        const std::uint64_t key = shrunkKey(found.id, form.halvingsAcross, form.halvingsDown);
        shrunk_[key % shrunk_.size()] = {key, QuadWriter::Copy(result.texels).quad};
    }
    return result;
}

std::optional<std::uint16_t> ImagePainter::pageOf(const Image& image) {
    if (!image || failed(image)) return std::nullopt;
    const PixelRect part = find(*image.source()).region.texelsInRoot();
    if (part.empty()) return std::nullopt;
    const AtlasEntry texels = source_.texels(image.source()->root(), part, {.alone = true});
    return texels.rect.empty() ? std::nullopt : std::optional(texels.page);
}

void ImagePainter::paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel rgba,
                         bool nearest) {
    // The fast path: the whole image, at half its size or more, with a cached atlas entry.
    if (const CacheEntry* found = from ? nullptr : cached(image);
        found && !found->entry.rect.empty() && !isShrunk(found->entry.rect.width, shape.xAxis) &&
        !isShrunk(found->entry.rect.height, shape.yAxis) && !isQuarterTurned(shape)) {
        if (writer_.inView(shape)) writer_.image(shape, found->entry, rgba, nearest);
        return;
    }
    paint(image, from, shape, rgba, nearest, {});
}

void ImagePainter::paint(const Image& image, const std::optional<PixelRect>& from, const Transform& shape, Pixel rgba,
                         bool nearest, const Form& form) {
    if (!writer_.inView(shape.origin, halfSizeOf(shape) * overhangOf(image) + Point{form.outline, form.outline}))
        return;
    const auto drawn = place(image, from, shape, form);
    if (!drawn && writer_.inView(shape))
        writer_.box(shape, placeholderColor);
    else if (drawn && !drawn->texels.rect.empty() && writer_.inView(drawn->shape))
        writer_.image(drawn->shape, drawn->texels, rgba, nearest);
}

} // namespace limner
