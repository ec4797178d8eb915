#pragma once

#include <limner/component.hpp>

#include <cstdint>

namespace limner {

class Bodies;

/// The collision state of a component that is solid or collides.
struct Body : Link {
    /// What the body touched at the end of its last move.
    struct Contacts {
        bool ground = false;
        double slope = 0; ///< The ground's rise over its run.
        bool ceiling = false;
        bool crushed = false;
        std::int8_t wall = 0;
        Ref<> carrier;        ///< The ground, if it is a component.
        bool carried = false; ///< Whether the carrier moves it. False in a top-down game.
    };

    static Body* of(const Component& c) {
        return find<Body>(c, Role::Body, [](const Body&) { return true; });
    }

    const Bodies* owner = nullptr;
    bool seen = false;     ///< Tracked in this tick. A body in another scene is not, and keeps its contacts.
    bool resolved = false; ///< Whether `motion` is final for this tick.
    bool dropping = false;
    Point from; ///< Where its move starts: the last tick's end, or a teleport since.
    Rect box;   ///< Relative to `from`.
    Point motion;
    Contacts contacts;
};

} // namespace limner
