#pragma once

#include "chat.hpp"
#include "effects.hpp"
#include "fighter.hpp"
#include "input.hpp"
#include "scenery.hpp"

namespace arena {

/// The client's side of a match. All of its network code is in game.cpp.
class Game {
public:
    static DisplayOptions options() { return {.width = viewWidth, .height = viewHeight, .title = "Arena"}; }

    /// The command line overrides `connection`.
    explicit Game(Display& display, net::ClientOptions connection = {.game = "arena"});
    void update();

    const net::Client& client() const { return client_; }
    const Chat& chat() const { return chat_; }
    const Effects& effects() const { return effects_; }

private:
    void listen();
    net::Controls readControls();
    void say(std::string_view line);
    void announceChanges();
    void showNews(Fighter& fighter);
    void showShot(Fighter& shooter);

    Display& display_;
    Scenery scenery_{display_};
    Effects effects_{display_};
    Chat chat_{display_, [this](std::string_view line) { say(line); }};
    Input input_{display_};
    ui::PauseMenu menu_{display_, &effects_.sounds, &input_.actions};
    Group<Fighter> fighters_{display_};
    Point aimedFrom_;                ///< The player's place before this tick moved it.
    std::vector<net::Player> known_; ///< The players as the last tick left them.
    net::Client client_;             ///< Last, so that it is destroyed before the members that its handlers use.
};

} // namespace arena
