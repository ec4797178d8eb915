#pragma once

#include <limner/json.hpp>
#include <limner/sprite_sheet.hpp>
#include <limner/tile_map.hpp>

#include <functional>
#include <optional>
#include <string>

namespace limner {

struct BitmapFont;

/// How a reader loads a file and the files that it refers to.
struct Files {
    /// A file's bytes. Throws an Error that gives the cause.
    std::function<std::string(const std::string& path)> read;
    /// Returns nothing if the image fails to load. The size that the tileset states is then used, though it may be out
    /// of date.
    std::function<std::optional<Point>(const Image& image)> imageSize;
    /// Set where a file may have yet to arrive, so that failing to read it does not show that it is missing.
    std::function<bool(const std::string& path)> mayExist{};
};

/// What a game asks for a map by: "isle.tmx", "world.ldtk#Cave" or "game.tiled-project#maps/isle.tmx".
struct MapPath {
    explicit MapPath(std::string_view path);
    /// The same, with its file located among the game's.
    MapPath located() const;

    std::string file;
    std::string part; ///< A project's level, world or map.
};

/// Whether a file is an LDtk project or level, by its name or else its bytes.
bool isLdtk(std::string_view file, std::string_view bytes);
/// The name of the image that is looked for beside a sheet's file, if the image that it states is not found.
std::string imageBesideSheet(std::string_view stated, std::string_view sheetFile);

/// Each throws an Error that gives the cause, and the file if that is not `path` itself.
TileMap readTileMap(World& world, const MapPath& path, const Files& files);
SpriteSheet readSpriteSheet(const std::string& path, const Files& files);
BitmapFont readBitmapFont(const std::string& path, const Files& files);
Json readJson(std::string_view bytes);

/// Reads a map that is one of the game's files. A failure is reported, and gives an empty map that holds the `error`.
TileMap loadMapFile(World& world, std::string_view path, const Files& files);

} // namespace limner
