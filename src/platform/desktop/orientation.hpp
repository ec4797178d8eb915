#pragma once

#include "bitmap.hpp"

#include <string_view>

namespace limner {

/// A picture as a browser shows it: turned and flipped as the EXIF data says, in the `head` of its JPEG or PNG file.
Bitmap upright(Bitmap bitmap, std::string_view head);

} // namespace limner
