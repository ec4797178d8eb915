#pragma once

#include <limner/component.hpp>
#include <limner/properties.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace limner {

/// A kind of tile, from 1 up; 0 is none. The flags below may be or-ed in, and are Tiled's.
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

struct TileFrame {
    TileId id = 0;
    double ms = 100;
};

/// What a tile id stands for. A colour, an image or a template component converts to one.
struct TileKind {
    TileKind() = default;
    TileKind(Color fill, Solid solidity = Solid::No) : color(fill), solid(solidity) {}
    TileKind(const char* fill, Solid solidity = Solid::No) : TileKind(Color(fill), solidity) {}
    TileKind(Image picture, Solid solidity = Solid::No);
    TileKind(const Component& like);

    Type look = Type::Rect;
    Image image;
    Color color = Color::white();
    Point size;   ///< Without one it fills its cell. With one it stands on the cell's bottom-left corner.
    Point offset; ///< From there.
    std::vector<TileFrame> frames; ///< If there are any, it shows those kinds' looks in turn.
    Solid solid = Solid::No;
    std::vector<TileShape> shapes; ///< If it is solid: in place of its whole cell.
    std::string type;              ///< Its class in Tiled.
    Properties properties;
};

/// A copy of one tile, in the box of its cell. Changing it leaves the map alone.
struct Tile : Component {
    using Component::Component;
    int tx = 0;
    int ty = 0;
    TileId tid = 0; ///< Without flags.
    int n = 0;      ///< The layer that it is in.
};

enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal };

/// How a map's cells lie in the world. The fields after the first two are for Tiled's kinds of map.
struct TileLayout {
    double tileWidth = 32;
    double tileHeight = 32;
    Orientation orientation = Orientation::Orthogonal;
    int columns = 0; ///< The least that the map spans, unless it is infinite. Rows given to it add to that.
    int rows = 0;
    bool infinite = false;
    bool staggerColumns = false; ///< Whether it is columns, not rows, that are shifted in turn.
    bool staggerEven = false;
    double hexSide = 0;
    bool rightToLeft = false; ///< The order in which an orthogonal map's tiles are drawn.
    bool bottomToTop = false;
};

} // namespace limner
