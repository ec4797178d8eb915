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
#include <utility>

namespace limner {
namespace {

void resetCanvasState(Canvas& canvas) {
    static_cast<CanvasState&>(canvas) = {};
    canvas.recording().saved.clear();
}

void clearCanvas(Canvas& canvas) {
    canvas.recording().clear();
    resetCanvasState(canvas);
}

/// The current scene is compacted while it moves. Another is compacted once over half of it is holes, unless it shows.
void sweepScenes(WorldState& state, const Scene& current) {
    if (state.visiting > 0) return;
    for (auto& [id, scene] : state.scenes)
        if (&scene != &current && scene.holes() > scene.count() && !state.stack.isCovered(scene)) scene.sweep();
}

void pinFixedComponents(const WorldState& state, const Scene& scene, Point corner) {
    for (const std::size_t slot : state.stepped.fixedSlots) {
        Component* c = scene.slots()[slot];
        if (!c) continue;
        c->x = c->aX + corner.x;
        c->y = c->aY + corner.y;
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

Slice recordDrawing(WorldState& state, Component* c, Canvas& canvas) {
    const std::size_t first = canvas.recording().commands.size();
    resetCanvasState(canvas);
    state.noteWrites();
    if (c && !c->hidden) ComponentAccess::draw(*c, canvas);
    return {first, canvas.recording().commands.size() - first};
}

void recordCustomDrawing(WorldState& state, const Scene& scene, Canvas& canvas) {
    Recording& recording = canvas.recording();
    recording.gameCommands = recording.commands.size();
    for (Recording::CustomDraw& draw : recording.customDraws)
        draw.commands = recordDrawing(state, scene.slots()[draw.slot], canvas);
}

void recordStaticDrawing(WorldState& state, Canvas& canvas) {
    Recording& recording = canvas.recording();
    const auto record = [&](Component* c) { return recordDrawing(state, c, canvas); };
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

/// Runs one tick of the top scene. The game's own `update`, the cameras and the static layer belong to the base.
void tickScene(WorldState& state, const Update& update) {
    World& world = state.world;
    const bool isBase = state.stack.size() == 1;
    const auto sceneNow = [&]() -> Scene& { return state.scenes.try_emplace(world.scene, world).first->second; };
    state.stack.beginTick();
    state.epochs.invalidate();
    clearCanvas(world.canvas);
    state.input.deliver();
    state.pointerTargets.dispatch();
    state.timers.tick({&sceneNow(), state.stack.topNumber(), isBase});
    if (isBase) finishFades(world);
    state.epochs.invalidate();
    if (isBase && update) update(world.deltaTime());
    if (const auto options = state.stack.top() ? state.stack.top()->options : nullptr; options && options->update)
        options->update(world.deltaTime());

    Scene& current = sceneNow();
    SteppedScene& stepped = state.stepped;
    const bool sceneChanged = std::exchange(stepped.scene, &current) != &current;
    stepped.id = world.scene;
    if (sceneChanged) stepped.trackedSlots = 0;
    sweepScenes(state, current);
    if (state.navigation) state.navigation->steer(current);
    state.tweens.beforeMotion(current);
    stepped.processedSlots = 0;
    stepped.fixedSlots.clear();
    state.noteWrites();
    moveComponents(state, current, sceneChanged);
    if (state.tweens.advance({&current, state.stack.topNumber(), isBase})) state.noteWrites();
    if (isBase) refreshStatics(state);
    state.attachments.placeSolids();
    state.bodies.resolve();
    state.attachments.placeAll();
    if (state.sensors.tick()) state.attachments.placeAll();
    state.bodies.destroySpent();
    state.planes.tick(stepped.id);
    recordAddedComponents(state, current, sceneChanged);

    if (isBase)
        for (Camera* each : state.cameras) CameraAccess::endTick(*each, sceneChanged);
    pinFixedComponents(state, current, isBase ? Point{world.camera.x, world.camera.y} : Point{});
    state.lights.tick();
    state.epochs.invalidate();
    recordCustomDrawing(state, current, world.canvas);
    if (isBase) recordStaticDrawing(state, world.canvas);
    recycle(state.groups);
    state.crowdWasLeftAlone = isBase && state.crowdRevision == state.revision;
    ++state.sceneTicks;
    if (isBase) ++state.frameNo;
}

/// Input goes on being delivered, so that a pause's presses do not pile up for the game. What the last tick drew stays.
void tickPaused(WorldState& state) {
    World& world = state.world;
    state.input.deliverInPause();
    const auto handler = world.whilePaused; // a copy, since it may replace itself
    if (!handler || !state.stack.isPaused()) return;

    // What it draws goes to the front canvas, and so shows over everything, for this tick.
    struct Redirection {
        Recording& first;
        Recording& second;
        ~Redirection() { std::swap(first, second); }
    } const redirection{world.canvas.recording(), state.front.recording()};
    std::swap(redirection.first, redirection.second);
    resetCanvasState(world.canvas);
    handler();
}

} // namespace

void World::step(const Update& update) {
    WorldState& state = *state_;
    if (state.ticking > 0) return report("step() did nothing: it was called from inside a tick");
    const InProgress ticking(state.ticking);

    state.noteWrites();
    state.epochs.invalidate();
    clearCanvas(state.front);
    if (state.tap) state.tap->beforeTick();
    if (state.interface) state.interface->update();
    state.stack.applyChanges();
    state.timers.tick({});

    int due = state.stack.advanceClocks();
    if (due == 0 && (state.stack.isPaused() || state.stack.isBeingCovered())) tickPaused(state);
    if (state.stack.size() > 1) state.observer = nullptr;
    for (; due > 0; due = state.stack.isPaused() || state.stack.hasRequest() ? 0 : due - 1) tickScene(state, update);

    if (state.tweens.hasRealTime()) {
        state.tweens.advance({});
        state.noteWrites();
    }
    if (state.interface) state.interface->draw(state.front);
    resetCanvasState(state.front);
    state.stack.drawTransition(state.front);
    state.epochs.invalidate();
    ++state.realTicks;
    if (state.tap) state.tap->afterTick();
}

} // namespace limner
