#pragma once

#include <limner/map_layer.hpp>
#include <limner/plane.hpp>
#include <limner/sprite.hpp>
#include <limner/tile.hpp>

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

class TileStore;

/// A map's column and row.
struct Cell {
    int tx = 0;
    int ty = 0;
    friend constexpr bool operator==(Cell, Cell) = default;
};

/// Layers of tiles on one grid, of any size. A frame costs only what it shows, and an edit or a look-up is O(1).
/// Display::loadMap() makes one from a Tiled map or an LDtk project.
///
///     TileMap map(display, {32, 32}, {"green", {"gray", Solid::Block}}, {{1, 1, 2}, {2, 0, 2}});
class TileMap : public Plane {
public:
    using Rows = std::vector<std::vector<TileId>>;
    /// Columns and rows run from -maxCell to maxCell.
    static constexpr int maxCell = 1'000'000;

    Properties properties;
    std::optional<Color> background; ///< The colour that its editor shows behind it. The map does not draw it.
    Point parallaxOrigin;            ///< All layers line up when this point is in the middle of the view.
    std::string error;               ///< Why the map is empty, if its file failed to load.
    std::vector<MapLevel> levels;    ///< All the levels of its LDtk project.

    /// An empty map in no world, to assign to later.
    TileMap();
    /// Makes a map in code. The first of `kinds` has the id 1. `rows`, if given, become layer 0.
    TileMap(World& world, const TileLayout& layout, const std::vector<TileKind>& kinds = {}, const Rows& rows = {});
    TileMap(TileMap&& other) noexcept;
    TileMap& operator=(TileMap&& other) noexcept;
    ~TileMap() override;

    /// Adds a layer, and returns its number. Only the first layer starts out shown.
    int addMap(const Rows& rows = {});
    /// Shows that layer alone, or those together, with the higher numbers on top.
    void show(int n = 0) { show({n}); }
    void show(std::initializer_list<int> stack) { show(std::span(stack.begin(), stack.size())); }
    void show(std::span<const int> stack);
    int layerCount() const;
    /// The number of the first layer of that name; or -1, with a report.
    int layerNamed(std::string_view name) const;
    /// A layer, by its number or name. A missing layer is reported, and gives a spare one.
    MapLayer& operator[](int n);
    MapLayer& operator[](std::string_view name) { return (*this)[layerNamed(name)]; }

    /// Puts a tile in a cell of layer `n`, in place of what was there.
    void add(TileId id, int tx, int ty, int n = 0);
    void remove(int tx, int ty, int n = 0) { add(0, tx, ty, n); }
    /// The id in a cell of layer `n`, or by default of the top shown layer that has a tile there. It has no flags.
    TileId idAt(int tx, int ty, std::optional<int> n = {}) const;
    /// A copy of the top tile in a cell of the shown layers.
    std::optional<Tile> rTile(int tx, int ty) const;
    /// Copies of the shown tiles that have that id. 0 matches any.
    std::vector<Tile> tiles(TileId id = 0) const;
    /// The same, for those whose cells a component overlaps.
    std::vector<Tile> tilesAt(const Component& object, TileId id = 0) const;
    /// Whether tilesAt() would find any.
    bool crashWith(const Component& object, TileId id = 0) const;

    /// The kind that an id stands for. An unused id gives an empty kind.
    const TileKind& kind(TileId id) const;
    /// The id of the first kind whose `type` is that, such as an IntGrid value's name; or 0, with a report.
    TileId kindNamed(std::string_view type) const;
    void setKind(TileId id, TileKind kind);
    void setSolid(TileId id, Solid solid = Solid::Block);

    /// The first object of that name, iid or id in any layer, or null. Finding one is O(1).
    MapObject* object(std::string_view name);
    MapObject* object(int id);
    /// The objects of that type, or all of them.
    std::vector<MapObject*> objects(std::string_view type = {});
    /// Takes an object off the map, and returns a sprite with its position, look, animation and solidity, not yet on
    /// the display. The map keeps only the object's position. The sprite is hidden unless the object is a tile.
    Sprite take(MapObject& object) const;
    /// Call after adding, moving or reshaping objects that are solid, or changing an object's id.
    void refreshObjects();

    const TileLayout& layout() const;
    double tileWidth() const { return layout().tileWidth; }
    double tileHeight() const { return layout().tileHeight; }
    /// The box of all its cells in the world: `display.camera.keepWithin(map.bounds())`.
    Rect bounds() const;
    /// The cell that a point of the world is in.
    Cell cellAt(Point point) const;
    /// A cell's box in the world.
    Rect cellBox(int tx, int ty) const;

    /// For the engine's own use.
    const TileStore& internals() const;
    TileStore& internals();

private:
    std::unique_ptr<TileStore> store_; // null in an empty map, until that is changed
};

} // namespace limner
