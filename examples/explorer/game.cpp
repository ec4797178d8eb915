#include "game.hpp"

#include <algorithm>

using namespace limner;

namespace explorer {

namespace {

/// Little stars that drift up and fade. `rate` and `randomOffset` are for the hero's trail.
ParticleOptions stars(const Art& art) {
    return {.width = 7,
            .height = 7,
            .image = art.sparkle,
            .life = 50,
            .gravity = -0.015,
            .friction = 0.92,
            .alphaFade = 0.006,
            .scaleFade = 0.016,
            .colors = {"white", "#ffe45c", "#8ce0ff", "#ffb0dc"},
            .rate = 24,
            .randomOffset = 9};
}

} // namespace

Game::Game(Display& display)
    : display_(display), art_(display), hud_(display, art_), sparkles_(display),
      trail_(sparkles_.createEmitter(0, 0, stars(art_))), hero_(art_.hero) {
    for (const std::string name : {"door", "gem", "heart", "hit", "hurt", "poof", "swing", "talk"})
        sounds_.load(name, "sounds/" + name + ".wav");
    sounds_.load("win", "sounds/win.ogg");
    sounds_.load("lose", "sounds/lose.ogg");

    sparkles_.layer = 0; // on the ground, behind the hero
    display.sortByY();
    display.camera.followOffset = {hero_.width / 2, 0};
    display.lighting.wallDepth = 24;
    display.backgroundColor("#120e20");

    menu_.horizontal = true;
    menu_.button("Play", [this] { play(); }).grow = true;
    menu_.button("Settings", [this] { pause_.settings.open(); }).grow = true;
    pause_.button("Quit", [this] { quit(); });
    restart();
}

void Game::update() {
    if (stage_ == Stage::Playing) {
        hero_.steer(controls_);
        fight();
        if (hero_.health > 0)
            explore();
        else
            finish(Stage::Lost);
    }

    trail_.setPosition(hero_.x + 2, hero_.y);
    trail_.active = hero_.currentAnim().starts_with("walk");
    display_.camera.follow(hero_, true);
    draw();
}

void Game::play() {
    menu_.close();
    if (stage_ == Stage::Title)
        stage_ = Stage::Playing;
    else
        fade([this] { restart(); });
}

void Game::quit() {
    pause_.close();
    fade([this] {
        stage_ = Stage::Title;
        restart();
        menu_.open();
    });
}

void Game::restart() {
    hero_ = Hero(art_.hero);
    display_.add(hero_);
    found_.reset();
    enter("maps/isle.tmx", "start");
}

void Game::enter(const std::string& path, const std::string& arrival) {
    area_ = std::make_unique<Area>(display_, path, art_, hero_, found_);
    TileMap& map = area_->map;
    if (const MapObject* place = map.object(arrival)) hero_.setCenter({place->x, place->y});
    hero_.jumped();
    display_.lighting.ambient = map.properties.color("ambient", Color::white());
    display_.camera.keepWithin(map.bounds());
    display_.camera.follow(hero_);
    if (stage_ != Stage::Title) hud_.announce(map.properties.text("name"));

    // Maps that share a tune do not interrupt it.
    if (const std::string music = map.properties.text("music"); music != music_ || !sounds_.currentMusic()) {
        music_ = music;
        sounds_.load("music_area", music);
        sounds_.playMusic("music_area");
    }
}

void Game::fade(std::function<void()> change) {
    stage_ = Stage::Fading;
    hero_.stopMove();
    hud_.fade([this, change = std::move(change)] {
        stage_ = Stage::Playing;
        change();
    });
}

void Game::fight() {
    if (hero_.swinging()) {
        area_->enemies.forEachIn(hero_.reach(), [&](Enemy& enemy) {
            if (!enemy.hurt()) return;
            sounds_.play("hit");
            burst(enemy, 4);
            if (enemy.health <= 0) defeat(enemy);
        });
    }
    area_->enemies.forEachHit(hero_, [&](const Enemy& enemy) {
        if (enemy.reeling() || !hero_.hurt(enemy)) return;
        sounds_.play("hurt");
        display_.camera.shake(3, -2);
    });
}

void Game::defeat(Enemy& enemy) {
    sounds_.play("poof");
    burst(enemy, 16);
    if (display_.random.chance(0.3)) area_->hearts.spawn(12, 12, art_.heart, enemy.x, enemy.y).life = 600;
    enemy.destroy();
}

void Game::explore() {
    area_->gems.forEachHit(hero_, [&](Thing& gem) { collect(gem); });
    area_->hearts.forEachHit(hero_, [&](Component& heart) {
        hero_.health = std::min(hero_.health + 1, Hero::maxHealth);
        sounds_.play("heart");
        burst(heart, 8);
        heart.destroy();
    });
    area_->doors.forEachHit(hero_, [&](const Thing& door) {
        sounds_.play("door");
        fade([this, to = door.properties] { enter(to.text("map"), to.text("arrival")); });
    });

    const bool wasQuiet = speech_.empty();
    speech_.clear();
    area_->talkers.forEachHit(hero_, [&](const Thing& talker) { speech_ = talker.properties.text("text"); });
    area_->shrines.forEachHit(hero_, [&](const Thing& shrine) {
        if (found_.all())
            finish(Stage::Won);
        else
            speech_ = shrine.properties.text("text");
    });
    if (wasQuiet && !speech_.empty()) sounds_.play("talk");
}

void Game::collect(Thing& gem) {
    found_.set(gem.slot());
    hud_.announce(found_.all() ? "That is all five. To the shrine!" : "You found the " + gem.name + "!");
    sounds_.play("gem");
    burst(gem, 40);
    gem.destroy();
}

void Game::finish(Stage outcome) {
    stage_ = outcome;
    hero_.halt(outcome == Stage::Won ? "cheer" : "faint");
    sounds_.stopMusic();
    sounds_.play(outcome == Stage::Won ? "win" : "lose");
    // The timers are the hero's, so they end at the restart. The menu waits, or a last swing would skip the result.
    display_.after(hero_, 700, [this](Hero&) { menu_.open(); });
    if (outcome == Stage::Won) display_.every(hero_, 300, [this](Hero& hero) { burst(hero, 30); });
}

void Game::burst(const Component& from, int count) {
    ParticleOptions options = stars(art_);
    options.randomSpeed = 2 + count / 5.0;
    const Point middle = from.center();
    sparkles_.burst(middle.x - options.width / 2, middle.y - options.height / 2, count, options);
}

void Game::draw() {
    if (stage_ == Stage::Title) {
        hud_.drawCard("Glimmer Isle", "Find the five gems, and bring them to the shrine.\n" +
                                          controls_.movementLabel() + " to walk, " + controls_.label("sword") +
                                          " to attack");
    } else if (stage_ == Stage::Won) {
        hud_.drawCard("The isle shines!", "The five gems are home, and the shrine is awake.\nThank you, explorer.");
    } else if (stage_ == Stage::Lost) {
        hud_.drawCard("Game over",
                      "Gems found: " + std::to_string(found_.count()) + " of 5.\nThe isle is still waiting.");
    } else {
        hud_.drawStatus(hero_.health, found_);
        if (stage_ == Stage::Playing && !speech_.empty()) hud_.drawSpeech(speech_);
    }
}

} // namespace explorer
