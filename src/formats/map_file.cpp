#include "formats.hpp"
#include "game_files.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {

TileMap loadMapFile(World& world, std::string_view path, const Files& files) try {
    return readTiledMap(world, fullPath(std::string(path)), files);
} catch (const Error& error) {
    TileMap empty(world, {});
    empty.error = "cannot load the map " + inQuotes(path) + ": " + error.what();
    report(empty.error);
    return empty;
}

} // namespace limner
