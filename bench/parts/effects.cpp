#include "flight.hpp"
#include "parts.hpp"

using namespace limner;

void benchEffects(Part& part) {
    if (!part.begin("A scrolling frame of a tile map, with each effect on its camera")) return;
    const std::vector<std::pair<std::string, Effects>> all{{"none", {}},
                                                           {"vignette", {.vignette = 0.5}},
                                                           {"grading", {.saturation = 0.5}},
                                                           {"pixelate 4", {.pixelate = 4}},
                                                           {"blur 2", {.blur = 2}},
                                                           {"blur 8", {.blur = 8}},
                                                           {"blur 256", {.blur = 256}},
                                                           {"bloom", {.bloom = 1}},
                                                           {"wave", {.wave = 4}},
                                                           {"ripple", {.ripple = 8, .rippleRadius = 200}},
                                                           {"crt", {.crt = 1}}};
    TileFlight flight(64);
    std::vector<Trial> trials;
    trials.reserve(all.size());
    for (const auto& each : all) {
        trials.push_back({each.first, [&] {
                              flight.display.camera.effects = each.second;
                              return flight.fly();
                          }});
    }
    part.finish("us", part.inTurns(trials), {});
}
