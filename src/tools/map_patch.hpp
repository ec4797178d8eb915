#pragma once

#include <limner/tile_map.hpp>

namespace limner {

/// Makes in a game's map the changes between two readings of its file. What the game itself has changed stays, as do
/// its references into the map. False, and nothing done, if the grid, the list of layers or any object differs, since a
/// game builds on those as it starts.
bool patchMap(TileMap& map, const TileMap& before, const TileMap& after);

} // namespace limner
