#include "game.hpp"

int main(int argc, char** argv) {
    limner::Display display(explorer::Game::options(), argc, argv);
    explorer::Game game(display);
    return display.run([&](double) { game.update(); });
}
