#pragma once

#include "match.hpp"

#include <memory>

namespace brawler {

/// Foundry Fray: knock the others into the lava. It is for two to four on one sofa, and bots fill the empty seats.
class Game {
public:
    static DisplayOptions options() {
        return {.width = 640, .height = 360, .title = "Foundry Fray", .pixelArt = true, .integerScaling = false};
    }

    explicit Game(Display& display);
    void update();

    /// On the title screen it is one between bots.
    const Match& match() const { return *match_; }

private:
    void addSounds();
    void addMenus();
    void fight();
    void showTitle();
    void announce(const Fighter& winner);

    Display& display_;
    SoundManager sounds_;
    std::array<Controls, 4> controls_{{{display_, 0}, {display_, 1}, {display_, 2}, {display_, 3}}};
    Rules rules_;
    std::unique_ptr<Match> match_;
    bool isDecided_ = false;

    ui::TouchControls touch_{display_, controls_[0], {"swing", "jump"}};
    ui::PauseMenu pause_{display_, &sounds_, controls_.data()};
    ui::Menu title_{display_, {.title = "Foundry Fray", .width = 420}};
    ui::Dialog result_{display_};
    ui::Text* hint_ = nullptr;
};

} // namespace brawler
