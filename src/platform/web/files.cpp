// A C++ game's images are those that js/page/assets.ts fetched before main() began. A script's come from
// js/browser/pictures.ts, in their own time.
#include "files.hpp"

#include "image_source.hpp"
#include "strings.hpp"
#include "web/canvas_pixels.hpp"
#include "web/image_files.hpp"

#include <array>

namespace limner {
namespace host {

LIMNER_IMPORT(measureImage) int measureImage(const char* path, std::size_t size, int* sides);
LIMNER_IMPORT(readImage) int readImage(const char* path, std::size_t size);
LIMNER_IMPORT(savePng) void savePng(const char* name, std::size_t size, const Pixel* pixels, int width, int height);

} // namespace host

PixelRect measureImage(const std::string& path) {
    std::array<int, 2> sides{};
    host::takeReplyOrThrow(host::measureImage(path.data(), path.size(), sides.data()));
    return {0, 0, sides[0], sides[1]};
}

Bitmap readImage(const std::string& path) {
    const PixelRect bounds = measureImage(path);
    if (bounds.empty()) return {};
    checkImageSize(bounds.width, bounds.height);
    if (const int size = host::readImage(path.data(), path.size()); size < 0) host::takeReplyOrThrow(size);
    return takeCanvasPixels(bounds.width, bounds.height);
}

void writePng(Bitmap bitmap, const std::string& path) {
    for (Pixel& pixel : bitmap.pixels) pixel = bytesOf(unpremultiplied(pixel));
    host::savePng(path.data(), path.size(), bitmap.pixels.data(), bitmap.width, bitmap.height);
}

/// A download replaces no file.
std::string screenshotRefusal(const std::string& /*path*/) {
    return {};
}

} // namespace limner
