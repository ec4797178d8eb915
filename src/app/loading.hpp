#pragma once

#include "formats.hpp"
#include "image_painter.hpp"

namespace limner {

/// The game's files, with images read into `images`.
Files filesOf(ImagePainter& images);

} // namespace limner
