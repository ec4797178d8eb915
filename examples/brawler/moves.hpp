// What a fighter can do, on the sofa and online. Nothing here draws, so the server uses it too.
#pragma once

#include "foundry.hpp"

#include <limner/net.hpp>

namespace brawler {

/// The collision layers. Fighters are in one of their own, so that a query can ask for them alone.
constexpr CollisionLayers sceneryLayer = 1;
constexpr CollisionLayers fighterLayer = 2;

constexpr Point fighterSize{12, 20}; ///< The hit box in fighter.json.

// The ticks of a swing at which the mallet is fully raised, has landed, and is back at rest.
constexpr int raised = 6;
constexpr int landed = 12;
constexpr int rested = 26;

/// What the room shares, as Shared::kind.
enum Kind : std::uint8_t { FighterKind, CrateKind, LiftKind, BlowKind };

/// What a player or a bot wants in one tick.
struct Intent {
    double run = 0;
    bool jump = false;
    bool drop = false;
    bool swing = false;

    net::Controls controls() const;
};

/// All that a fighter remembers. The more damage it has taken, the farther a blow throws it.
struct Condition {
    enum Pose : std::uint8_t { Idle, Run, Jump, Fall, Hurt };

    int damage = 0;
    int lives = 3;
    int swung = rested; ///< The ticks since its swing began.
    int stunned = 0;
    int shielded = 0;
    int pose = Idle;

    /// Online it is kept in the body's fields, which are predicted with the body.
    static Condition of(const Component& body);
    void storeIn(Component& body) const;
};

inline double facing(const Component& body) {
    return body.flipX ? -1 : 1;
}

/// Makes a component a fighter's body.
void embody(Component& body, int seat, Point start);
/// One tick. Returns whether it has jumped. If a swing has begun, `swung` is 0.
bool obey(Component& body, Condition& condition, const Intent& intent);
/// `side` is the way that it is thrown, -1 or 1.
void takeBlow(Component& body, Condition& condition, double side);
/// Drops it in again from the top, unhurt.
void dropIn(Component& body, Condition& condition, Point start);

/// obey() for the room, and for a client's prediction.
void steerFighter(Component& body, const net::Controls& controls);

} // namespace brawler
