#pragma once

#include <limner/component.hpp>

#include <cstdint>

namespace limner {

/// What solid collision remembers of a component that is solid or collides.
struct Body : Link {
    /// What a tick's move ended in.
    struct Contacts {
        bool ground = false;
        bool slope = false; ///< Whether that ground is one.
        bool ceiling = false;
        bool crushed = false;
        std::int8_t wall = 0;
        Ref<> carrier; ///< That ground, if it is a component.
    };

    static Body* of(const Component& c) {
        return find<Body>(c, Role::Body, [](const Body&) { return true; });
    }

    bool seen = false;     ///< By this tick, so that it is still in the scene.
    bool resolved = false; ///< Whether `motion` is final for this tick.
    bool dropping = false;
    Point from; ///< Where the last tick left it, or where it has jumped to since.
    Point motion;
    Contacts contacts;
};

} // namespace limner
