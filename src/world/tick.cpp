#include "component_access.hpp"
#include "recording.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/world.hpp>

#include <algorithm>

namespace limner {
namespace {

void resetCanvasState(Canvas& canvas) {
    static_cast<CanvasState&>(canvas) = {};
    canvas.recording().saved.clear();
}

/// The current scene is swept whenever it has a hole, since the tick walks it anyway; others once half is holes.
void sweepScenes(WorldState& state, const Scene& current) {
    if (state.visiting > 0) return;
    for (auto& [id, scene] : state.scenes)
        if (&scene == &current || scene.holes() > scene.count()) scene.sweep();
}

/// Closes the tick for the places not yet closed, first moving those before `moving`. The same pass notes the few
/// components that need more work, so that the many are read only once.
void moveAndClose(WorldState& state, const Scene& scene, std::size_t moving, bool cut, Recording& recording) {
    const double jumpLength = std::min(32.0, std::min(state.width, state.height) / 4.0);

    const std::type_info* lastPlain = &typeid(Component);
    const auto drawsItself = [&](const Component& c) {
        if (ComponentAccess::hasDrawer(c)) return true;
        const std::type_info* type = &typeid(c);
        if (type == lastPlain) return false;
        if (std::find(state.plainTypes.begin(), state.plainTypes.end(), type) == state.plainTypes.end()) return true;
        lastPlain = type;
        return false;
    };

    // A move may add, end or relocate any component, so each place is read afresh. Newcomers move from the next tick.
    for (std::size_t place = state.closedPlaces; place < scene.places().size(); ++place) {
        prefetchAhead(scene.places(), place);
        if (Component* c = scene.places()[place]; c && place < moving) ComponentAccess::move(*c);
        Component* c = scene.places()[place];
        if (!c) continue;
        if (cut) c->jumped();
        ComponentAccess::endMotion(*c, jumpLength, drawsItself(*c));
        if (ComponentAccess::isFixed(*c)) state.fixedPlaces.push_back(place);
        if (ComponentAccess::drewItself(*c)) recording.own.push_back({place, {}});
    }
    state.closedPlaces = scene.places().size();
}

void holdFixed(const WorldState& state, const Scene& scene, const Camera& camera) {
    for (const std::size_t place : state.fixedPlaces) {
        Component* c = scene.places()[place];
        if (!c) continue;
        c->x = c->aX + camera.x;
        c->y = c->aY + camera.y;
    }
}

void recordOwnDrawing(const Scene& scene, Canvas& canvas) {
    Recording& recording = canvas.recording();
    recording.loose = recording.commands.size();
    for (Recording::Own& own : recording.own) {
        Component* c = scene.places()[own.place];
        if (!c || c->hidden) continue;
        resetCanvasState(canvas);
        const std::size_t first = recording.commands.size();
        ComponentAccess::draw(*c, canvas);
        own.commands = {first, recording.commands.size() - first};
    }
}

} // namespace

void World::step(const Update& update) {
    WorldState& state = *state_;
    if (state.ticking > 0) return report("step() did nothing: it was called from inside a tick");
    const InProgress ticking(state.ticking);

    canvas.recording().clear();
    resetCanvasState(canvas);
    state.input.deliver();
    state.timers.tick();
    if (update) update(deltaTime());

    Scene& current = state.scenes.try_emplace(scene, *this).first->second;
    const bool cut = state.stepped != &current;
    state.stepped = &current;
    sweepScenes(state, current);
    state.tweens.beforeMotion(current);
    state.closedPlaces = 0;
    state.fixedPlaces.clear();
    moveAndClose(state, current, current.places().size(), cut, canvas.recording());
    state.tweens.afterMotion();
    moveAndClose(state, current, 0, cut, canvas.recording()); // for what a tween's end has added

    camera.settle(cut);
    holdFixed(state, current, camera);
    recordOwnDrawing(current, canvas);
    ++state.frameNo;
}

} // namespace limner
