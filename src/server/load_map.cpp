#include <limner/net/server.hpp>

#include "formats.hpp"
#include "game_files.hpp"

namespace limner::net {

TileMap loadMap(World& world, std::string_view path) {
    return loadMapFile(world, path, {readFile, [](const Image&) { return std::nullopt; }});
}

} // namespace limner::net
