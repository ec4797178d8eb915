#pragma once

#include "solid/convex_piece.hpp"

#include <span>
#include <vector>

namespace limner {

/// Appends the convex pieces of any polygon, or of an open polyline. Stops once `pieces` holds more than `most`.
void decompose(std::span<const Point> points, bool closed, bool oneWay, std::vector<ConvexPiece>& pieces,
               std::size_t most);

} // namespace limner
