#pragma once

#include "foundry.hpp"

#include <array>
#include <string>
#include <vector>

namespace brawler {

/// The collision layers. Fighters are in one of their own, so that a query can ask for them alone.
constexpr CollisionLayers sceneryLayer = 1;
constexpr CollisionLayers fighterLayer = 2;

struct Team {
    const char* name;
    const char* color;
};
constexpr std::array<Team, 4> teams{
    {{"Red", "#ff6b6b"}, {"Blue", "#62b6ff"}, {"Green", "#7be07b"}, {"Gold", "#ffd95e"}}};

/// What a player or a bot wants in one tick.
struct Intent {
    double run = 0;
    bool jump = false;
    bool drop = false;
    bool swing = false;
};

/// A robot with a mallet. The more damage it has taken, the farther a blow throws it.
class Fighter : public AnimatedSprite {
public:
    Fighter(Display& display, const SpriteSheet& sheet, int number, const std::string& tag, Point start);

    void obey(const Intent& intent, SoundManager& sounds);
    /// Whether its swing may still hit that. It then counts as hit.
    bool claimHit(const Component& target);
    /// `side` is the way that it is thrown, -1 or 1.
    void takeBlow(double side);
    /// Takes a life, and drops it in again if it has another.
    void melt();

    double facing() const { return flipX ? -1 : 1; }
    bool isShielded() const { return shielded_ > 0; }

    const int seat;
    Component mallet{14, 26, Image("mallet.png")};
    int damage = 0;
    int lives = 3;
    Intent last; ///< What it obeyed in the last tick.

private:
    void animate();

    Tctxt tag_;
    Point start_;
    int swung_ = 0; // the ticks since its swing began
    int stunned_ = 0;
    int shielded_ = 0;
    std::vector<const Component*> alreadyHit_;
};

} // namespace brawler
