#pragma once

#include <limner/geometry.hpp>
#include <limner/ref.hpp>

#include <cstdint>

namespace limner {

class TileMap;

/// How a component or a tile stands in the way of those that collide.
enum class Solid : std::uint8_t {
    No,
    Block,
    OneWay,     ///< Only to what comes down on it from above.
    SlopeRight, ///< The half of its box under a line that rises to the right.
    SlopeLeft,
};

/// What a component does when its upright box meets something solid.
enum class Collide : std::uint8_t {
    No,      ///< It passes through.
    Slide,   ///< It stops against it, and goes on along it.
    Bounce,  ///< It rebounds with the share `bounce` of its speed.
    Destroy, ///< It is destroyed where it strikes.
};

/// Where a moving component or a ray met something solid.
struct Hit {
    Point point{};
    Point normal{};      ///< The unit vector straight out of the surface: (0, -1) for a level floor.
    Point speed{};       ///< That with which a component met it.
    double distance = 0; ///< How far along a ray.

    Ref<> component{};      ///< What it met, if that is a component.
    TileMap* map = nullptr; ///< Otherwise its map, and the number of the map's layer.
    int n = 0;
    int tx = 0; ///< The cell and the id of a tile. The id is 0 for one of the layer's objects.
    int ty = 0;
    std::uint32_t tid = 0;
};

} // namespace limner
