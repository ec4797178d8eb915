#include "collision.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "recording.hpp"
#include "solid/velocity.hpp"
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

/// The current scene's holes are closed as it moves; another's once they are half of it.
void sweepScenes(WorldState& state, const Scene& current) {
    if (state.visiting > 0) return;
    for (auto& [id, scene] : state.scenes)
        if (&scene != &current && scene.holes() > scene.count()) scene.sweep();
}

/// Whether it is wholly outside, and either has been inside or is heading further out.
bool hasLeft(Component& c, const Extent& inside) {
    const Extent box = extentOf(c);
    if (box.touches(inside)) return !ComponentAccess::entered(c, true);
    if (ComponentAccess::entered(c, false)) return true;
    // Its speeds tell its heading, unless something else moves it.
    const Point step = ComponentAccess::step(c);
    const Point speed = velocityOf(c);
    const Point heading{speed.x != 0 ? speed.x : step.x, speed.y != 0 ? speed.y : step.y};
    return (heading.x < 0 && box.right < inside.left) || (heading.x > 0 && inside.right < box.left) ||
           (heading.y < 0 && box.bottom < inside.top) || (heading.y > 0 && inside.bottom < box.top);
}

/// What few components need before they move. It may end or relocate the component.
void upkeep(WorldState& state, Component& c, const Extent& inside) {
    if (!ComponentAccess::age(c) || (c.destroyOutside && hasLeft(c, inside))) return c.destroy();
    if (c.solid != Solid::No || c.collide != Collide::No) state.bodies.note(c);
    ComponentAccess::animate(c);
}

/// Closes the tick for the places not yet closed, first moving those before `moving`. The same pass closes
/// the holes and notes the few components that need more work, so that the many are read only once.
void moveAndClose(WorldState& state, Scene& scene, std::size_t moving, bool cut, Recording& recording) {
    const double jumpLength = std::min(32.0, std::min(state.width, state.height) / 4.0);

    const Camera& camera = state.world.camera;
    const Extent inside = Extent::of(Rect{camera.worldX, camera.worldY, camera.worldWidth, camera.worldHeight}) |
                          Extent::of(camera.view());

    // A move may add, end or relocate any component, so each place is read afresh. Newcomers move from the next tick.
    std::size_t kept = state.closedPlaces;
    std::size_t moved = 0;
    for (std::size_t place = kept; place < scene.places().size(); ++place) {
        prefetchAhead(scene.places(), place);
        if (Component* c = scene.places()[place]; c && place < moving && ComponentAccess::needsUpkeep(*c))
            upkeep(state, *c, inside);
        if (Component* c = scene.places()[place]; c && place < moving && !ComponentAccess::isSteered(*c))
            ComponentAccess::move(*c);
        Component* c = scene.places()[place];
        if (!c) continue;
        if (state.visiting > 0) kept = place;
        if (kept != place) scene.moveDown(*c, place, kept);
        if (cut) ComponentAccess::cutTrail(*c);
        ComponentAccess::endMotion(*c, jumpLength, state.plainTypes.drawsItself(*c));
        if (ComponentAccess::isFixed(*c)) state.fixedPlaces.push_back(kept);
        if (ComponentAccess::drewItself(*c)) recording.own.push_back({kept, {}});
        ++kept;
        if (place < moving) moved = kept;
    }
    if (state.visiting == 0) scene.truncate(kept);
    state.closedPlaces = scene.places().size();
    if (moving > 0) state.notedPlaces = moved;
}

void holdFixed(const WorldState& state, const Scene& scene, const Camera& camera) {
    for (const std::size_t place : state.fixedPlaces) {
        Component* c = scene.places()[place];
        if (!c) continue;
        c->x = c->aX + camera.x;
        c->y = c->aY + camera.y;
    }
}

void refreshStatics(WorldState& state) {
    const World& world = state.world;
    for (auto& [id, statics] : state.statics)
        statics.refresh(id == world.fake.scene ? Extent::of(world.camera.view()).grown(32) : Extent());
    if (const StaticScene* shown = state.findStatic(world.fake.scene))
        for (const std::uint32_t place : shown->inView())
            if (Component* c = shown->scene.places()[place]) ComponentAccess::animate(*c);
}

void recordOwnDrawing(WorldState& state, const Scene& scene, Canvas& canvas) {
    Recording& recording = canvas.recording();
    recording.loose = recording.commands.size();
    const auto record = [&](Component* c) {
        const std::size_t first = recording.commands.size();
        resetCanvasState(canvas);
        if (c && !c->hidden) ComponentAccess::draw(*c, canvas);
        return Slice{first, recording.commands.size() - first};
    };
    for (Recording::Own& own : recording.own) own.commands = record(scene.places()[own.place]);

    const std::size_t dynamic = recording.own.size();
    if (Component* backdrop = state.world.fake.bgComm.get())
        recording.own.push_back({Recording::backdropPlace, record(backdrop)});
    if (const StaticScene* statics = state.findStatic(state.world.fake.scene))
        for (const std::uint32_t place : statics->inView())
            if (Component* c = statics->scene.places()[place]; c && ComponentAccess::drewItself(*c))
                recording.own.push_back({Recording::firstStaticPlace + place, record(c)});
    std::sort(recording.own.begin() + static_cast<std::ptrdiff_t>(dynamic), recording.own.end(),
              [](const Recording::Own& a, const Recording::Own& b) { return a.place < b.place; });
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
    if (update) update(deltaTime());

    Scene& current = state.scenes.try_emplace(scene, *this).first->second;
    const bool cut = state.stepped != &current;
    state.stepped = &current;
    state.steppedId = scene;
    if (cut) state.notedPlaces = 0;
    sweepScenes(state, current);
    state.tweens.beforeMotion(current);
    state.closedPlaces = 0;
    state.fixedPlaces.clear();
    moveAndClose(state, current, current.places().size(), cut, canvas.recording());
    state.tweens.afterMotion();
    refreshStatics(state);
    state.bodies.resolve();
    state.planes.tick(state.steppedId);
    moveAndClose(state, current, 0, cut, canvas.recording()); // for what was added since

    camera.settle(cut);
    holdFixed(state, current, camera);
    recordOwnDrawing(state, current, canvas);
    recycle(state.groups);
    ++state.frameNo;
}

} // namespace limner
