#include "game.hpp"

#include "scenery.hpp"

#include <string>

namespace platformer {
namespace {

constexpr int menuScene = 0;
constexpr int levelScene = 1;
constexpr std::int16_t hudLayer = 10;

TctxtOptions centered(const Font& font, Color color, double y) {
    return {.font = font, .color = color, .x = 480, .y = y, .align = Align::Center, .baseline = Baseline::Middle};
}

} // namespace

Game::Game(Display& display)
    : display_(display), particles_(display, levelScene), status_("", {.font = "bold 24px Arial",
                                                                       .color = "white",
                                                                       .x = 150,
                                                                       .y = 33,
                                                                       .baseline = Baseline::Middle,
                                                                       .background = "rgba(0,0,0,0.4)",
                                                                       .paddingX = 24,
                                                                       .paddingY = 12}),
      veil_(960, 540, "rgb(20 12 40 / 65%)"), headline_("", centered("bold 84px Arial", "#ffe9b0", 130)),
      detail_("", centered("28px Arial", "white", 220)), mascot_("hero.png", 36, 48, 4, 6, 462, 334) {
    display.lgradient(Side::Bottom, "#1d1a4b", "#ff9d6e");
    for (const std::string name : {"jump", "coin", "squash", "hurt", "win"}) sounds_.load(name, name + ".wav");
    mascot_.scale = 2;
    detail_.outline = ui::theme(display).control = "#1c1733";
    detail_.outlineWidth = 2;

    display.add(mascot_, menuScene);
    display.add(status_, levelScene);
    display.add(veil_, levelScene);
    for (Tctxt* line : {&headline_, &detail_}) {
        display.add(*line, menuScene);
        display.add(*line, levelScene);
    }
    for (Component* each : std::initializer_list<Component*>{&mascot_, &status_, &veil_, &headline_, &detail_}) {
        each->stayFixed = true;
        each->layer = hudLayer;
    }

    menu_.horizontal = true;
    menu_.button("Play", [this] { start(); }).grow = true;
    menu_.button("Settings", [this] { pause_.settings.open(); }).grow = true;
    pause_.button("Quit", [this] { showMenu(); });
    showMenu();
}

void Game::update() {
    if (stage_ == Stage::Playing) {
        attempt_->hero.steer(controls_);
        play();
    } else if (stage_ == Stage::Menu) {
        display_.camera.x += 3;
        detail_.setText("Gather the coins, jump on the slimes, and reach the flag.\n" + controls_.movementLabel() +
                        " to run and drop  ·  Hold " + controls_.label("jump") + " to go higher");
    }
    drawScenery(display_);
    if (attempt_) drawHearts();
}

void Game::showMenu() {
    stage_ = Stage::Menu;
    display_.scene = menuScene;
    attempt_.reset();
    announce("Lastlight", "");
    pause_.close();
    menu_.open();
}

void Game::start() {
    stage_ = Stage::Playing;
    display_.scene = levelScene;
    attempt_ = std::make_unique<Attempt>(display_);
    display_.camera.keepWithin(attempt_->level.map.bounds());
    display_.camera.follow(attempt_->hero);
    veil_.hidden = headline_.hidden = detail_.hidden = true;
    menu_.close();
}

void Game::play() {
    Hero& hero = attempt_->hero;
    Level& level = attempt_->level;
    level.coins.forEachHit(hero, [&](Sprite& coin) {
        attempt_->score += 10;
        sounds_.play("coin");
        particles_.burst(coin.center().x, coin.center().y, 12,
                         {.color = "#ffd23f", .alphaFade = 0.04, .randomSpeed = 4});
        coin.destroy();
    });
    level.slimes.forEachHit(hero, [&](Slime& slime) {
        if (!slime.alive) return;
        if (hero.gravitySpeed > 0) {
            attempt_->score += 50;
            hero.gravitySpeed = -9;
            sounds_.play("squash");
            slime.squash();
        } else if (hero.shielded == 0) {
            hurt();
        }
    });
    // Only the middle of the hero's feet counts, which feels fair.
    for (const Component& spikes : level.spikes)
        if (hero.shielded == 0 && spikes.contains({hero.center().x, hero.box().bottom() - 6})) hurt();
    if (hero.y > level.map.bounds().bottom()) {
        hurt();
        if (stage_ == Stage::Playing) hero.respawn();
    }
    for (const Sprite& flag : level.flags)
        if (hero.center().x > flag.x) finish(Stage::Won);

    display_.camera.follow(hero, true);
    const int metres = static_cast<int>(hero.x / level.map.tileWidth());
    status_.setText("Score " + std::to_string(attempt_->score) + "     Distance " + std::to_string(metres) + " m");
}

void Game::hurt() {
    attempt_->hero.shielded = 90;
    attempt_->hero.gravitySpeed = -7;
    sounds_.play("hurt");
    display_.camera.shake(8, -6);
    if (--attempt_->lives == 0) finish(Stage::Lost);
}

void Game::finish(Stage outcome) {
    if (stage_ != Stage::Playing) return;
    stage_ = outcome;
    attempt_->hero.speedX = 0;
    attempt_->hero.hidden = outcome == Stage::Lost;
    if (outcome == Stage::Won) {
        attempt_->score += 100 * attempt_->lives;
        sounds_.play("win");
    }

    veil_.show();
    veil_.alpha = 0;
    display_.tween(veil_, &Component::alpha, 500, 1);
    announce(outcome == Stage::Won ? "You made it!" : "Game over", "Score " + std::to_string(attempt_->score));
    // A moment's wait, so that a last press of Space does not skip the result.
    display_.after(attempt_->hero, 700, [this](Component&) { menu_.open(); });
}

void Game::announce(std::string_view headline, std::string_view detail) {
    headline_.setText(headline);
    detail_.setText(detail);
    headline_.hidden = detail_.hidden = false;
    headline_.aY = -60;
    display_.tween(headline_, &Component::aY, 600, 130, {.ease = Ease::OutBack});
}

void Game::drawHearts() {
    Canvas& canvas = display_.canvas;
    canvas.fixed = true;
    canvas.layer = hudLayer;
    for (int i = 0; i < 3; ++i)
        canvas.drawImage(heart_, {18.0 + 36 * i, 21, 27, 24}, i < attempt_->lives ? Color::white() : Color("#0008"));
}

} // namespace platformer
