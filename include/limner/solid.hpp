#pragma once

#include <limner/geometry.hpp>
#include <limner/ref.hpp>

#include <cstdint>

namespace limner {

class TileMap;

/// How a component or a tile blocks components that have `collide`.
enum class Solid : std::uint8_t {
    No,
    Block,
    OneWay,     ///< Blocks only what comes down on it from above.
    SlopeRight, ///< The half of its box under a line that rises to the right.
    SlopeLeft,
};

/// What a component does when its upright box meets something solid.
enum class Collide : std::uint8_t {
    No,      ///< It passes through.
    Slide,   ///< It stops at the surface, and slides along it.
    Bounce,  ///< It rebounds with the fraction `bounce` of its speed.
    Destroy, ///< It is destroyed where it strikes.
};

/// A set of the eight collision layers, with a bit for each: 1, 2, 4 and so on up to 128.
using CollisionLayers = std::uint8_t;

/// What a query leaves out.
struct QueryFilter {
    const Component* ignoring = nullptr; ///< Usually the component that is asking.
    CollisionLayers mask = 255;          ///< Only what is in one of these collision layers is found.
};

/// Where a moving component, a ray or a cast shape met something solid.
struct Hit {
    Point point{};
    Point normal{};      ///< The unit vector straight out of the surface: (0, -1) for a level floor.
    Point speed{};       ///< The component's speed as it hit.
    double distance = 0; ///< How far a ray or a cast shape went.

    Ref<> component{};      ///< The component that was hit, or null.
    TileMap* map = nullptr; ///< The map that was hit, or null.
    int n = 0;              ///< The number of that map's layer.
    int tx = 0;             ///< The cell of the tile that was hit.
    int ty = 0;
    std::uint32_t tid = 0; ///< The tile's id, or 0 for one of the layer's objects.
};

} // namespace limner
