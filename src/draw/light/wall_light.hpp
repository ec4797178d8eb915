#pragma once

#include "bitmap.hpp"
#include "solid/convex_piece.hpp"

#include <span>

namespace limner {

/// Spreads the light that falls on solids a little way into them, and never out again. A shadow starts at a solid's
/// surface, so without this no wall would be seen. The light has faded out after `depth` texels.
///
/// The map's sides are multiples of 4. Its alpha must be 0, and is left as scratch.
void lightWalls(Bitmap& map, std::span<const ConvexPiece> pieces, double depth);

} // namespace limner
