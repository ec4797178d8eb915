#pragma once

#include "formats.hpp"
#include "image_painter.hpp"

#include <limner/display.hpp>

namespace limner {

/// The game's files, with images read into `images`.
Files filesOf(ImagePainter& images);

/// Throws an Error that gives the cause. A live file is read again when it changes.
Shader readShader(const std::string& path);

/// Lets text use a font that has been read, under the name that the game gave for it.
Font addBitmapFont(Display& display, std::string_view name, BitmapFont read);
/// The Font whose one family is a TrueType, OpenType or WOFF file.
Font fontOfFile(std::string_view path);

enum class AssetKind : std::uint8_t { Image, Sound, Font, Data };
/// By its extension.
AssetKind assetKindOf(std::string_view path);

/// Does Display::unload(). Returns the paths that may have been images: its own, or a bitmap font's pages.
std::vector<std::string> unloadAsset(Display& display, const std::string& path);

} // namespace limner
