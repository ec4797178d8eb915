#pragma once

#include <limner/sprite_sheet.hpp>
#include <limner/tile_map.hpp>

#include <functional>
#include <optional>
#include <string>

namespace limner {

/// Where a reader gets a file and those that it names.
struct Files {
    /// A file's bytes. Throws an Error that gives the cause.
    std::function<std::string(const std::string& path)> read;
    /// Nothing if the image fails. The size that a tileset states then stands in, though that may be out of date.
    std::function<std::optional<Point>(const Image& image)> imageSize;
};

/// Each throws an Error that gives the cause, and the file if that is not `path` itself.
TileMap readTiledMap(World& world, const std::string& path, const Files& files);
SpriteSheet readAsepriteSheet(const std::string& path, const Files& files);

/// Reads a map that is one of the game's files. A failure is reported, and gives an empty map that holds the `error`.
TileMap loadMapFile(World& world, std::string_view path, const Files& files);

} // namespace limner
