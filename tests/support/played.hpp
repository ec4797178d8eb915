#pragma once

#include "support/pictures.hpp"

namespace limner {

/// An example game with no window, played by its keys a tick at a time.
template <class Game>
struct Played : testing::Test {
    explicit Played(const DisplayOptions& options = Game::options()) : display(Renderer::Cpu, options) {}

    void hold(Key key, bool down = true) { display.post(event::KeyChange{key, down}); }
    void tick() {
        display.step([&](double) { game.update(); });
    }
    void press(Key key) {
        hold(key);
        hold(key, false);
        tick();
    }

    Reports reports;
    Offscreen display;
    Game game{display};
};

} // namespace limner
