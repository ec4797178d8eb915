#pragma once

#include "hud.hpp"

#include <memory>

namespace explorer {

/// Glimmer Isle: find the five gems, and bring them to the shrine.
class Game {
public:
    enum class Stage : std::uint8_t { Title, Playing, Fading, Won, Lost };

    static limner::DisplayOptions options() {
        return {.width = 384,
                .height = 216,
                .title = "Glimmer Isle",
                .pixelArt = true,
                .integerScaling = false,
                .windowScale = 3};
    }

    explicit Game(limner::Display& display);
    void update();

    Stage stage() const { return stage_; }
    const Hero& hero() const { return hero_; }
    const Area& area() const { return *area_; }
    Gems found() const { return found_; }
    const limner::SoundManager& sounds() const { return sounds_; }

private:
    void play();
    void quit();
    void restart();
    /// Loads a map, and puts the hero on the object of that name.
    void enter(const std::string& path, const std::string& arrival);
    /// Holds the game still while the screen fades, and makes the change in the dark.
    void fade(std::function<void()> change);
    void fight();
    void defeat(Enemy& enemy);
    void explore();
    void collect(Thing& gem);
    void finish(Stage outcome);
    void burst(const limner::Component& from, int count);
    void draw();

    limner::Display& display_;
    Art art_;
    Hud hud_;
    limner::SoundManager sounds_;
    limner::ParticleSystem sparkles_;
    limner::Emitter& trail_;

    Stage stage_ = Stage::Title;
    Hero hero_;
    Gems found_;
    std::unique_ptr<Area> area_;
    std::string music_;  ///< The file that is playing.
    std::string speech_; ///< What the hero is being told.

    Controls controls_{display_};
    limner::ui::TouchControls touch_{display_, controls_, {"sword"}};
    limner::ui::PauseMenu pause_{display_, &sounds_, &controls_};
    limner::ui::Menu menu_{display_,
                           {.anchor = limner::ui::Anchor::Bottom, .offset = {0, -80}, .width = 288, .framed = false}};
};

} // namespace explorer
