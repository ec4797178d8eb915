#include "cameras.hpp"

#include "timers.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// How many cameras a world makes before it reuses removed ones.
constexpr std::size_t poolSize = 64;

/// Moves a camera to the end of the pool, where it is the last to be reused.
void reuseLast(WorldState& state, const Camera& camera) {
    auto& made = state.madeCameras;
    const auto found = std::find_if(made.begin(), made.end(), [&](const auto& each) { return each.get() == &camera; });
    std::rotate(found, found + 1, made.end());
}

Camera& unusedCamera(WorldState& state) {
    if (state.madeCameras.size() < poolSize) return *state.madeCameras.emplace_back(std::make_unique<Camera>());
    Camera& oldest = **std::find_if(state.madeCameras.begin(), state.madeCameras.end(), [&](const auto& each) {
        return std::count(state.cameras.begin(), state.cameras.end(), each.get()) == 0;
    });
    reuseLast(state, oldest);
    return oldest = {};
}

/// Whether it hides the cameras beneath it, if only in part.
bool hasBackground(const World& world, const Camera& camera) {
    return &camera == &world.camera || (camera.background ? camera.background->a > 0 : camera.viewport.has_value());
}

} // namespace

void CameraAccess::attach(Camera& camera, const World& world) {
    camera.canvas_ = {static_cast<double>(world.width()), static_cast<double>(world.height())};
    camera.tickRate_ = world.internals().tickRate;
}

bool CameraAccess::hasFaded(const Camera& camera) {
    return camera.onFaded_ && camera.fade_.elapsed + tickEpsilon >= std::max(camera.fade_.length, 1.0);
}

Camera& World::addCamera(std::optional<Rect> viewport) {
    Camera& added = unusedCamera(*state_);
    added.viewport = viewport;
    CameraAccess::attach(added, *this);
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
    if (std::erase(state_->cameras, &added) == 0) return;
    reuseLast(*state_, added);
    CameraAccess::takeOnFaded(added);
}

void finishFades(World& world) {
    // A handler may add and remove cameras, so the search starts again after each.
    const std::vector<Camera*>& cameras = world.internals().cameras;
    const auto next = [&] {
        return std::find_if(cameras.begin(), cameras.end(),
                            [](const Camera* each) { return CameraAccess::hasFaded(*each); });
    };
    for (auto faded = next(); faded != cameras.end(); faded = next()) CameraAccess::takeOnFaded (**faded)();
}

bool clearFadeHandlers(World& world) {
    if (CameraAccess::takeOnFaded(world.camera)) return true;
    const auto& made = world.internals().madeCameras;
    return std::any_of(made.begin(), made.end(),
                       [](const auto& each) { return CameraAccess::takeOnFaded(*each) != nullptr; });
}

const Camera& pointerCamera(const World& world, Point screen) {
    const std::vector<Camera*>& cameras = world.internals().cameras;
    const auto found = std::find_if(cameras.rbegin(), cameras.rend(), [&](const Camera* each) {
        return hasBackground(world, *each) && each->covers(screen);
    });
    return found == cameras.rend() ? world.camera : **found;
}

bool isUnderPointer(const World& world, const Component& component, Point screen, Point inWorld) {
    const Camera& lowest = pointerCamera(world, screen);
    for (auto above = world.internals().cameras.rbegin(); *above != &lowest; ++above) {
        const Camera& camera = **above;
        if (camera.draws(component.layer) && camera.covers(screen) && component.contains(camera.toWorld(screen)))
            return true;
    }
    return lowest.draws(component.layer) && (!lowest.viewport || lowest.covers(screen)) && component.contains(inWorld);
}

Rect viewOfAll(const World& world) {
    Aabb all;
    for (const Camera* camera : world.internals().cameras)
        if (!camera->hidden && hasBackground(world, *camera)) all = all | Aabb::of(camera->view());
    return all.empty() ? world.camera.view() : all.rect();
}

} // namespace limner
