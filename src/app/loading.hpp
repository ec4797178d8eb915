#pragma once

#include "formats.hpp"
#include "image_painter.hpp"

#include <limner/tile_map.hpp>

namespace limner {

/// The game's files, with images read into `images`.
Files filesOf(ImagePainter& images);
/// Display::loadMap() for any world. The map's images are read into `images`.
TileMap loadMapInto(World& world, ImagePainter& images, std::string_view path);

} // namespace limner
