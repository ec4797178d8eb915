#pragma once

#include <limner/font.hpp>
#include <limner/tile.hpp>

#include <optional>
#include <string>
#include <vector>

namespace limner {

/// An object that is placed freely on a map. Tiles and text are drawn; the other shapes only mark places.
struct MapObject {
    enum class Shape : std::uint8_t { Rectangle, Ellipse, Point, Polygon, Polyline, Tile, Text, Capsule };

    int id = 0;
    std::string name;
    std::string type; ///< Its class in Tiled, or else its tile's class; or its entity's name in LDtk.
    std::string iid;  ///< LDtk's unique id, which other entities refer to it by.
    Shape shape = Shape::Rectangle;
    double x = 0; ///< Its box in the world, before rotation about the centre, as for a Component.
    double y = 0;
    double width = 0;
    double height = 0;
    double angle = 0;
    std::vector<Point> points; ///< The corners of a polygon or polyline, in the world.
    TileId tile = 0;
    Label label;
    Point labelAt; ///< Where the label is drawn, relative to x and y.
    Color color = Color::white();
    float alpha = 1;
    bool hidden = false;
    Solid solid = Solid::No;
    Properties properties; ///< Its own, and those of its template, its tile and its class.

    Rect box() const { return {x, y, width, height}; }
};

/// One layer of a TileMap. It draws its image, then its tiles, then its objects. The effects of Tiled's groups are
/// applied to the layers that they hold.
struct MapLayer {
    std::string name;
    bool shown = true;   ///< Set by show(). A layer that is not shown is neither drawn nor solid.
    bool hidden = false; ///< A hidden layer is still solid.
    float alpha = 1;
    Color tint = Color::white();
    Blend blend = Blend::Normal;
    Point offset;           ///< Shifts its image and tiles. Its objects' positions already include it.
    Point parallax{1, 1};   ///< The fraction of the camera's motion that it follows. Collisions ignore it.
    std::int16_t layer = 0; ///< Its drawing layer, which is added to the map's.
    /// Block or OneWay makes all its tiles solid, and No makes none solid. By default, each kind of tile decides.
    std::optional<Solid> solid;
    /// The collision layers of all its tiles and objects. By default each kind of tile decides, and objects are in 1.
    std::optional<CollisionLayers> collisionLayers;
    bool castsShadows = true; ///< Whether its solid tiles and objects block light.
    Properties properties;

    Image image;
    bool repeatX = false;
    bool repeatY = false;
    std::vector<MapObject> objects;
};

/// A level of an LDtk project.
struct MapLevel {
    std::string name;
    std::string iid;
    std::string world;
    Rect box;            ///< Where it lies, or would lie, beside the levels of its world that the map holds.
    int depth = 0;       ///< Which storey of its world it is on.
    bool loaded = false; ///< Whether the map holds it.
    std::vector<std::string> neighbours; ///< The names of the levels that touch it.
    Properties properties;
};

} // namespace limner
