#pragma once

#include "spectacle.hpp"

#include <span>

namespace brawler {

/// One player's actions. The first two share the keyboard, and each has the pad of its number.
struct Controls : Actions {
    Controls(Display& display, int seat);

    Intent intent() const { return {axis("left", "right"), held("jump"), held("down"), pressed("swing")}; }
};

struct Rules {
    int fighters = 4;
    int players = 1; ///< The other fighters are bots.
    bool splitsScreen = false;
};

/// A fight, until one is left.
class Match {
public:
    Match(Display& display, SoundManager& sounds, std::span<Controls> controls, const Rules& rules);

    void update();
    /// Null until one fighter is left.
    const Fighter* winner() const { return fighters.count() == 1 ? &*fighters.begin() : nullptr; }

    Foundry foundry;
    Group<Fighter> fighters;

private:
    /// Returns `fighters`.
    const Group<Fighter>& addFighters(const Rules& rules);
    void strike(Fighter& attacker);
    void melt(Component& fallen);

    Display& display_;
    SoundManager& sounds_;
    std::span<Controls> players_;
    ui::Panel hud_;
    std::vector<ui::Text*> scores_; // by seat
    Views views_;
    Spectacle spectacle_;
};

} // namespace brawler
