// examples/sprites, with its frames timed.

#include "limner_screen.hpp"
#include "orbs.hpp"

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        LimnerScreen display(contender, canvasWidth, canvasHeight);
        display.backgroundColor(orbsBackground);
        const std::vector<Orb> orbs = addOrbs(display, contender.count, contender.spin);
        contender.play([&](const std::string& screenshot) { display.show(screenshot); });
    });
}
