#pragma once

#include "match.hpp"

namespace brawler {

/// A fight that server/fray.cpp judges. It sends one player's controls, and shows what the room shares.
class OnlineMatch {
public:
    OnlineMatch(Display& display, SoundManager& sounds, const Controls& controls, const net::ClientOptions& options);

    void update();

    const net::Client& client() const { return client_; }

private:
    Component& make(const net::Shared& what);

    Display& display_;
    const Controls& controls_;
    TileMap map_;
    SpriteSheet sheet_;
    Group<Fighter> fighters_;
    Views views_;
    Spectacle spectacle_;
    ui::Panel hud_;
    std::array<ui::Text*, teams.size()> scores_{};
    ui::Panel foot_;
    ui::Text& status_;
    net::Client client_;
};

} // namespace brawler
