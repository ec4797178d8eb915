#pragma once

#include "views.hpp"

namespace brawler {

/// The sparks, sounds and shakes of a fight, which change none of its rules.
class Spectacle {
public:
    Spectacle(Display& display, SoundManager& sounds, Views& views)
        : sounds_(sounds), views_(views), sparks_(display) {}

    void blow(Component& victim, int damage);
    void splash(Point at, bool shakes);
    void ember(Point at);

private:
    SoundManager& sounds_;
    Views& views_;
    ParticleSystem sparks_;
};

} // namespace brawler
