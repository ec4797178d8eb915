#include "game.hpp"

int main(int argc, char** argv) {
    limner::Display display(shooter::Game::options(), argc, argv);
    shooter::Game game(display);
    return display.run([&](double) { game.update(); });
}
