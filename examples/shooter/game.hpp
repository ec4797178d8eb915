#pragma once

#include "battle.hpp"

#include <optional>

namespace shooter {

/// Starbloom: fight through the waves, and bring down the flower at the end of them.
class Game {
public:
    enum class Stage : std::uint8_t { Title, Playing, Won, Lost };

    static DisplayOptions options() { return {.width = fieldWidth, .height = fieldHeight, .title = "Starbloom"}; }

    explicit Game(Display& display);
    void update();

    Stage stage() const;
    /// Null on the title.
    const Battle* battle() const { return battle_ ? &*battle_ : nullptr; }
    const SoundManager& sounds() const { return sounds_; }

private:
    void start();
    void quit();
    void drawTitle();
    void drawStatus(const Battle& battle);
    void drawResult();
    void drawCentered(std::string_view text, double y, const Font& font, Color color);

    Display& display_;
    SoundManager sounds_;
    Sky sky_;
    std::optional<Battle> battle_;
    Image title_{"title.png"};
    Image ship_ = Image("ship.png").region(0, 0, 64, 72);
    int ticksSinceEnd_ = 0;

    Controls controls_{display_};
    ui::TouchControls touch_{display_, controls_, {"fire", "slow"}};
    ui::PauseMenu pause_{display_, &sounds_, &controls_};
    ui::Menu menu_{display_, {.anchor = ui::Anchor::Bottom, .offset = {0, -40}, .framed = false}};
};

} // namespace shooter
