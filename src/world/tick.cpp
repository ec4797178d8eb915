#include "cameras.hpp"
#include "collision.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "recording.hpp"
#include "solid/velocity.hpp"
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

/// Whether a component is fully outside, and either has been inside or is heading further out. `inside` is the main
/// camera's reach, and each added camera that draws the component has its own.
bool hasLeftWorld(const WorldState& state, Component& c, const Aabb& inside) {
    const auto forEveryReach = [&](auto holds) {
        return holds(inside) && std::all_of(state.cameras.begin() + 1, state.cameras.end(), [&](const Camera* added) {
                   return !added->draws(c.layer) || holds(reachOf(*added));
               });
    };
    const Aabb box = aabbOf(c);
    if (!forEveryReach([&](const Aabb& reach) { return !box.touches(reach); }))
        return !ComponentAccess::entered(c, true);
    if (ComponentAccess::entered(c, false)) return true;
    // The heading comes from its velocity or, if that is zero, from its last move.
    const Point step = ComponentAccess::lastMove(c);
    const Point speed = velocityOf(c);
    const Point heading{speed.x != 0 ? speed.x : step.x, speed.y != 0 ? speed.y : step.y};
    return forEveryReach([&](const Aabb& reach) {
        return (heading.x < 0 && box.right < reach.left) || (heading.x > 0 && reach.right < box.left) ||
               (heading.y < 0 && box.bottom < reach.top) || (heading.y > 0 && reach.bottom < box.top);
    });
}

/// The work that few components need before they move. It may delete or relocate the component.
void upkeep(WorldState& state, Component& c, const Aabb& inside) {
    if (!ComponentAccess::age(c) || (c.destroyOutside && hasLeftWorld(state, c, inside))) return c.destroy();
    if (c.solid != Solid::No || c.collide != Collide::No) state.bodies.track(c);
    ComponentAccess::animate(c);
}

/// Moves the components in the slots before `moving`, and records the motion of every slot not yet processed in this
/// tick. The same pass compacts the scene and lists the fixed and custom-drawn components, so that each component is
/// read only once.
void moveComponents(WorldState& state, Scene& scene, std::size_t moving, bool sceneChanged, Recording& recording) {
    const double jumpLength = std::min(32.0, std::min(state.width, state.height) / 4.0);

    const Aabb inside = reachOf(state.world.camera);

    // A move may add, delete or relocate any component, so each slot is read again. New components first move in the
    // next tick.
    std::size_t kept = state.processedSlots;
    std::size_t moved = 0;
    for (std::size_t slot = kept; slot < scene.slots().size(); ++slot) {
        prefetchAhead(scene.slots(), slot);
        if (Component* c = scene.slots()[slot]; c && slot < moving && ComponentAccess::needsUpkeep(*c))
            upkeep(state, *c, inside);
        if (Component* c = scene.slots()[slot]; c && slot < moving && !ComponentAccess::isSteered(*c))
            ComponentAccess::move(*c);
        Component* c = scene.slots()[slot];
        if (!c) continue;
        if (state.visiting > 0) kept = slot;
        if (kept != slot) scene.moveDown(*c, slot, kept);
        if (sceneChanged) ComponentAccess::markTeleport(*c);
        ComponentAccess::endMotion(*c, jumpLength, state.plainTypes.drawsItself(*c));
        if (ComponentAccess::isFixed(*c)) state.fixedSlots.push_back(kept);
        if (ComponentAccess::drewItself(*c)) recording.customDraws.push_back({kept, {}});
        ++kept;
        if (slot < moving) moved = kept;
    }
    if (state.visiting == 0) scene.truncate(kept);
    state.processedSlots = scene.slots().size();
    if (moving > 0) state.trackedSlots = moved;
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
    moveComponents(state, current, current.slots().size(), sceneChanged, canvas.recording());
    state.tweens.afterMotion();
    refreshStatics(state);
    state.bodies.resolve();
    state.planes.tick(state.steppedId);
    moveComponents(state, current, 0, sceneChanged, canvas.recording()); // for components added since the first pass

    for (Camera* each : state.cameras) CameraAccess::endTick(*each, sceneChanged);
    pinFixedComponents(state, current, camera);
    state.lights.tick();
    recordCustomDrawing(state, current, canvas);
    recycle(state.groups);
    ++state.frameNo;
}

} // namespace limner
