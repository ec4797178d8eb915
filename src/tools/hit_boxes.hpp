#pragma once

#include <limner/world.hpp>

namespace limner {

/// Outlines what is in view as it crashes and collides: components, and the solid parts of maps and the static layer.
/// `behind` is the share of the last tick that the frame has still to show, and `pixel` a frame's pixel on the canvas.
void drawHitBoxes(Canvas& canvas, const World& world, double behind, double pixel);

} // namespace limner
