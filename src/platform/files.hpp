#pragma once

#include "bitmap.hpp"
#include "media.hpp"

#include <memory>
#include <string>

namespace limner {

/// The images and fonts of this system.
std::unique_ptr<Media> openMedia();

/// Where a game's file is: beside the program, or else in the working directory. Throws an Error if in neither.
std::string locateFile(const std::string& path);
/// A file of up to 256 MB. Throws an Error that gives the cause.
std::string readFile(const std::string& path);
/// Throws an Error that gives the cause.
Bitmap readImage(const std::string& path);
/// Throws an Error that gives the cause.
void writePng(Bitmap bitmap, const std::string& path);

} // namespace limner
