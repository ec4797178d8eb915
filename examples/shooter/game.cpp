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

    menu_.horizontal = true;
    menu_.button("Play", [this] { start(); }).grow = true;
    menu_.button("Settings", [this] { pause_.settings.open(); }).grow = true;
    pause_.button("Quit", [this] { quit(); });
}

void Game::start() {
    menu_.close();
    battle_.emplace(display_);
    ticksSinceEnd_ = 0;
}

void Game::quit() {
    pause_.close();
    battle_.reset();
    menu_.open();
}

Game::Stage Game::stage() const {
    if (!battle_) return Stage::Title;
    if (battle_->lost()) return Stage::Lost;
    return battle_->won() ? Stage::Won : Stage::Playing;
}

void Game::update() {
    if (battle_) battle_->update(controls_);

    display_.canvas.fixed = true;
    display_.canvas.layer = layers::hud;
    if (!battle_) return drawTitle();
    const Battle& battle = *battle_;
    if (stage() != Stage::Playing) {
        drawResult();
        if (++ticksSinceEnd_ == 45) menu_.open(); // not at once, or a late shot would skip the result
    }
    drawStatus(battle);
}

void Game::drawTitle() {
    const double bob = trig::sin(static_cast<double>(display_.frameNo()) / 30);
    display_.canvas.drawImage(title_, 189, 190);
    display_.canvas.drawImage(ship_, 448, 340 + 6 * bob);
    drawCentered("Only the dot at the centre of your ship can be hit.", 470, "28px Arial", "white");
    drawCentered(controls_.movementLabel() + " to fly  ·  " + controls_.label("fire") + " to shoot  ·  " +
                     controls_.label("slow") + " to creep",
                 515, "28px Arial", "#aebde0");
}

void Game::drawStatus(const Battle& battle) {
    Canvas& canvas = display_.canvas;
    canvas.fillRect(0, 0, fieldWidth, 44, "#07061ac0");
    const double right = fieldWidth - (display_.device() == Device::Touch ? 120 : 18); // clear of the pause button
    canvas.drawText(std::to_string(battle.score), right, 23, "white",
                    {.font = "italic bold 30px Arial", .align = Align::Right, .baseline = Baseline::Middle});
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
    display_.canvas.fillRect(0, 380, fieldWidth, 124, "#07061ad0");
    drawCentered(won ? "VICTORY" : "GAME OVER", 442, "italic bold 72px Arial", won ? "#ffd23f" : "#ff3f6a");
}

void Game::drawCentered(std::string_view text, double y, const Font& font, Color color) {
    display_.canvas.drawText(text, fieldWidth / 2.0, y, color,
                             {.font = font, .align = Align::Center, .baseline = Baseline::Middle});
}

} // namespace shooter
