// Many sprites, each a Component of its own. This is the scene that scripts/bench times.

#include "orb.hpp"

#include <limner/limner.hpp>

#include <array>
#include <cstdio>
#include <vector>

using namespace limner;

int main(int argc, char** argv) {
    Display display({.width = canvasWidth, .height = canvasHeight, .title = "Sprites"}, argc, argv);
    const int count = display.option("--count", 2000, 0, 10'000'000, "how many sprites (2000)");
    const bool spin = display.flag("--spin", "rotate and scale them");
    display.backgroundColor("#101828");

    const Image picture("orb.png");
    std::vector<Orb> orbs;
    orbs.reserve(count);
    for (int i = 0; i < count; ++i) display.add(orbs.emplace_back(picture, display.random, spin));

    display.every(1000, [&] {
        std::array<char, 64> title{};
        std::snprintf(title.data(), title.size(), "%d sprites, %.0f frames a second", count, display.fps());
        display.setTitle(title.data());
    });
    return display.run([&](double) {
        if (display.keys.pressed(Key::Escape)) display.stop();
    });
}
