#pragma once

#include "bitmap.hpp"
#include "web/host.hpp"

namespace limner {

/// The pixels of a 2D canvas, which the last import answered with. A canvas gives them with straight alpha.
inline Bitmap takeCanvasPixels(int width, int height) {
    Bitmap bitmap(width, height);
    host::copyReply(reinterpret_cast<char*>(bitmap.pixels.data()));
    for (Pixel& pixel : bitmap.pixels) pixel = premultiplied(colorWithBytes(pixel));
    return bitmap;
}

} // namespace limner
