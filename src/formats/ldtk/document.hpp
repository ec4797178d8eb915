#pragma once

#include "node.hpp"

#include <limner/tile.hpp>

#include <span>
#include <vector>

namespace limner::ldtk {

/// One of a layer's tiles.
struct PlacedTile {
    int x = 0; ///< In the layer's pixels.
    int y = 0;
    TileId tile = maxTileId; ///< Its number in its tileset, with its flips as flags.
    float alpha = 1;
};

/// A project's or a level's file. The tiles, which are most of it, are packed beside the tree, and what only the editor
/// uses is left out. An "identifier" or "__identifier" is a "name", as messages expect, and each item of a field's
/// array is a node with its own "__value".
class Document {
public:
    explicit Document(std::string_view bytes);

    const Node& root() const { return root_; }
    /// A layer's "gridTiles" or "autoLayerTiles".
    std::span<const PlacedTile> tiles(const Node& layer, std::string_view key) const;

private:
    std::vector<std::vector<PlacedTile>> tileLists_;
    Node root_;
};

/// The objects in a list. A missing list has none.
std::span<const Node> itemsOf(const Node& owner, std::string_view list);
/// The plain items of a list, with commas between them.
std::string_view textOf(const Node& owner, std::string_view list);
/// Fills `to` from a list of numbers, or throws an Error.
void readNumbers(const Node& owner, std::string_view list, std::span<double> to);
Point pointOf(const Node& owner, std::string_view list);
std::optional<Color> colorOf(const Node& owner, std::string_view attribute);

} // namespace limner::ldtk
