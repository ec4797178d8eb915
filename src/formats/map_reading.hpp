#pragma once

#include "formats.hpp"
#include "tiles/tile_store.hpp"

// The readers of Tiled and LDtk, and what they share.
namespace limner {

inline constexpr std::string_view tiledProjectExtension = ".tiled-project";

/// `bytes` are those of the file that the path names. `project` may be empty.
TileMap readTiledMap(World& world, const std::string& path, std::string bytes, std::string project, const Files& files);
TileMap readLdtkProject(World& world, const MapPath& path, std::string bytes, const Files& files);

/// Counts what a map takes, since a small file can ask for a great deal. Each call throws an Error once past its limit.
class MapBudget {
public:
    void countMemory(std::size_t bytes);
    void countMemory(const Properties& properties);
    void countCells(std::uint64_t cells);

private:
    std::size_t bytes_ = 0;
    std::uint64_t cells_ = 0;
};

/// Each throws an Error if the map is then past a limit.
TileStore::Layer& addLayer(TileMap& map);
void listSolidObjects(TileMap& map);

/// From the "solid" and "oneWay" properties, if it has either.
std::optional<Solid> solidityOf(const Properties& properties);
void setProperty(Properties& to, const std::string& name, std::string value, Properties::Kind kind);

} // namespace limner
