#include "cameras.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "motion.hpp"
#include "recording.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/world.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace limner {
namespace {

void resetCanvasState(Canvas& canvas) {
    static_cast<CanvasState&>(canvas) = {};
    canvas.recording().saved.clear();
}

/// The current scene is compacted while it moves. Another scene is compacted once over half of it is holes.
void sweepScenes(WorldState& state, const Scene& current) {
    if (state.visiting > 0) return;
    for (auto& [id, scene] : state.scenes)
        if (&scene != &current && scene.holes() > scene.count()) scene.sweep();
}

void pinFixedComponents(const WorldState& state, const Scene& scene, const Camera& camera) {
    for (const std::size_t slot : state.fixedSlots) {
        Component* c = scene.slots()[slot];
        if (!c) continue;
        c->x = c->aX + camera.x;
        c->y = c->aY + camera.y;
    }
}

void refreshStatics(WorldState& state) {
    const World& world = state.world;
    if (state.statics.empty()) return;
    std::array<Aabb, World::maxCameras> views;
    std::size_t count = 0;
    for (const Camera* camera : state.cameras)
        if (camera->draws(world.fake.layer)) views[count++] = Aabb::of(camera->view()).expanded(32);
    for (auto& [id, statics] : state.statics)
        statics.refresh(std::span(views).first(id == world.fake.scene ? count : 0));
    if (const StaticScene* shown = state.findStatic(world.fake.scene))
        for (const std::uint32_t slot : shown->inView())
            if (Component* c = shown->scene.slots()[slot]) ComponentAccess::animate(*c);
}

void recordCustomDrawing(WorldState& state, const Scene& scene, Canvas& canvas) {
    Recording& recording = canvas.recording();
    recording.gameCommands = recording.commands.size();
    const auto record = [&](Component* c) {
        const std::size_t first = recording.commands.size();
        resetCanvasState(canvas);
        state.noteWrites();
        if (c && !c->hidden) ComponentAccess::draw(*c, canvas);
        return Slice{first, recording.commands.size() - first};
    };
    for (Recording::CustomDraw& draw : recording.customDraws) draw.commands = record(scene.slots()[draw.slot]);

    const std::size_t dynamic = recording.customDraws.size();
    if (Component* backdrop = state.world.fake.bgComm.get())
        recording.customDraws.push_back({Recording::backdropSlot, record(backdrop)});
    if (const StaticScene* statics = state.findStatic(state.world.fake.scene))
        for (const std::uint32_t slot : statics->inView())
            if (Component* c = statics->scene.slots()[slot]; c && ComponentAccess::drewItself(*c))
                recording.customDraws.push_back({Recording::firstStaticSlot + slot, record(c)});
    std::sort(recording.customDraws.begin() + static_cast<std::ptrdiff_t>(dynamic), recording.customDraws.end(),
              [](const Recording::CustomDraw& a, const Recording::CustomDraw& b) { return a.slot < b.slot; });
}

void recycle(std::vector<std::weak_ptr<Members>>& groups) {
    for (std::size_t i = 0; i < groups.size(); ++i)
        if (const auto members = groups[i].lock()) members->recycle();
    std::erase_if(groups, [](const std::weak_ptr<Members>& group) { return group.expired(); });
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
    finishFades(*this);
    if (update) update(deltaTime());

    Scene& current = state.scenes.try_emplace(scene, *this).first->second;
    const bool sceneChanged = state.stepped != &current;
    state.stepped = &current;
    state.steppedId = scene;
    if (sceneChanged) state.trackedSlots = 0;
    sweepScenes(state, current);
    state.tweens.beforeMotion(current);
    state.processedSlots = 0;
    state.fixedSlots.clear();
    state.noteWrites();
    moveComponents(state, current, sceneChanged);
    if (state.tweens.afterMotion()) state.noteWrites();
    refreshStatics(state);
    state.bodies.resolve();
    state.planes.tick(state.steppedId);
    recordAddedComponents(state, current, sceneChanged);

    for (Camera* each : state.cameras) CameraAccess::endTick(*each, sceneChanged);
    pinFixedComponents(state, current, camera);
    state.lights.tick();
    recordCustomDrawing(state, current, canvas);
    recycle(state.groups);
    state.crowdWasLeftAlone = state.crowdRevision == state.revision;
    ++state.frameNo;
}

} // namespace limner
