#pragma once

#include <limner/world.hpp>

// JavaScript's setters can tell of every write, so its queries are exact whatever it has moved.
namespace limner::script {

/// Has JavaScript tell of its writes whenever one of this world's indexes is in use.
void watchWrites(World& world);
/// Call for each component that a call from JavaScript may move.
void noteHandled(const Component& c);

} // namespace limner::script
