#pragma once

#include "draw_list.hpp"
#include "web/host.hpp"

#include <limner/geometry.hpp>

// Sketching is drawing one thing with Canvas 2D, under the context's own transform. Shapes are as boxTransform() gives
// them.
namespace limner::script {

void sketchBox(const Transform& shape, Pixel ink);
void sketchEllipse(const Transform& shape, Pixel ink);
/// The texels are PageImages'. Only the ink's alpha counts.
void sketchImage(Transform shape, const AtlasEntry& texels, Pixel ink);
void sketch(const Quad& quad);

/// Adds a transform to the context's, until leave().
void enter(const Transform& transform);
LIMNER_IMPORT(leave) void leave();

} // namespace limner::script
