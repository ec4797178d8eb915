#include "image_source.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace limner {
namespace {

std::atomic<std::uint64_t> changeCount;

std::shared_ptr<ImageSource> newSource() {
    static std::atomic<std::uint64_t> lastId;
    auto source = std::make_shared<ImageSource>();
    source->id = ++lastId;
    return source;
}

/// One source for each name, so that a thousand components of one file share it and naming it again is free.
struct FileSources {
    std::recursive_mutex mutex;
    std::map<std::pair<std::string_view, Pixel>, std::shared_ptr<const ImageSource>> files;
};

FileSources& fileSources() {
    static FileSources sources;
    return sources;
}

std::shared_ptr<const ImageSource> fileSource(std::string_view path, std::optional<Color> clear) {
    auto& [mutex, files] = fileSources();
    const Pixel key = clear ? premultiplied(*clear) : 0;
    const std::scoped_lock lock(mutex);
    auto found = files.find({path, key});
    if (found == files.end()) {
        auto source = newSource();
        source->path = path;
        source->clear = clear;
        found = files.emplace(std::pair<std::string_view, Pixel>(source->path, key), source).first;
    }
    return found->second;
}

PixelRect rectOf(const ImageSource::GridFrame& frame, const PixelRect& whole) {
    const auto& [width, height, margin, spacing] = frame.grid;
    int columns = std::max(framesAlong(whole.width, width, frame.grid), 1);
    // A single row may end in a frame that overhangs the sheet.
    if (frame.index == columns && framesAlong(whole.height, height, frame.grid) <= 1) ++columns;
    const std::int64_t top = margin + std::int64_t{frame.index / columns} * (height + spacing);
    return {margin + frame.index % columns * (width + spacing),
            static_cast<int>(std::min<std::int64_t>(top, Image::maxSide)), width, height};
}

/// Throws an Error unless there is a pixel for each place in the area.
void checkPixelCount(const PixelRect& area, std::size_t count) {
    if (static_cast<std::int64_t>(count) != areaOf(area))
        throw Error("it was given " + std::to_string(count) + " pixels; expected " + std::to_string(areaOf(area)));
}

/// Fitting an image again replaces the first way, so repeated calls build no chain.
Image unfitted(const Image& image) {
    return isFitted(image) ? image.source()->whole : image;
}

} // namespace

ImageRegion ImageRegion::region(const PixelRect& inner) const {
    const PixelRect kept = subRect(box, inner);
    return {kept, subRect(texels, {kept.x - texels.x, kept.y - texels.y, kept.width, kept.height}), rotated};
}

ImageSource::HitBox ImageSource::HitBox::of(const PixelRect& part, Point size) {
    return {part, 1 + std::max({0.0, 2.0 * std::max<double>(part.x, size.x - part.x - part.width) / part.width,
                                2.0 * std::max<double>(part.y, size.y - part.y - part.height) / part.height})};
}

ImageRegion ImageSource::regionIn(const PixelRect& bounds) const {
    if (!whole) return {bounds, bounds};
    const ImageRegion outer = whole.source()->regionIn(bounds);
    if (const auto* frame = std::get_if<GridFrame>(&part)) {
        const PixelRect place = rectOf(*frame, outer.box);
        ImageRegion cut = outer.region(place);
        if (!cut.box.empty()) cut.box = {cut.box.x, cut.box.y, place.width, place.height}; // what overhangs is clear
        return cut;
    }
    if (const auto* hitBox = std::get_if<HitBox>(&part); hitBox && !outer.box.empty()) {
        const auto [left, top, width, height] = hitBox->part;
        return {{outer.box.x + left, outer.box.y + top, width, height}, outer.texels, outer.rotated};
    }
    if (std::holds_alternative<Rotated>(part)) {
        const auto upright = [](const PixelRect& r) { return PixelRect{r.y, -r.x - r.width, r.height, r.width}; };
        return {upright(outer.box), upright(outer.texels), true};
    }
    if (const auto* padding = std::get_if<Padding>(&part)) {
        const auto [left, top, width, height] = padding->place;
        return ImageRegion{{outer.box.x - left, outer.box.y - top, width, height}, outer.texels, outer.rotated}.region(
            {0, 0, width, height});
    }
    const auto* rect = std::get_if<PixelRect>(&part);
    return rect ? outer.region(*rect) : outer;
}

void ImageSource::noteChange(const PixelRect& area) const {
    changes.add(area);
    ++changeCount;
}

std::uint64_t imageChanges() {
    return changeCount;
}

bool isImageFileUsed(std::string_view path) {
    auto& [mutex, files] = fileSources();
    const std::scoped_lock lock(mutex);
    return std::any_of(files.lower_bound({path, 0}), files.upper_bound({path, ~Pixel{0}}),
                       [](const auto& file) { return file.second.use_count() > 1; });
}

void forgetImageFile(std::string_view path) {
    auto& [mutex, files] = fileSources();
    const std::scoped_lock lock(mutex);
    files.erase(files.lower_bound({path, 0}), files.upper_bound({path, ~Pixel{0}}));
}

Image imageOfBitmap(Bitmap bitmap) {
    auto source = newSource();
    source->bitmap = std::move(bitmap);
    return Image(std::move(source));
}

Image partOf(Image whole, const decltype(ImageSource::part)& part) {
    if (!whole) return {};
    auto source = newSource();
    source->whole = std::move(whole);
    source->part = part;
    return Image(std::move(source));
}

void checkImageSize(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > Image::maxSide || width * height > Image::maxPixels)
        throw Error("its size is " + std::to_string(width) + "x" + std::to_string(height) +
                    "; expected sides from 1 to 16384, and no more pixels than 8192x8192");
}

Image::Image(std::string_view path) : source_(fileSource(path, {})) {}

Image::Image(std::string_view path, Color clear) : source_(fileSource(path, clear.withAlpha(1))) {}

Image::Image(int width, int height, std::span<const Color> pixels) {
    try {
        checkImageSize(width, height);
        checkPixelCount({0, 0, width, height}, pixels.size());
    } catch (const Error& error) {
        report(std::string("cannot make an image: ") + error.what());
        return;
    }
    Bitmap bitmap(width, height);
    std::transform(pixels.begin(), pixels.end(), bitmap.pixels.begin(), premultiplied);
    *this = imageOfBitmap(std::move(bitmap));
}

void Image::setPixels(std::span<const Color> pixels) {
    setPixels(source_ ? source_->bitmap.bounds() : PixelRect(), pixels);
}

void Image::setPixels(const PixelRect& area, std::span<const Color> pixels) try {
    if (source_ && source_->whole) throw Error("the image is a part of another. Call it on the whole image");
    if (!source_ || source_->bitmap.pixels.empty())
        throw Error("the image was not made from pixels. Draw it on an OffscreenCanvas, and change that one's image");
    Bitmap& bitmap = source_->bitmap;
    if (subRect(bitmap.bounds(), area) != area)
        throw Error("the area is not within the image's " + std::to_string(bitmap.width) + "x" +
                    std::to_string(bitmap.height) + " pixels");
    checkPixelCount(area, pixels.size());
    if (area.empty()) return;
    for (int y = 0; y < area.height; ++y) {
        const auto row = pixels.subspan(static_cast<std::size_t>(y) * area.width, area.width);
        std::transform(row.begin(), row.end(), bitmap.row(area.y + y) + area.x, premultiplied);
    }
    source_->noteChange(area);
} catch (const Error& error) {
    report(std::string("setPixels() did nothing: ") + error.what());
}

Image Image::nineSlice(int left, int top, int right, int bottom) const {
    const auto border = [](int width) { return std::clamp(width, 0, maxSide); };
    return partOf(unfitted(*this), ImageSource::NineSlice{border(left), border(top), border(right), border(bottom)});
}

Image Image::tiled() const {
    return partOf(unfitted(*this), ImageSource::Tiling{});
}

Image Image::region(int x, int y, int width, int height) const {
    // A region of a region refers to the original image, so repeated calls build no chain.
    const PixelRect* outer = source_ && source_->whole ? std::get_if<PixelRect>(&source_->part) : nullptr;
    return partOf(outer ? source_->whole : *this,
                  subRect(outer ? *outer : PixelRect{0, 0, maxSide, maxSide}, {x, y, width, height}));
}

} // namespace limner
