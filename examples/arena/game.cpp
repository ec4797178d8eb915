#include "game.hpp"

#include "hud.hpp"

#include <utility>

namespace arena {

Game::Game(Display& display, net::ClientOptions connection)
    : display_(display), client_(display, std::move(connection)) {
    display.backgroundColor("#070a12");
    // The margin keeps the player in the middle of the view, as the room's `sight` assumes.
    display.camera.keepWithin({-viewWidth, -viewHeight, arenaSide + 2 * viewWidth, arenaSide + 2 * viewHeight});
    display.camera.x = (arenaSide - viewWidth) / 2;
    display.camera.y = (arenaSide - viewHeight) / 2;
    display.camera.followOffset = {bodySide / 2, bodySide / 2};

    client_.steer = steer;
    client_.make = [this](const net::Shared&) -> Component& { return fighters_.spawn(); };
    // Ignores what happened before it came into sight.
    client_.onAppear = [](Component& body) { dynamic_cast<Fighter&>(body).news(); };
    listen();
}

void Game::listen() {
    client_.onStatus = [this](net::Status status) {
        known_.clear();
        if (status == net::Status::Connected) chat_.add("You are in the arena as " + client_.me()->name);
    };
    client_.onJoin = [this](const net::Player& player) {
        if (client_.status() == net::Status::Connected) chat_.add(player.name + " joined");
    };
    client_.onLeave = [this](const net::Player& player) {
        if (client_.status() == net::Status::Connected) chat_.add(player.name + " left");
    };
    client_.onChat = [this](const net::Player& from, std::string_view text) {
        chat_.add(from.name + ": " + std::string(text), colorOf(from.id));
        effects_.sounds.play("chat");
    };
    client_.onMessage = [this](const net::Message& message) {
        if (message.type != "out" || message.numbers.size() != 2) return;
        const net::Player* winner = client_.player(static_cast<net::PlayerId>(message.numbers[0]));
        const net::Player* loser = client_.player(static_cast<net::PlayerId>(message.numbers[1]));
        // Only the player's own knock-outs are shown, or they would bury the chat in a busy room.
        if (winner && loser && (winner == client_.me() || loser == client_.me()))
            chat_.add(winner->name + " knocked out " + loser->name, "#ffe27a");
    };
}

void Game::update() {
    if (input_.actions.pressed("chat")) chat_.open();
    chat_.update();
    client_.update(readControls());
    announceChanges();
    for (Fighter& fighter : fighters_) showNews(fighter);
    if (const Component* body = client_.body()) display_.camera.follow(*body, true);
    effects_.update();

    Canvas& canvas = display_.canvas;
    canvas.fixed = true;
    canvas.layer = layers::hud;
    drawHud(canvas, client_, scenery_, input_.hint(), display_.device() == Device::Touch);
}

net::Controls Game::readControls() {
    Component* body = client_.body();
    if (body) aimedFrom_ = body->center();
    const net::Controls controls = input_.read(aimedFrom_);
    if (chat_.draft() || menu_.isOpen() || !body || isDown(*body)) return {.aim = controls.aim};
    return controls;
}

void Game::say(std::string_view line) {
    constexpr std::string_view rename = "/name ";
    if (line.find_first_not_of(' ') == std::string_view::npos) return;
    if (!line.starts_with('/'))
        client_.chat(line);
    else if (line.starts_with(rename) && line.find_first_not_of(' ', rename.size()) != std::string_view::npos)
        client_.rename(line.substr(rename.size()));
    else
        chat_.add("The only command is /name NAME");
}

void Game::announceChanges() {
    for (const net::Player& before : known_) {
        const net::Player* now = client_.player(before.id);
        if (now && now->name != before.name) chat_.add(before.name + " is now " + now->name);
        if (now && now->connected != before.connected)
            chat_.add(now->name + (now->connected ? " is back" : " dropped"));
    }
    known_ = client_.players();
}

void Game::showNews(Fighter& fighter) {
    if (const net::Player* player = client_.player(net::shared(fighter).owner)) {
        fighter.name = player->name;
        fighter.connected = player->connected;
    }
    const Fighter::News news = fighter.news();
    if (news.fired) showShot(fighter);
    if (news.hurt && &fighter == client_.body()) effects_.hurt();
    if (news.fell) effects_.explode(fighter.center(), fighter.color);
    if (news.rose) effects_.materialise(fighter.center(), fighter.color);
}

void Game::showShot(Fighter& shooter) {
    if (&shooter == client_.body()) {
        // The room will run the same test, so the beam and the hit can be shown without waiting for it.
        const Shot shot = trace(display_, aimedFrom_, shooter.angle, client_.seen());
        effects_.fire(shot, shooter.color);
        if (shot.victim) effects_.scored(shot.to);
        return;
    }
    // What another player saw is not known here, so where its beam ends is only a good guess.
    Group<> others(display_);
    for (Fighter& other : fighters_)
        if (&other != &shooter && !other.hidden) others.add(other);
    effects_.fire(trace(display_, shooter.center(), shooter.angle, others), shooter.color);
}

} // namespace arena
