#include "game.hpp"
#include "unattended.hpp"

int main(int argc, char** argv) {
    limner::Display display(arena::Game::options(), argc, argv);
    arena::Game game(display);
    arena::Unattended unattended(display, game);
    const int status = display.run([&](double) {
        game.update();
        unattended.update();
    });
    return unattended.failed() ? 1 : status;
}
