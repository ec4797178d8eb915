#include "image_source.hpp"
#include "words.hpp"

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

} // namespace

void checkImageSize(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > Image::maxSide || width * height > Image::maxPixels)
        throw Error("its size is " + std::to_string(width) + "x" + std::to_string(height) +
                    "; expected sides from 1 to 16384, and no more pixels than 8192x8192");
}

Image::Image(std::string_view path) {
    // One source for each name, so that a thousand components of one file share it and naming it again is free.
    static std::mutex mutex;
    static std::map<std::string_view, std::shared_ptr<const ImageSource>> files;
    const std::scoped_lock lock(mutex);
    auto found = files.find(path);
    if (found == files.end()) {
        auto source = newSource();
        source->path = path;
        found = files.emplace(source->path, source).first;
    }
    source_ = found->second;
}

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
    if (!source_) return {};
    auto source = newSource();
    source->whole = source_->whole ? source_->whole : *this;
    source->part = within(source_->whole ? source_->part : PixelRect{0, 0, maxSide, maxSide}, {x, y, width, height});
    Image result;
    result.source_ = std::move(source);
    return result;
}

} // namespace limner
