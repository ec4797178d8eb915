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
        bool landed = false; ///< Whether it came down on that ground, or walks, and so goes on hitting it.
        double slope = 0;    ///< The ground's rise over its run.
        bool ceiling = false;
        bool crushed = false;
        std::int8_t wall = 0;
        Ref<> carrier;        ///< The ground, if it is a component.
        bool carried = false; ///< Whether the carrier moves it. False in a top-down game.
    };

    /// What move::platformer() remembers, in one word, which a room can send.
    struct Jumping {
        unsigned coyote : 10 = 0; ///< The ticks left in which it may jump.
        unsigned buffer : 10 = 0; ///< The ticks left in which the last press counts.
        unsigned airJumps : 4 = 0;
        unsigned held : 1 = 0;
        unsigned rising : 1 = 0; ///< Whether letting go cuts its rise short.
        unsigned unused : 6 = 0;
    };

    static Body* of(const Component& c) {
        return find<Body>(c, Role::Body, [](const Body&) { return true; });
    }

    /// The body that carries this one, or null.
    const Body* carrier() const { return contacts.carried && contacts.carrier ? of(*contacts.carrier) : nullptr; }

    const Bodies* owner = nullptr;
    std::uint64_t serial = 0; ///< It rises along the list of bodies.
    std::uint32_t gridId = 0; ///< Its place among the solids, during resolve().
    bool placed = true;       ///< Whether it is new in this tick, or was teleported.
    bool waiting = false;     ///< Whether it is about to move, after those that it pushes.
    bool cramped = false;     ///< Whether it has grown where there is no room, and collides at its old size.
    bool seen = false;        ///< Tracked in this tick. A body in another scene is not, and keeps its contacts.
    bool resolved = false;    ///< Whether `motion` is final for this tick.
    bool dropping = false;
    Point from;       ///< Where its move starts: the last tick's end, or a teleport since.
    Rect box;         ///< Relative to `from`.
    Point fitted;     ///< The size that it last moved at.
    double angle = 0; ///< At the last tick's end.
    double swing = 0; ///< How far this tick's turn may have moved a point of a one-way solid.
    Point motion;
    Point steered; ///< How far stepAlone() has moved it since the last tick.
    Point sensed;  ///< What that was as this tick began. Sensors look along it.
    Jumping jumping;
    Contacts contacts;
};

} // namespace limner
