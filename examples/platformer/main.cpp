#include "game.hpp"

int main(int argc, char** argv) {
    limner::Display display(platformer::Game::options(), argc, argv);
    if (display.flag("--fullscreen", "start in full screen")) display.fullScreen();
    platformer::Game game(display);
    return display.run([&](double) { game.update(); });
}
