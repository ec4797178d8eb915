#pragma once

namespace limner {

class Scene;
struct WorldState;

/// Moves every component that the scene has, and records each move. Those that are added meanwhile first move in the
/// next tick.
void moveComponents(WorldState& state, Scene& scene, bool sceneChanged);
/// Records the components that have been added since, without moving them.
void recordAddedComponents(WorldState& state, Scene& scene, bool sceneChanged);

} // namespace limner
