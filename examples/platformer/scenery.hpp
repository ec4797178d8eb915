#pragma once

#include <limner/world.hpp>

namespace platformer {

/// Draws the sun and the hills behind everything. The further off they are, the less they move with the camera.
void drawScenery(limner::World& world);

} // namespace platformer
