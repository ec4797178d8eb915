#include "files.hpp"

#include "desktop/orientation.hpp"
#include "desktop/sdl.hpp"
#include "image_source.hpp"
#include "native/disk.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>

namespace limner {
namespace {

/// While this object exists, SDL cannot allocate a block larger than the largest allowed image. SDL_image has no way to
/// read a size first, and would allocate gigabytes for a small file that claims to be a huge image.
class ImageSizeGuard {
public:
    ImageSizeGuard() {
        anyRefused = false;
        SDL_GetMemoryFunctions(&realMalloc, &calloc_, &realloc_, &free_);
        SDL_SetMemoryFunctions(limitedMalloc, calloc_, realloc_, free_);
    }
    ImageSizeGuard(const ImageSizeGuard&) = delete;
    ImageSizeGuard& operator=(const ImageSizeGuard&) = delete;
    ~ImageSizeGuard() { SDL_SetMemoryFunctions(realMalloc, calloc_, realloc_, free_); }

    static bool refused() { return anyRefused; }

private:
    static void* limitedMalloc(std::size_t size) {
        constexpr std::size_t padding = 1 << 20;
        if (size <= sizeof(Pixel) * Image::maxPixels + padding) return realMalloc(size);
        anyRefused = true;
        return nullptr;
    }

    static inline bool anyRefused = false;
    static inline SDL_malloc_func realMalloc = nullptr;
    SDL_calloc_func calloc_ = nullptr;
    SDL_realloc_func realloc_ = nullptr;
    SDL_free_func free_ = nullptr;
};

OwnedSurface decode(const std::string& path) {
    const ImageSizeGuard guard;
    OwnedSurface surface(IMG_Load(path.c_str()));
    if (ImageSizeGuard::refused()) throw Error("it has more pixels than the limit of 8192x8192");
    if (!surface) throw Error("it is damaged or is not an image (" + std::string(trimmed(SDL_GetError())) + ")");
    return surface;
}

/// SDL_image 2.6 decodes a grey PNG with a transparent shade to grey and alpha bytes, but labels them RGB565.
Bitmap fromGreyAndAlpha(const SDL_Surface& surface) {
    Bitmap bitmap(surface.w, surface.h);
    for (int y = 0; y < bitmap.height; ++y) {
        const auto* bytes = static_cast<const std::uint8_t*>(surface.pixels) + y * surface.pitch;
        for (int x = 0; x < bitmap.width; ++x, bytes += 2)
            bitmap.row(y)[x] = premultiplied({bytes[0], bytes[0], bytes[0], bytes[1]});
    }
    return bitmap;
}

/// SDL_image labels a JPEG's four inks as blue, green, red and alpha. They are stored inverted, as Photoshop began.
Bitmap fromCmyk(const SDL_Surface& surface) {
    Bitmap bitmap(surface.w, surface.h);
    for (int y = 0; y < bitmap.height; ++y) {
        const auto* inks = static_cast<const std::uint8_t*>(surface.pixels) + y * surface.pitch;
        for (int x = 0; x < bitmap.width; ++x, inks += 4)
            bitmap.row(y)[x] = bytesOf(multiplied({inks[0], inks[1], inks[2]}, {inks[3], inks[3], inks[3]}));
    }
    return bitmap;
}

Bitmap fromAnyFormat(SDL_Surface& surface) {
    const OwnedSurface rgba(checked(SDL_ConvertSurfaceFormat(&surface, SDL_PIXELFORMAT_RGBA32, 0)));
    Bitmap bitmap(rgba->w, rgba->h);
    for (int y = 0; y < bitmap.height; ++y) {
        const auto* row = static_cast<const Color*>(rgba->pixels) + y * (rgba->pitch / sizeof(Color));
        std::transform(row, row + bitmap.width, bitmap.row(y), premultiplied);
    }
    return bitmap;
}

/// Enough of a file to hold its metadata.
std::string headOf(const std::string& path) {
    std::string head(std::size_t{1} << 17, '\0');
    std::ifstream file(path, std::ios::binary);
    head.resize(file.read(head.data(), std::ssize(head)).gcount());
    return head;
}

} // namespace

Bitmap readImage(const std::string& path) {
    const std::string found = locateFile(path);
    const std::string head = headOf(found);
    // SDL_image would draw it, but silently without its text, masks and filters.
    if (std::string_view(head).substr(0, head.find('\0')).find("<svg") != std::string_view::npos)
        throw Error("it is an SVG file, which only a JavaScript game can show. Save it as a PNG");
    const OwnedSurface decoded = decode(found);
    checkImageSize(decoded->w, decoded->h);
    const int pixelSize = decoded->format->BytesPerPixel;
    if (pixelSize == 2 && head.starts_with("\x89PNG")) return upright(fromGreyAndAlpha(*decoded), head);
    if (pixelSize == 4 && head.starts_with("\xff\xd8")) return upright(fromCmyk(*decoded), head);
    return upright(fromAnyFormat(*decoded), head);
}

void writePng(Bitmap bitmap, const std::string& path) {
    for (Pixel& pixel : bitmap.pixels)
        if (pixel >> 24 != 255) pixel = bytesOf(unpremultiplied(pixel));
    const OwnedSurface surface(checked(SDL_CreateRGBSurfaceWithFormatFrom(
        bitmap.pixels.data(), bitmap.width, bitmap.height, 32, bitmap.width * 4, SDL_PIXELFORMAT_RGBA32)));
    std::FILE* opened = std::fopen(path.c_str(), "wb"); // SDL 2.32 would refuse a device, and leave errno unset
    if (!opened) throw Error(lastSystemError());
    SDL_RWops* file = checked(SDL_RWFromFP(opened, SDL_TRUE));
    // SDL_image ignores a short write, so a full disk shows only when the file is closed.
    const bool encoded = IMG_SavePNG_RW(surface.get(), file, 0) == 0;
    if (SDL_RWclose(file) != 0) throw Error(lastSystemError());
    if (!encoded) throw Error(SDL_GetError());
}

std::string screenshotRefusal(const std::string& path) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
    std::error_code ignored;
    // Writing to a pipe or to /dev/null overwrites nothing.
    if (!std::filesystem::is_regular_file(path, ignored) && !std::filesystem::is_block_file(path, ignored)) return {};
    std::ifstream file(path, std::ios::binary);
    std::string head(signature.size(), '\0');
    head.resize(file.read(head.data(), std::ssize(head)).gcount());
    if (file.is_open() && signature.starts_with(head)) return {};
    return "--screenshot would overwrite " + inQuotes(path) + ", which is not a PNG. Give it another name";
}

} // namespace limner
