#include "page_images.hpp"

#include "stage.hpp"

namespace limner::script {

/// Starts to load it, if it is new.
LIMNER_IMPORT(openPicture) int openPicture(const char* path, std::size_t size);
/// Leaves its size in `numbers`, which is 0 while it loads. If it failed, the result is the size of a reply.
LIMNER_IMPORT(measurePicture) int measurePicture(int picture);
/// With straight alpha. False if the page may not.
LIMNER_IMPORT(readPicture) bool readPicture(int picture, Pixel* to, std::size_t count);

PageImages& pageImages() {
    static PageImages& images = *new PageImages;
    return images;
}

int PageImages::pageOf(const ImageSource& whole) {
    const auto [known, isNew] = firstPages_.try_emplace(&whole, static_cast<int>(pages_.size()));
    for (int turned = 0; isNew && turned < 2; ++turned)
        pages_.push_back({&whole, openPicture(whole.path.data(), whole.path.size())});
    return known->second;
}

std::optional<PixelRect> PageImages::bounds(const ImageSource& whole) {
    const int page = pageOf(whole);
    if (page > UINT16_MAX)
        reportFailedImage(whole.path, "the page has more than the limit of 32768 images");
    else if (const int failure = measurePicture(pictureOf(page)))
        reportFailedImage(whole.path, host::takeReply(failure));
    else
        return PixelRect{0, 0, static_cast<int>(numbers[0]), static_cast<int>(numbers[1])};
    return std::nullopt;
}

AtlasEntry PageImages::texels(const ImageSource& whole, const PixelRect& part, const Variant& form) {
    return {static_cast<std::uint16_t>(pageOf(whole) + (form.turned ? 1 : 0)),
            form.turned ? PixelRect{part.y, part.x, part.height, part.width} : part};
}

void PageImages::read(int page, Atlas& atlas) {
    constexpr int largestSide = 4096; // any GPU takes it, and Canvas 2D draws a larger one as fast
    pages_[page].read = true;
    const ImageSource& whole = *pages_[page].whole;
    const PixelRect size = bounds(whole).value_or(PixelRect());
    if (size.empty() || std::max(size.width, size.height) > largestSide) return;

    Bitmap bitmap(size.width, size.height);
    if (!readPicture(pictureOf(page), bitmap.pixels.data(), bitmap.pixels.size())) return;
    for (Pixel& pixel : bitmap.pixels) pixel = premultiplied(colorWithBytes(pixel));
    if (whole.clear) applyColorKey(bitmap, *whole.clear);
    if (isTurned(page)) bitmap = transposed(bitmap);
    pages_[page].entry = atlas.put(bitmap);
}

void PageImages::forgetPlaces() {
    for (Page& page : pages_) page = {page.whole, page.picture};
}

} // namespace limner::script
