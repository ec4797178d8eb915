#pragma once

#include <limner/component.hpp>
#include <limner/properties.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace limner {

/// The id of a kind of tile, from 1 up; 0 is no tile. Tiled's flags for flipping may be or-ed in.
using TileId = std::uint32_t;

inline constexpr TileId maxTileId = (1 << 20) - 1;
inline constexpr TileId tileFlipX = 0x80000000;
inline constexpr TileId tileFlipY = 0x40000000;
/// Swaps x and y before the other two flips. On a hexagonal map it turns the tile by 60 degrees instead.
inline constexpr TileId tileFlipDiagonal = 0x20000000;
inline constexpr TileId tileTurn120 = 0x10000000; ///< On a hexagonal map.
inline constexpr TileId tileFlags = 0xf0000000;

/// A solid part of a tile, in its own pixels from its top-left corner. It need not be convex.
struct TileShape {
    std::vector<Point> points;
    bool closed = true; ///< False makes it a line.
    bool oneWay = false;
};

/// One frame of an animated tile.
struct TileFrame {
    TileId id = 0;
    double ms = 100;
};

/// What a tile id looks like, and how it collides. A colour, an image or a component converts to a TileKind.
struct TileKind {
    TileKind() = default;
    TileKind(Color fill, Solid solidity = Solid::No) : color(fill), solid(solidity) {}
    TileKind(const char* fill, Solid solidity = Solid::No) : TileKind(Color(fill), solidity) {}
    TileKind(Image picture, Solid solidity = Solid::No);
    TileKind(const Component& like);

    Type look = Type::Rect;
    Image image;
    Color color = Color::white();
    Point size;   ///< By default it fills its cell. With a size, it stands on the cell's bottom-left corner.
    Point offset; ///< Shifts it from that corner.
    std::vector<TileFrame> frames; ///< An animation, which shows these other kinds in turn.
    Solid solid = Solid::No;
    CollisionLayers collisionLayers = 1;
    std::vector<TileShape> shapes; ///< If it is solid, these shapes collide in place of its whole cell.
    std::string type;              ///< Its class in Tiled, or its IntGrid value's name or first enum tag in LDtk.
    Properties properties;
};

/// A copy of one tile, in the box of its cell. Changing it leaves the map alone.
struct Tile : Component {
    using Component::Component;
    int tx = 0;
    int ty = 0;
    TileId tid = 0; ///< Its id, without flags.
    int n = 0;      ///< The layer that it is in.
};

enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// How a map's cells lie in the world. The fields after the first two are for Tiled's kinds of map.
struct TileLayout {
    double tileWidth = 32;
    double tileHeight = 32;
    Orientation orientation = Orientation::Orthogonal;
    /// The map's least size in cells, unless it is infinite. Rows that are given to it may extend it.
    int columns = 0;
    int rows = 0;
    bool infinite = false;
    bool staggerColumns = false; ///< Whether alternate columns are shifted, instead of rows.
    bool staggerEven = false;
    double hexSide = 0;
    bool rightToLeft = false; ///< The order in which an orthogonal map's tiles are drawn.
    bool bottomToTop = false;
    Point skew{}; ///< On an oblique map, how far each row lies right of the last, and each column below the last.
};

} // namespace limner
