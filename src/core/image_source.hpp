#pragma once

#include "bitmap.hpp"

#include <limner/image.hpp>

#include <cstdint>
#include <string>

namespace limner {

/// What an Image stands for: a file's name, pixels, or a part of one of those two. It never changes.
struct ImageSource {
    std::uint64_t id = 0; ///< Never used again, unlike an address, so caches can go by it.
    std::string path;
    Bitmap bitmap;
    Image whole;
    PixelRect part;
};

/// Throws an Error unless a picture may have that size.
void checkImageSize(std::int64_t width, std::int64_t height);

} // namespace limner
