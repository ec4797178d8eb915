#pragma once

// What the room and the client must agree on. Both compile this, so a client can tell what the room will decide.
#include <limner/net.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace arena {

using namespace limner;

inline constexpr double arenaSide = 2000;
inline constexpr Rect plaza{660, 660, 680, 680}; ///< The middle, which has no walls.
inline constexpr double bodySide = 40;
inline constexpr double runSpeed = 4.5; ///< Pixels a tick.
inline constexpr double beamRange = 540;

inline constexpr int fullHealth = 5; ///< In hits.
inline constexpr int hitScore = 10;
inline constexpr int reloadTicks = 15;
inline constexpr int respawnTicks = 180;
/// A player learns that it is down a round trip late. Its body obeys for this much longer, so that what it did
/// meanwhile stands: its shots count, and it is not pulled back.
inline constexpr int graceTicks = 24;

inline constexpr std::uint16_t fireButton = 1;

/// Where bodies start. The first four are in the plaza's corners.
inline constexpr std::array<Point, 12> pads{{{760, 760},
                                             {1240, 760},
                                             {1240, 1240},
                                             {760, 1240},
                                             {150, 150},
                                             {1850, 150},
                                             {1850, 1850},
                                             {150, 1850},
                                             {1000, 130},
                                             {1870, 1000},
                                             {1000, 1870},
                                             {130, 1000}}};

/// What a body keeps in its Shared::values. Those that change most come first, where they cost least to send.
enum class Value : std::uint8_t {
    Reload, ///< Ticks until it can fire.
    Shots,  ///< How many it has fired. Whoever sees this rise draws the beam, so a shot needs no message.
    Health,
    Down, ///< Ticks since it was knocked out.
    Pad,  ///< Where it will come back.
};

inline int& valueOf(Component& body, Value which) {
    return net::shared(body).values[static_cast<std::size_t>(which)];
}
inline int shotCount(Component& body) {
    return valueOf(body, Value::Shots);
}
inline bool isDown(Component& body) {
    return valueOf(body, Value::Health) == 0;
}

/// Hues a golden angle apart stay distinct, however many players come.
inline Color colorOf(net::PlayerId id) {
    return Color::hsl(50 + 137.5 * id, 0.95, 0.7);
}

/// Puts the walls on a world's static layer, where they stay for as long as the result lasts.
[[nodiscard]] std::vector<Component> buildWalls(World& world);

/// Stands a body on its pad, in full health.
void revive(Component& body);

/// One tick of a player's controls. The room runs it to decide, and the client to predict, so it changes nothing but
/// the body and uses nothing that could differ between them.
void steer(Component& body, const net::Controls& controls);

struct Shot {
    Point from;
    Point to; ///< Where it stopped.
    Ref<> victim{};
    bool hitWall = false;
};

/// Follows a beam to the first wall, or the first of `targets`. The client passes Client::seen(), and the room what
/// Room::rewind() gives it, which are the same. A beam leaves from where the body's centre was before that tick moved
/// it, so a client notes that before Client::update().
Shot trace(const World& world, Point from, double aim, const Group<>& targets);

} // namespace arena
