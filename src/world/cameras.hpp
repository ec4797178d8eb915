#pragma once

#include "aabb.hpp"

#include <limner/world.hpp>

#include <functional>
#include <utility>

// What a World does with all of its cameras.
namespace limner {

/// Gives the engine access to a Camera's private state.
struct CameraAccess {
    static void attach(Camera& camera, const World& world);
    static void endTick(Camera& camera, bool snap) { camera.endTick(snap); }
    /// Whether a fade has ended, and its onDone has yet to be called.
    static bool hasFaded(const Camera& camera);
    static std::function<void()> takeOnFaded(Camera& camera) { return std::exchange(camera.onFaded_, {}); }
};

/// Calls the onDone of each fade that has ended.
void finishFades(World& world);
/// Drops every fade's onDone. Returns whether there was one.
bool clearFadeHandlers(World& world);

/// The camera that gives a pointer its place in the world: the topmost under it that has a background, or else the
/// main one.
const Camera& pointerCamera(const World& world, Point screen);
/// Whether a camera shows a component under a pointer, which is at `screen` on the canvas and `inWorld` in the world.
bool isUnderPointer(const World& world, const Component& component, Point screen, Point inWorld);

/// The bounds of what the cameras show of the world. Those with no background, such as a HUD's, are left out.
Rect viewOfAll(const World& world);

/// The bounds of a camera's world box and its view.
inline Aabb reachOf(const Camera& camera) {
    return Aabb::of(Rect{camera.worldX, camera.worldY, camera.worldWidth, camera.worldHeight}) |
           Aabb::of(camera.view());
}

} // namespace limner
