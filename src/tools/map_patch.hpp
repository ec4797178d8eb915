#pragma once

#include <limner/tile_map.hpp>

namespace limner {

/// Applies the differences between two loads of a map's file to the game's copy. The game's own changes, and its
/// references into the map, stay valid. Returns false and changes nothing if the grid, the list of layers or any object
/// differs, since a game builds on those when it starts.
bool patchMap(TileMap& map, const TileMap& before, const TileMap& after);

} // namespace limner
