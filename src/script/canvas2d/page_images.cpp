#include "page_images.hpp"

#include "files.hpp"
#include "strings.hpp"
#include "web/host.hpp"
#include "web/image_files.hpp"

#include <algorithm>

namespace limner::script {

/// Has that number stand for a file, and starts to load the file if it is new.
LIMNER_IMPORT(openPicture) void openPicture(int picture, const char* path, std::size_t size);
/// False for a canvas, which may change at any time, and for an SVG file, which would not stay sharp.
LIMNER_IMPORT(isPictureStill) bool isPictureStill(int picture);

PageImages& pageImages() {
    static PageImages& images = *new PageImages;
    return images;
}

int PageImages::pageOf(const ImageSource& whole) {
    if (const auto known = firstPages_.find(whole.id); known != firstPages_.end()) return known->second;

    const auto unused =
        std::find_if(pages_.begin(), pages_.end(), [](const Page& each) { return each.whole.expired(); });
    const auto page = static_cast<int>(unused - pages_.begin());
    if (unused == pages_.end())
        pages_.resize(pages_.size() + 2);
    else
        std::erase_if(firstPages_, [page](const auto& entry) { return entry.second == page; });

    const bool isFile = whole.bitmap.pixels.empty();
    pages_[page] = pages_[page + 1] = {whole.weak_from_this(), !isFile || whole.clear};
    openPicture(pictureOf(page), whole.path.data(), whole.path.size());
    return firstPages_[whole.id] = page;
}

std::optional<PixelRect> PageImages::bounds(const ImageSource& whole) try {
    if (pageOf(whole) > UINT16_MAX) throw Error("the page has more than the limit of 32768 images in use");
    return whole.bitmap.pixels.empty() ? measureImage(whole.path) : whole.bitmap.bounds();
} catch (const Error& error) {
    reportFailedImage(whole.path, error.what());
    return std::nullopt;
}

AtlasEntry PageImages::texels(const ImageSource& whole, const PixelRect& part, const Variant& form) {
    return {static_cast<std::uint16_t>(pageOf(whole) + (form.turned ? 1 : 0)),
            form.turned ? PixelRect{part.y, part.x, part.height, part.width} : part};
}

void PageImages::read(int page, Atlas& atlas) {
    constexpr int largestSide = 4096; // any GPU takes it, and Canvas 2D draws a larger one as fast
    pages_[page].read = true;
    const auto whole = pages_[page].whole.lock(); // the game's own drawing may have ended it since the quad was made
    const PixelRect size = whole ? bounds(*whole).value_or(PixelRect()) : PixelRect();
    if (size.empty() || std::max(size.width, size.height) > largestSide) return;

    Bitmap bitmap = whole->bitmap;
    if (bitmap.pixels.empty() && !isPictureStill(pictureOf(page))) return;
    try {
        if (bitmap.pixels.empty()) bitmap = readImage(whole->path);
    } catch (const Error&) {
        return; // the page may not read it, so Canvas 2D draws it
    }
    if (bitmap.pixels.empty()) return;
    if (whole->clear) applyColorKey(bitmap, *whole->clear);
    if (isTurned(page)) bitmap = transposed(bitmap);
    pages_[page].entry = atlas.put(bitmap);
    pages_[page].changesSeen = whole->changes.count();
}

void PageImages::refresh(int page, Atlas& atlas) {
    Page& known = pages_[page];
    const auto whole = known.whole.lock();
    if (!whole || std::exchange(known.changesSeen, whole->changes.count()) == whole->changes.count()) return;
    const Bitmap bitmap = isTurned(page) ? transposed(whole->bitmap) : whole->bitmap;
    atlas.rewrite(known.entry, bitmap, bitmap.bounds());
}

void PageImages::forgetPlaces() {
    for (Page& page : pages_) page = {page.whole, page.isCoreOnly};
}

} // namespace limner::script
