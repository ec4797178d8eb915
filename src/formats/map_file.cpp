#include "formats.hpp"
#include "game_files.hpp"
#include "map_reading.hpp"
#include "node.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {
namespace {

/// An address may have a query after its extension.
bool isNamedWith(std::string_view file, std::string_view extension) {
    file = file.substr(0, file.rfind('?'));
    return equalsIgnoreCase(file.substr(withoutExtension(file).size()), extension);
}

} // namespace

bool isLdtk(std::string_view file, std::string_view bytes) {
    // LDtk can also save a project as ".json". Only it writes these two keys, and a text would escape their quotes.
    return isNamedWith(file, ".ldtk") || isNamedWith(file, ".ldtkl") ||
           (bytes.find('{') < bytes.find('<') && bytes.find("\"jsonVersion\":") != std::string_view::npos &&
            bytes.find("\"defs\":") != std::string_view::npos);
}

MapPath::MapPath(std::string_view path) : file(path) {
    // Anywhere but after a project's name, a "#" is part of a file's or a folder's name.
    for (std::size_t at = path.find('#'); at != std::string_view::npos; at = path.find('#', at + 1)) {
        const std::string_view start = path.substr(0, at);
        if (!isNamedWith(start, ".ldtk") && !isNamedWith(start, ".json") && !isNamedWith(start, tiledProjectExtension))
            continue;
        file = start;
        part = path.substr(at + 1);
        return;
    }
}

MapPath MapPath::located() const {
    MapPath found = *this;
    found.file = fullPath(file);
    return found;
}

TileMap readTileMap(World& world, const MapPath& path, const Files& files) {
    std::string bytes = files.read(path.file);
    if (isLdtk(path.file, bytes)) return readLdtkProject(world, path, std::move(bytes), files);
    if (isNamedWith(path.file, tiledProjectExtension)) {
        if (path.part.empty())
            throw Error(
                "it is a Tiled project. Name one of its maps after it, as in \"game.tiled-project#maps/isle.tmx\"");
        const std::string map = pathBeside(path.file, path.part);
        return readTiledMap(world, map, files.read(map), path.file, files);
    }
    if (!path.part.empty()) throw Error("it is not an LDtk project, so it has no level " + inQuotes(path.part));
    return readTiledMap(world, path.file, std::move(bytes), "", files);
}

TileMap loadMapFile(World& world, std::string_view path, const Files& files) try {
    return readTileMap(world, MapPath(path).located(), files);
} catch (const Error& error) {
    TileMap empty(world, {});
    empty.error = "cannot load the map " + inQuotes(path) + ": " + error.what();
    report(empty.error);
    return empty;
}

} // namespace limner
