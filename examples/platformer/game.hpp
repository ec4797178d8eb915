#pragma once

#include "hero.hpp"
#include "level.hpp"

#include <memory>

namespace platformer {

/// One attempt at the level. Starting again is making a new one.
struct Attempt {
    explicit Attempt(Display& display) : level(display), hero(level.start) { display.add(hero, display.scene); }

    Level level;
    Hero hero;
    int lives = 3;
    int score = 0;
};

/// Lastlight: reach the flag before you run out of hearts.
class Game {
public:
    enum class Stage : std::uint8_t { Menu, Playing, Won, Lost };

    static DisplayOptions options() { return {.width = 960, .height = 540, .title = "Lastlight", .pixelArt = true}; }

    explicit Game(Display& display);
    void update();

    Stage stage() const { return stage_; }
    /// Null on the menu.
    const Attempt* attempt() const { return attempt_.get(); }

private:
    void showMenu();
    void start();
    void play();
    void hurt();
    void finish(Stage outcome);
    void announce(std::string_view headline, std::string_view detail);
    void drawHearts();

    Display& display_;
    SoundManager sounds_;
    ParticleSystem particles_;
    Image heart_{"heart.png"};
    Stage stage_ = Stage::Menu;
    std::unique_ptr<Attempt> attempt_;

    Tctxt status_;
    Component veil_;
    Tctxt headline_;
    Tctxt detail_;
    Sprite mascot_;

    Controls controls_{display_};
    ui::TouchControls touch_{display_, controls_, {"jump"}};
    ui::PauseMenu pause_{display_, &sounds_, &controls_};
    ui::Menu menu_{display_, {.anchor = ui::Anchor::Bottom, .offset = {0, -24}, .width = 380, .framed = false}};
};

} // namespace platformer
