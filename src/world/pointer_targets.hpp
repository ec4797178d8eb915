#pragma once

#include "component_list.hpp"

#include <limner/component.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace limner {

/// The handlers that a component has for the mouse and fingers.
struct PointerHandlers {
    std::function<void(Component&, const Pointer&)> press, release, drag;
    std::function<void(Component&, bool)> hover;
};

/// The components that have such handlers. Each pointer's events go to the topmost that shows under it.
class PointerTargets {
public:
    explicit PointerTargets(World& world) : world_(world) {}

    /// Call when a component joins a scene or gets a handler. One with no handlers is ignored.
    void add(Component& c);
    /// Call when a tick's input has been delivered.
    void dispatch();

private:
    /// The mouse or a finger, in this tick.
    struct Reading {
        std::optional<std::int64_t> finger;
        Point screen;
        bool pressed, released;
    };
    /// A press that began on a component, and has yet to end.
    struct Grip {
        std::optional<std::int64_t> finger;
        Ref<> held;
        Point last;
    };

    Component* topmostAt(Point screen) const;
    /// A place on the canvas, in the coordinates of the component's own x and y.
    Point placeFor(const Component& c, Point screen) const;
    void cancelLostGrips();
    void hover(Component* now);
    void follow(const Reading& pointer);

    World& world_;
    ComponentList targets_;
    std::vector<Grip> grips_;
    Ref<> hovered_;
};

} // namespace limner
