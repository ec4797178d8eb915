#pragma once

#include "area.hpp"

#include <functional>

namespace explorer {

/// All that is drawn over the world. What the draw functions show lasts for one tick.
class Hud {
public:
    /// It also gives the menus their look.
    Hud(limner::World& world, const Art& art);

    void drawStatus(int health, Gems found);
    void drawSpeech(std::string_view words);
    void drawCard(std::string_view headline, std::string_view detail);

    /// Shows a line for a few seconds.
    void announce(std::string_view words);
    /// Fades to black, calls `change`, and fades back.
    void fade(std::function<void()> change);

private:
    void drawWords(std::string_view words, double top);
    limner::Canvas& overlay();

    limner::World& world_;
    const Art& art_;
    limner::Tctxt notice_;
    limner::Component curtain_;
};

} // namespace explorer
