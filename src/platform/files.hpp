#pragma once

#include "bitmap.hpp"
#include "game_files.hpp"
#include "media.hpp"

#include <memory>
#include <string>

namespace limner {

/// The images and fonts of this system.
std::unique_ptr<Media> openMedia();

/// Throws an Error that gives the cause.
Bitmap readImage(const std::string& path);
/// Throws an Error that gives the cause.
void writePng(Bitmap bitmap, const std::string& path);
/// Why --screenshot must not write there, or empty. A slip such as `--screenshot main.cpp` must cost nothing.
std::string screenshotRefusal(const std::string& path);

} // namespace limner
