#pragma once

#include "hero.hpp"
#include "level.hpp"

#include <memory>

/// One attempt at the level. Starting again is making a new one.
struct Attempt {
    Attempt(limner::World& world, int scene, const Art& art) : level(world, scene, art), hero(art, level) {
        world.add(hero, scene);
    }

    Level level;
    Hero hero;
    int lives = 3;
    int score = 0;
};

/// Lastlight: reach the flag before you run out of hearts.
class Game {
public:
    enum class Stage : std::uint8_t { Menu, Playing, Won, Lost };

    static limner::DisplayOptions options() {
        return {.width = 960, .height = 540, .title = "Lastlight", .pixelArt = true};
    }

    explicit Game(limner::Display& display);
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
    void announce(std::string_view headline, std::string_view detail, std::string_view action);
    void drawHearts();

    limner::Display& display_;
    Art art_;
    Stage stage_ = Stage::Menu;
    std::unique_ptr<Attempt> attempt_;

    limner::Tctxt status_;
    limner::Component veil_;
    limner::Tctxt headline_;
    limner::Tctxt detail_;
    limner::Tctxt action_;
    limner::Component mascot_;
};
