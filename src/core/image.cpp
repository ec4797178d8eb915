#include "image_source.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace limner {
namespace {

std::shared_ptr<ImageSource> newSource() {
    static std::atomic<std::uint64_t> lastId;
    auto source = std::make_shared<ImageSource>();
    source->id = ++lastId;
    return source;
}

/// Each path has one source, so components that name the same file share it, and naming it again allocates nothing.
std::shared_ptr<const ImageSource> fileSource(std::string_view path, std::optional<Color> clear) {
    static std::recursive_mutex mutex;
    static std::map<std::pair<std::string_view, Pixel>, std::shared_ptr<const ImageSource>> files;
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

PixelRect rectOf(const ImageSource::GridFrame& frame, int wholeWidth) {
    const auto& [width, height, margin, spacing] = frame.grid;
    const int columns = std::max(framesAlong(wholeWidth, width, frame.grid), 1);
    const std::int64_t top = margin + std::int64_t{frame.index / columns} * (height + spacing);
    return {margin + frame.index % columns * (width + spacing),
            static_cast<int>(std::min<std::int64_t>(top, Image::maxSide)), width, height};
}

} // namespace

ImageRegion ImageRegion::region(const PixelRect& inner) const {
    const PixelRect kept = subRect(box, inner);
    return {kept, subRect(texels, {kept.x - texels.x, kept.y - texels.y, kept.width, kept.height})};
}

ImageRegion ImageSource::regionIn(const PixelRect& bounds) const {
    if (!whole) return {bounds, bounds};
    const ImageRegion outer = whole.source()->regionIn(bounds);
    if (const auto* frame = std::get_if<GridFrame>(&part)) return outer.region(rectOf(*frame, outer.box.width));
    if (const auto* hitBox = std::get_if<HitBox>(&part)) return {subRect(outer.box, hitBox->part), outer.texels};
    if (const auto* padding = std::get_if<Padding>(&part)) {
        const auto [left, top, width, height] = padding->place;
        return ImageRegion{{outer.box.x - left, outer.box.y - top, width, height}, outer.texels}.region(
            {0, 0, width, height});
    }
    return outer.region(std::get<PixelRect>(part));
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
        if (pixels.size() != static_cast<std::size_t>(width) * height)
            throw Error("it was given " + std::to_string(pixels.size()) + " pixels; expected " +
                        std::to_string(width * height));
    } catch (const Error& error) {
        report(std::string("cannot make an image: ") + error.what());
        return;
    }
    auto source = newSource();
    source->bitmap = Bitmap(width, height);
    std::transform(pixels.begin(), pixels.end(), source->bitmap.pixels.begin(), premultiplied);
    source_ = std::move(source);
}

Image Image::region(int x, int y, int width, int height) const {
    // A region of a region refers to the original image, so repeated calls build no chain.
    const PixelRect* outer = source_ && source_->whole ? std::get_if<PixelRect>(&source_->part) : nullptr;
    return partOf(outer ? source_->whole : *this,
                  subRect(outer ? *outer : PixelRect{0, 0, maxSide, maxSide}, {x, y, width, height}));
}

} // namespace limner
