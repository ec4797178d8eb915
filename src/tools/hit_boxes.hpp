#pragma once

#include <limner/world.hpp>

namespace limner {

/// Outlines the collision shapes in view: components, and the solid parts of maps and the static layer. `behind` is the
/// fraction of the last tick that the frame does not show yet, and `pixel` is the size of a screen pixel on the canvas.
void drawHitBoxes(Canvas& canvas, const World& world, double behind, double pixel);

} // namespace limner
