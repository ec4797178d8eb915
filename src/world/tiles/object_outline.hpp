#pragma once

#include <limner/map_layer.hpp>

#include <vector>

namespace limner {

/// The outline of a rectangle, an ellipse or a capsule, in the square from (-1, -1) to (1, 1) that stands for its box.
std::vector<Point> unitOutline(const MapObject& object);

} // namespace limner
