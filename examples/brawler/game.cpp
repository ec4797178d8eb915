#include "game.hpp"

#include <algorithm>

namespace brawler {

Game::Game(Display& display) : display_(display) {
    display.backgroundColor("black");
    display.effects.vignette = 0.3;
    addSounds();
    addMenus();

    const auto sceneOf = [this](const Rules& rules) {
        return SceneOptions{.enter = [this, &rules] {
            match_ = std::make_unique<Match>(display_, sounds_, controls_, rules);
            isDecided_ = false;
        }};
    };
    static constexpr Rules botsAlone{.players = 0};
    display.scenes.add("title", sceneOf(botsAlone));
    display.scenes.add("fight", sceneOf(rules_));
    const auto connect = [this] {
        match_.reset();
        online_ = std::make_unique<OnlineMatch>(display_, sounds_, controls_[0], joining_);
    };
    display.scenes.add("online", {.enter = connect, .leave = [this] { online_.reset(); }});
    showTitle();
}

void Game::addSounds() {
    sounds_.load("jump", Synth::jump(), {.volume = 0.3, .pitchVariation = 0.1});
    sounds_.load("swing", Synth{.wave = Waveform::Noise, .frequency = 900, .slide = 1.5, .ms = 180, .attack = 90},
                 {.volume = 0.35});
    sounds_.load("blow", Synth::hit(), {.pitchVariation = 0.15});
    sounds_.load("knock", Synth{.wave = Waveform::Triangle, .frequency = 190, .slide = -1, .ms = 90});
    sounds_.load("splash", Synth::explosion(), {.volume = 0.6});
    sounds_.load("win", Synth::powerUp(), {.realTime = true});
}

void Game::addMenus() {
    title_.button("Fight", [this] { fight(); });
    title_.button("Online", [this] { playOnline(); });
    title_.choice("Players", {"1", "2", "3", "4"}, rules_.players - 1,
                  [this](int index) { rules_.players = index + 1; });
    title_.choice("Fighters", {"2", "3", "4"}, rules_.fighters - 2, [this](int index) { rules_.fighters = index + 2; });
    title_.toggle("Split screen", false, [this](bool on) { rules_.splitsScreen = on; });
    title_.button("Settings", [this] { pause_.settings.open(); });
    hint_ = &title_.label("");
    hint_->align = Align::Center;
    pause_.settings.addControls(controls_[1], "Second player");
    pause_.button("Quit", [this] { showTitle(); });
}

void Game::fight() {
    rules_.fighters = std::max(rules_.fighters, rules_.players);
    title_.close();
    display_.scenes.go("fight", {.transition = Transition::Iris});
}

void Game::playOnline(const net::ClientOptions& options) {
    joining_ = options;
    joining_.game = "fray";
    joining_.match.emplace();
    title_.close();
    display_.scenes.go("online", {.transition = Transition::Iris});
}

void Game::showTitle() {
    display_.scenes.go("title");
    title_.open();
}

void Game::update() {
    if (online_) online_->update();
    if (!match_) return;
    match_->update();
    if (title_.isOpen()) {
        hint_->text.clear();
        for (int seat = 0; seat < rules_.players; ++seat) {
            const Controls& own = controls_[seat];
            const auto device = seat < 2 ? std::optional<Device>() : Device::Gamepad;
            hint_->text.append(seat > 0 ? "\nP" : "P").append(std::to_string(seat + 1)).append(":  ");
            hint_->text += own.label("jump", device) + " jumps, " + own.label("swing", device) + " swings";
        }
    }
    if (const Fighter* winner = match_->winner(); winner && !std::exchange(isDecided_, true)) announce(*winner);
}

void Game::announce(const Fighter& winner) {
    if (display_.scenes.current() == "title") {
        display_.after(1500, [this] { display_.scenes.go("title"); });
        return;
    }
    sounds_.play("win");
    display_.time.scale = 0.3;
    display_.after(500, [this, name = std::string(teams[winner.seat].name)] {
        result_.ask(name + " wins!", {"Again", "Menu"}, [this](int answer) { answer == 0 ? fight() : showTitle(); });
    });
}

} // namespace brawler
