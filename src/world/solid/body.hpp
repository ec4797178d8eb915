#pragma once

#include <limner/component.hpp>

#include <cstdint>

namespace limner {

class Bodies;

/// What solid collision remembers of a component that is solid or collides.
struct Body : Link {
    /// What a tick's move ended in.
    struct Contacts {
        bool ground = false;
        double slope = 0; ///< Of that ground: its rise over its run.
        bool ceiling = false;
        bool crushed = false;
        std::int8_t wall = 0;
        Ref<> carrier;        ///< That ground, if it is a component.
        bool carried = false; ///< Whether it bears on that, as one seen from above does not.
    };

    static Body* of(const Component& c) {
        return find<Body>(c, Role::Body, [](const Body&) { return true; });
    }

    const Bodies* owner = nullptr;
    bool seen = false;     ///< By this tick. One in another scene is not, and keeps its contacts.
    bool resolved = false; ///< Whether `motion` is final for this tick.
    bool dropping = false;
    Point from; ///< Where the last tick left it, or where it has jumped to since.
    Rect box;   ///< From there.
    Point motion;
    Contacts contacts;
};

} // namespace limner
