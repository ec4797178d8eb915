#pragma once

#include "online_match.hpp"

#include <memory>

namespace brawler {

/// Foundry Fray: knock the others into the lava. It is for two to four on one sofa, and bots fill the empty seats.
/// Online, it is played on the server in server/.
class Game {
public:
    static DisplayOptions options() {
        return {.width = 640, .height = 360, .title = "Foundry Fray", .pixelArt = true, .integerScaling = false};
    }

    explicit Game(Display& display);
    void update();
    /// Flags such as --server override the options.
    void playOnline(const net::ClientOptions& options = {});

    /// On the title screen it is one between bots.
    const Match& match() const { return *match_; }
    /// Null unless it is played online.
    const OnlineMatch* onlineMatch() const { return online_.get(); }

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
    net::ClientOptions joining_;
    std::unique_ptr<OnlineMatch> online_;
    bool isDecided_ = false;

    ui::TouchControls touch_{display_, controls_[0], {"swing", "jump"}};
    ui::PauseMenu pause_{display_, &sounds_, controls_.data()};
    ui::Menu title_{display_, {.title = "Foundry Fray", .width = 420}};
    ui::Dialog result_{display_};
    ui::Text* hint_ = nullptr;
};

} // namespace brawler
