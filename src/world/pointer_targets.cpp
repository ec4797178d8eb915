#include "pointer_targets.hpp"

#include "cameras.hpp"
#include "component_access.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <tuple>

namespace limner {
namespace {

template <class Handler>
void setHandler(Component& c, Handler PointerHandlers::* which, Handler handler) {
    // They are replaced together, since a call in progress shares the old ones.
    std::shared_ptr<const PointerHandlers>& own = ComponentAccess::pointerHandlers(c);
    auto changed = own ? std::make_shared<PointerHandlers>(*own) : std::make_shared<PointerHandlers>();
    (*changed).*which = std::move(handler);
    const bool any = changed->press || changed->release || changed->drag || changed->hover;
    own = any ? std::move(changed) : nullptr;
    if (World* world = c.world()) world->internals().pointerTargets.add(c);
}

template <class Handler, class Argument>
void call(Component& c, Handler PointerHandlers::* which, const Argument& argument) {
    if (const auto handlers = ComponentAccess::pointerHandlers(c); handlers && (*handlers).*which)
        ((*handlers).*which)(c, argument);
}

/// The index of the last camera that draws a layer at that place, or 0.
std::size_t cameraFor(const WorldState& state, int layer, Point screen) {
    std::size_t index = state.cameras.size() - 1;
    while (index > 0 && !(state.cameras[index]->draws(layer) && state.cameras[index]->covers(screen))) --index;
    return index;
}

} // namespace

void Component::onPress(std::function<void(Component&, const Pointer&)> handler) {
    setHandler(*this, &PointerHandlers::press, std::move(handler));
}

void Component::onRelease(std::function<void(Component&, const Pointer&)> handler) {
    setHandler(*this, &PointerHandlers::release, std::move(handler));
}

void Component::onDrag(std::function<void(Component&, const Pointer&)> handler) {
    setHandler(*this, &PointerHandlers::drag, std::move(handler));
}

void Component::onHover(std::function<void(Component&, bool)> handler) {
    setHandler(*this, &PointerHandlers::hover, std::move(handler));
}

void PointerTargets::add(Component& c) {
    if (ComponentAccess::hasPointerHandlers(c)) targets_.add(c);
}

Point PointerTargets::placeFor(const Component& c, Point screen) const {
    const WorldState& state = world_.internals();
    if (ComponentAccess::isFixed(c)) return screen + Point{c.x - c.aX, c.y - c.aY};
    return state.stack.size() > 1 ? screen : state.cameras[cameraFor(state, c.layer, screen)]->toWorld(screen);
}

Component* PointerTargets::topmostAt(Point screen) const {
    WorldState& state = world_.internals();
    if (state.interface && state.interface->covers(screen)) return nullptr;
    const Scene* scene = state.find(world_.scene);
    const StaticScene* statics = state.runningStatics();
    const Point inWorld = pointerCamera(world_, screen).toWorld(screen);

    Component* topmost = nullptr;
    std::tuple<std::size_t, int, bool, int, double, std::uint32_t> highest; // the drawing order
    for (const ComponentList::Entry& entry : targets_.entries()) {
        Component* c = entry.target();
        if (!c || c->hidden || !(c->alpha > 0)) continue;
        const bool moves = scene && scene->has(*c);
        if (!moves && !(statics && statics->scene.has(*c))) continue;
        const bool onScreen = ComponentAccess::isFixed(*c) || state.stack.size() > 1;
        if (onScreen ? !c->contains(placeFor(*c, screen)) : !isUnderPointer(world_, *c, screen, inWorld)) continue;

        const int layer = moves ? c->layer : world_.fake.layer;
        const bool byY = moves && std::count(state.layersByY.begin(), state.layersByY.end(), layer) > 0;
        const std::tuple order(cameraFor(state, layer, screen), layer, moves, int{c->layer},
                               byY ? c->box().bottom() : 0, (moves ? *scene : statics->scene).slot(*c));
        if (topmost && order < highest) continue;
        topmost = c;
        highest = order;
    }
    return topmost;
}

void PointerTargets::dispatch() {
    if (targets_.empty()) return;
    targets_.prune(world_, ComponentAccess::hasPointerHandlers);

    cancelLostGrips();
    const Mouse& mouse = world_.mouse;
    const bool isLifted = world_.device() == Device::Touch && !mouse.down; // a finger hovers only while it is down
    hover(isLifted || !world_.internals().input.hasPointed() ? nullptr : topmostAt(mouse.screen));
    follow({{}, mouse.screen, mouse.pressed(MouseButton::Left), mouse.released(MouseButton::Left)});
    for (std::size_t i = 0; i < world_.touches.size(); ++i)
        if (const Touch touch = world_.touches[i]; !touch.primary)
            follow({touch.id, touch.screen, touch.pressed, touch.released});
}

/// A press that ended while the game stood still is no click, but its component must still hear that it is over.
void PointerTargets::cancelLostGrips() {
    const Mouse& mouse = world_.mouse;
    const auto isLost = [&](const Grip& grip) {
        const auto isIt = [&](const Touch& touch) { return touch.id == grip.finger; };
        if (grip.finger) return std::none_of(world_.touches.begin(), world_.touches.end(), isIt);
        return !mouse.down && (!mouse.released(MouseButton::Left) || world_.internals().input.hasResumed());
    };
    for (auto grip = grips_.begin(); (grip = std::find_if(grips_.begin(), grips_.end(), isLost)) != grips_.end();) {
        const Grip lost = std::exchange(*grip, {});
        grips_.erase(grip);
        if (!lost.held) continue;
        const Point at = ComponentAccess::isFixed(*lost.held) ? placeFor(*lost.held, lost.last) : lost.last;
        call(*lost.held, &PointerHandlers::release, Pointer{at.x, at.y, 0, 0, false});
    }
}

void PointerTargets::hover(Component* now) {
    if (hovered_.get() == now) return;
    const Ref<> before = std::exchange(hovered_, now ? Ref<>(*now) : Ref<>());
    if (before) call(*before, &PointerHandlers::hover, false);
    if (hovered_) call(*hovered_, &PointerHandlers::hover, true);
}

void PointerTargets::follow(const Reading& pointer) {
    const auto isIts = [&](const Grip& grip) { return grip.finger == pointer.finger; };
    const auto tell = [&](Component& c, auto which, Point moved) {
        const Point at = placeFor(c, pointer.screen);
        call(c, which, Pointer{at.x, at.y, moved.x, moved.y, c.contains(at)});
    };
    if (pointer.pressed) {
        std::erase_if(grips_, isIts);
        Component* c = topmostAt(pointer.screen);
        if (!c) return;
        grips_.push_back(
            {pointer.finger, *c, ComponentAccess::isFixed(*c) ? pointer.screen : placeFor(*c, pointer.screen)});
        tell(*c, &PointerHandlers::press, {});
    }

    const auto grip = std::find_if(grips_.begin(), grips_.end(), isIts);
    if (grip == grips_.end() || !grip->held) return;
    const Ref<> held = grip->held;
    const Point now = ComponentAccess::isFixed(*held) ? pointer.screen : placeFor(*held, pointer.screen);
    const Point moved = now - std::exchange(grip->last, now);
    if (pointer.released) grips_.erase(grip);
    if (moved != Point{}) tell(*held, &PointerHandlers::drag, moved);
    if (pointer.released && held) tell(*held, &PointerHandlers::release, {});
}

} // namespace limner
