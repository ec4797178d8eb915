#include "game.hpp"

#include <algorithm>
#include <string>

namespace shooter {

Game::Game(Display& display) : display_(display), sky_(display) {
    display.backgroundColor("#07061a");
    display.camera.keepWithin({0, 0, fieldWidth, fieldHeight});
    display.camera.effects.bloom = 0.9;
    display.camera.lastLayer = layers::hud - 1;
    display.addCamera().firstLayer = layers::hud; // so that the words stay sharp
    for (const std::string name : {"shot", "blast", "boom", "pickup", "alarm"}) sounds_.load(name, name + ".wav");
    sounds_.load("music_theme", "music.ogg");
    sounds_.playMusic("music_theme");
}

Game::Stage Game::stage() const {
    if (!battle_) return Stage::Title;
    if (battle_->lost()) return Stage::Lost;
    return battle_->won() ? Stage::Won : Stage::Playing;
}

void Game::update() {
    const Controls controls(display_);
    if (controls.mute) sounds_.muted() ? sounds_.unmute() : sounds_.mute();
    if (controls.back) battle_ ? battle_.reset() : display_.stop();
    if (controls.confirm && stage() != Stage::Playing) battle_.emplace(display_);
    if (battle_) battle_->update(controls);

    display_.canvas.fixed = true;
    display_.canvas.layer = layers::hud;
    if (!battle_) return drawTitle();
    const Battle& battle = *battle_;
    if (stage() != Stage::Playing) drawResult();
    drawStatus(battle);
}

void Game::drawTitle() {
    const double bob = trig::sin(static_cast<double>(display_.frameNo()) / 30);
    display_.canvas.drawImage(title_, 189, 190);
    display_.canvas.drawImage(ship_, 448, 340 + 6 * bob);
    drawCentered("Press Enter", 480, "italic bold 32px Arial", Color("#ffd23f").withAlpha(0.75 + 0.25 * bob));
    drawCentered("Only the dot at the centre of your ship can be hit.", 580, "20px Arial", "white");
    drawCentered("Arrows or WASD fly  ·  Space or Z fires  ·  Shift slows  ·  M mutes\n"
                 "Gamepad: the stick flies  ·  A fires  ·  a trigger slows  ·  Start begins",
                 630, "18px Arial", "#aebde0");
}

void Game::drawStatus(const Battle& battle) {
    Canvas& canvas = display_.canvas;
    canvas.fillRect(0, 0, fieldWidth, 44, "#07061ac0");
    canvas.drawText(std::to_string(battle.score), fieldWidth - 18, 23, "white",
                    {.font = "italic bold 26px Arial", .align = Align::Right, .baseline = Baseline::Middle});
    for (int i = 0; i < battle.ship.lives; ++i) canvas.drawImage(ship_, {14.0 + 36 * i, 5, 32, 36});

    if (!battle.boss) return;
    for (int i = 0; i < Boss::phases; ++i) {
        const double left = std::clamp(1.0 * battle.boss->health / Boss::phaseHealth - i, 0.0, 1.0);
        canvas.fillRect(249 + 156 * i, 16, 150, 12, "#332c55");
        canvas.fillRect(249 + 156 * i, 16, 150 * left, 12, "#ff3fa4");
    }
}

void Game::drawResult() {
    const bool won = stage() == Stage::Won;
    display_.canvas.fillRect(0, 380, fieldWidth, 170, "#07061ad0");
    drawCentered(won ? "VICTORY" : "GAME OVER", 442, "italic bold 72px Arial", won ? "#ffd23f" : "#ff3f6a");
    drawCentered("Press Enter or Start to play again", 510, "22px Arial", "white");
}

void Game::drawCentered(std::string_view text, double y, const Font& font, Color color) {
    display_.canvas.drawText(text, fieldWidth / 2.0, y, color,
                             {.font = font, .align = Align::Center, .baseline = Baseline::Middle});
}

} // namespace shooter
