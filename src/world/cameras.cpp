#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// How many cameras a world makes before it reuses removed ones.
constexpr std::size_t poolSize = 64;

/// Moves a camera to the end of the pool, where it is the last to be reused.
void reuseLast(WorldState& state, const Camera& camera) {
    const auto found = std::ranges::find(state.madeCameras, &camera, &std::unique_ptr<Camera>::get);
    std::rotate(found, found + 1, state.madeCameras.end());
}

Camera& unusedCamera(WorldState& state) {
    if (state.madeCameras.size() < poolSize) return *state.madeCameras.emplace_back(std::make_unique<Camera>());
    Camera& oldest = **std::ranges::find_if(
        state.madeCameras, [&](const auto& each) { return std::ranges::count(state.cameras, each.get()) == 0; });
    reuseLast(state, oldest);
    return oldest = {};
}

} // namespace

Camera& World::addCamera(std::optional<Rect> viewport) {
    Camera& added = unusedCamera(*state_);
    added.viewport = viewport;
    added.canvas_ = camera.canvas_;
    added.shakeLength_ = camera.shakeLength_;
    added.worldX = camera.worldX;
    added.worldY = camera.worldY;
    added.worldWidth = camera.worldWidth;
    added.worldHeight = camera.worldHeight;
    if (state_->cameras.size() < maxCameras)
        state_->cameras.push_back(&added);
    else
        report("addCamera() gave a camera that draws nothing: there are " + std::to_string(maxCameras) +
               " already, which is the most. Call removeCamera() for those that are finished with");
    return added;
}

void World::removeCamera(Camera& added) {
    if (&added == &camera) return report("removeCamera() did nothing: it was given the main camera. Set its `hidden`");
    if (std::erase(state_->cameras, &added) > 0) reuseLast(*state_, added);
}

} // namespace limner
