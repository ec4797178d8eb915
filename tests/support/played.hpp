#pragma once

#include "support/pictures.hpp"

#include <cstdlib>
#include <set>

namespace limner {

/// An example game with no window, played by its keys a tick at a time. With RECORD_TO set, that file gets the test's
/// play, which is how those in examples/playthroughs are made.
template <class Game>
struct Played : testing::Test {
    explicit Played(const DisplayOptions& options = Game::options()) : display(recordedIfAsked(options)) {
        display.update = [this](double) { game.update(); };
    }

    static DisplayOptions recordedIfAsked(DisplayOptions options) {
        if (const char* file = std::getenv("RECORD_TO")) options.record = file;
        return options;
    }

    void hold(Key key, bool down = true) {
        if (down ? held.insert(key).second : held.erase(key) > 0) display.hold(key, down);
    }
    void tick(int count = 1) { display.ticks(count); }
    void press(Key key) { display.tap(key); }

    /// Whether Escape holds the whole world still for a second, and Escape again lets it go on.
    bool pausesAndResumes() {
        const std::uint64_t before = display.stateHash();
        press(Key::Escape);
        tick(60);
        const bool stoodStill = display.stateHash() == before;
        press(Key::Escape);
        return stoodStill && display.stateHash() != before;
    }
    /// Presses the pause menu's last button.
    void quit() {
        for (const Key key : {Key::Escape, Key::Up, Key::Enter}) press(key);
    }

    Reports reports;
    TestDisplay display;
    Game game{display};
    std::set<Key> held;
};

/// Plays one of those files to its end, and gives the stage that the game is then in.
template <class Game>
auto stageAfterPlaythrough(const std::string& name) {
    const Reports reports;
    DisplayOptions options = Game::options();
    options.replay = PLAYTHROUGHS "/" + name + ".replay";
    TestDisplay display(options);
    Game game(display);
    display.update = [&](double) { game.update(); };
    EXPECT_TRUE(display.playToEnd());
    EXPECT_THAT(reports.all, ElementsAre());
    return game.stage();
}

} // namespace limner
