#include "game.hpp"

int main(int argc, char** argv) {
    limner::Display display(brawler::Game::options(), argc, argv);
    brawler::Game game(display);
    return display.run([&](double) { game.update(); });
}
