#pragma once

#include <limner/font.hpp>
#include <limner/tile.hpp>

#include <optional>
#include <string>
#include <vector>

namespace limner {

/// Something placed freely on a map. Tiles and text are drawn; the other shapes only mark places.
struct MapObject {
    enum class Shape : std::uint8_t { Rectangle, Ellipse, Point, Polygon, Polyline, Tile, Text };

    int id = 0;
    std::string name;
    std::string type; ///< Its class in Tiled, or else its tile's.
    Shape shape = Shape::Rectangle;
    double x = 0; ///< As a Component's: the top-left corner in the world, before turning about the centre.
    double y = 0;
    double width = 0;
    double height = 0;
    double angle = 0;
    std::vector<Point> points; ///< A polygon's or polyline's, in the world.
    TileId tile = 0;
    Label label;
    Point labelAt; ///< Where the label is set, from x and y.
    Color color = Color::white();
    bool hidden = false;
    Solid solid = Solid::No;
    Properties properties; ///< With those of its template and its tile.

    Rect box() const { return {x, y, width, height}; }
};

/// One of a TileMap's layers, which Limn calls maps. It draws its image, its tiles and then its objects. The effects
/// of Tiled's groups are folded into the layers that they hold.
struct MapLayer {
    std::string name;
    bool shown = true;   ///< What show() sets. A layer that is not shown is as good as absent.
    bool hidden = false; ///< A hidden layer is still solid.
    float alpha = 1;
    Color tint = Color::white();
    Point offset;           ///< Of its image and tiles. It is already part of its objects' places.
    Point parallax{1, 1};   ///< The share of the camera's motion that it makes. It is only drawn so.
    std::int16_t layer = 0; ///< Added to the map's.
    /// Block or OneWay makes all its tiles solid, and No makes none so. Without it, each kind decides.
    std::optional<Solid> solid;
    Properties properties;

    Image image;
    bool repeatX = false;
    bool repeatY = false;
    std::vector<MapObject> objects;
};

} // namespace limner
