// A race for coins, against your friends and a bug. This is what each player runs: it sends the keys to the server in
// server/, and shows what comes back. The rules are in rules.hpp.
#include "rules.hpp"

#include <optional>

/// The same race on this machine alone, for as long as no server answers.
struct Offline {
    Display& display;
    Race race{spawnThing(display, coinKind)};
    net::Player me, bug;

    explicit Offline(Display& screen) : display(screen) {
        me.name = "You";
        me.body = spawnThing(display, slimeKind);
        bug.name = "Bug";
        bug.body = spawnThing(display, bugKind);
    }
    ~Offline() {
        for (Component* thing : {&race.coin, me.body.get(), bug.body.get()}) thing->destroy();
    }

    void update() {
        walk(*me.body, net::Controls::read(display, me.body->center()));
        walk(*bug.body, chase(*bug.body, race.coin));
        race.update(display.random, {&me, &bug});
    }
};

struct Game {
    Display& display;
    net::Client client{display, {.game = "race"}};
    std::optional<Offline> offline;
    Component meadow{width, height, Image("assets/meadow.png")};
    Tctxt hint{"", {.font = "bold 20px sans-serif", .color = "white", .x = 16, .y = 16}};
    Tctxt status{"", {.font = "bold 15px sans-serif", .x = 400, .y = 424, .align = Align::Center}};
    Tctxt banner{"", {.font = "bold 44px sans-serif", .color = "gold", .x = 400, .y = 190, .align = Align::Center}};
    Sound chime{"assets/coin.wav"}, fanfare{"assets/win.mp3"}, lose{"assets/lose.mp3"};
    int coinsHeard = 0;

    explicit Game(Display& screen) : display(screen) {
        client.steer = walk; // so that the keys answer at once, however far away the server is
        client.make = [&](const net::Shared& it) -> Component& { return spawnThing(display, it.kind, it.owner); };
        meadow.layer = -1;
        display.add(meadow);
        hint.setText("Arrows move. The first to " + std::to_string(goal) + " coins wins.");
        status.background = "#000a";
        status.paddingX = status.paddingY = 12;
        for (Tctxt* words : {&hint, &status, &banner}) {
            words->layer = 1;
            display.add(*words);
        }
    }

    /// Writes each player's name and score over it, and tells of coins and wins.
    void show(const std::vector<net::Player>& players, const net::Player& me) {
        int coins = 0;
        const net::Player* winner = nullptr;
        for (const net::Player& player : players) {
            coins += player.score;
            if (player.score >= goal) winner = &player;
            if (!player.body) continue;
            player.body->alpha = player.connected ? 1 : 0; // its seat is kept for a while, in case it comes back
            if (!player.connected) continue;
            const bool isMe = player.body.get() == me.body.get();
            display.canvas.drawText((isMe ? "You" : player.name) + ": " + std::to_string(player.score),
                                    player.body->center().x, player.body->y - 18, isMe ? "yellow" : "white",
                                    {.font = "bold 15px sans-serif", .align = Align::Center});
        }
        const bool won = me.score >= goal;
        if (coins > coinsHeard) (!winner ? chime : won ? fanfare : lose).play();
        coinsHeard = coins;
        banner.setText(!winner ? "" : won ? "You win!" : winner->name + " wins!");
    }

    void update() {
        client.update();
        const bool online = client.status() == net::Status::Connected;
        status.color = online ? "white" : "orange";
        // What the server last showed stays, in case it comes back. Until then it is out of sight.
        for (Component& thing : client.seen()) thing.alpha = online ? 1 : 0;
        if (client.body()) client.body()->alpha = online ? 1 : 0;
        if (const net::Player* me = client.me(); me && online) {
            offline.reset();
            show(client.players(), *me);
            int playing = 0;
            for (const net::Player& player : client.players()) playing += player.connected && !player.bot ? 1 : 0;
            status.setText("Online, " + std::to_string(playing) + " playing");
        } else {
            if (!offline) offline.emplace(display);
            offline->update();
            show({offline->me, offline->bug}, offline->me);
            status.setText(client.problem().empty() ? "Connecting..."
                                                    : "Offline, so you race the bug alone: " + client.problem());
        }
    }
};

int main(int argc, char** argv) {
    Display display({.width = width, .height = height, .title = "@TITLE@", .id = "@ID@"}, argc, argv);
    Game game(display);
    return display.run([&](double) { game.update(); });
}
