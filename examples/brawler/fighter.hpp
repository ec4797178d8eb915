#pragma once

#include "moves.hpp"

#include <array>
#include <string>
#include <vector>

namespace brawler {

struct Team {
    const char* name;
    const char* color;
};
constexpr std::array<Team, 4> teams{
    {{"Red", "#ff6b6b"}, {"Blue", "#62b6ff"}, {"Green", "#7be07b"}, {"Gold", "#ffd95e"}}};

/// A robot with a mallet.
class Fighter : public AnimatedSprite {
public:
    Fighter(Display& display, const SpriteSheet& sheet, int number, const std::string& tag, Point start);

    void act(const Intent& intent, SoundManager& sounds);
    /// Makes it look as its condition says.
    void animate();
    /// Whether its swing may still hit that. It then counts as hit.
    bool claimHit(const Component& target);
    /// Takes a life, and drops it in again if it has another.
    void melt();
    /// Its damage and its lives, as text.
    std::string score() const;

    const int seat;
    Component mallet{14, 26, Image("mallet.png")};
    Condition condition;
    Intent last; ///< What it obeyed in the last tick.

private:
    Tctxt tag_;
    Point start_;
    std::vector<const Component*> alreadyHit_;
};

} // namespace brawler
