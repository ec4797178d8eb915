#include "spectacle.hpp"

namespace brawler {

void Spectacle::blow(Component& victim, int damage) {
    victim.flash();
    sounds_.play("blow", {.at = victim.center()});
    sparks_.burst(victim.center().x, victim.center().y, 14,
                  {.width = 2, .height = 2, .color = "#fff0a0", .alphaFade = 0.05, .randomSpeed = 7});
    views_.shake(160, 2 + damage / 40.0);
}

void Spectacle::splash(Point at, bool shakes) {
    sparks_.burst(at.x, at.y, 50,
                  {.width = 3,
                   .height = 3,
                   .speedY = -4,
                   .gravity = 0.18,
                   .randomSpeed = 5,
                   .colors = {"#fff0a0", "#ffb02e", "#f2571f"}});
    sounds_.play("splash", {.at = at});
    if (shakes) views_.shake(400, 5);
}

void Spectacle::ember(Point at) {
    sparks_.emit(
        at.x, at.y,
        {.width = 1.5, .height = 1.5, .color = "#ffb02e", .speedY = -0.9, .friction = 0.99, .alphaFade = 0.017});
}

} // namespace brawler
