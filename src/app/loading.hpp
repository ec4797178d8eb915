#pragma once

#include "formats.hpp"
#include "image_painter.hpp"

namespace limner {

/// The game's files, with images read into `images`.
Files filesOf(ImagePainter& images);

/// Throws an Error that gives the cause. A live file is read again when it changes.
Shader readShader(const std::string& path);

} // namespace limner
