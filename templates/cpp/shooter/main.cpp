// Shoot the swarm, which comes faster and faster, for as long as your three ships last.
#include <limner/limner.hpp>
using namespace limner;

constexpr int width = 800, height = 600;
constexpr double shipSpeed = 6; // pixels a tick, of which a second has 60
constexpr int reloadTicks = 10;
constexpr double mothChance = 0.2; // the other enemies are gnats

struct Enemy : Sprite {
    using Sprite::Sprite;
    int health = 1;
    int points = 10;
    bool fires = false;
};

struct Game {
    Display& display;
    Component sky{816, 1440, Image("assets/nebula.png"), -8, -720};
    Sprite ship{"assets/ship.png", 64, 72, 2, 3, 368, 480};
    // What a group spawns is added to the display. These destroy their members once they have left the screen.
    Group<> bolts{display, {.destroyOutside = true}}, stings{display, {.destroyOutside = true}};
    Group<Enemy> enemies{display, {.destroyOutside = true}};
    Tctxt status{"", {.font = "bold 20px sans-serif", .color = "white", .x = 16, .y = 16}};
    Tctxt banner{"", {.font = "bold 28px sans-serif", .color = "gold", .x = 400, .y = 230, .align = Align::Center}};
    Sound shot{"assets/shot.wav", {.volume = 0.4}}, blast{"assets/blast.wav"};
    Sound hurt{"assets/hurt.wav"}, lose{"assets/lose.mp3"};
    int score = 0, lives = 0;
    int best = int(display.save.number("best", 0));
    int age = 0, nextEnemy = 0, reload = 0, shield = 0; // all in ticks

    explicit Game(Display& screen) : display(screen) {
        display.camera.keepWithin({0, 0, width, height});
        display.add(sky);
        display.add(ship);
        display.add(status);
        display.add(banner);
        status.layer = banner.layer = 2;
        ship.enableCircleCollision(18); // smaller than it looks, so that a near miss is a miss
        banner.setText("Arrows fly, Space fires\nPress Space to start");
    }

    void start() {
        enemies.clear();
        stings.clear();
        move::teleport(ship, 368, 480);
        display.add(ship);
        banner.setText("");
        score = age = nextEnemy = shield = 0;
        lives = 3;
    }

    void explode(const Component& thing) {
        auto& fire = display.spawn<Sprite>("assets/explosion.png", 96, 96, 16, 2);
        fire.setCenter(thing.center());
        fire.playOnce(&Component::destroy);
        blast.play();
    }

    void steerShip() {
        ship.speedX = shipSpeed * (display.keys[Key::Right] - display.keys[Key::Left]);
        ship.speedY = shipSpeed * (display.keys[Key::Down] - display.keys[Key::Up]);
        move::bound(ship);
        ship.hidden = shield > 0 && shield % 10 < 5;
        if (--reload > 0 || !display.keys[Key::Space]) return;
        bolts.spawn(12, 36, Image("assets/bolt.png"), ship.x + 26, ship.y - 20).speedY = -14;
        shot.play();
        reload = reloadTicks;
    }

    void sendEnemy() {
        const double x = display.random.range(0, width - 80);
        const bool isMoth = display.random.chance(mothChance);
        Enemy& enemy = isMoth ? enemies.spawn("assets/moth.png", 80, 64, 2, 7, x, -64)
                              : enemies.spawn("assets/gnat.png", 48, 48, 2, 7, x, -48);
        enemy.health = isMoth ? 4 : 1;
        enemy.points = isMoth ? 50 : 10;
        enemy.fires = isMoth;
        enemy.speedY = (isMoth ? 1.2 : 2.5) + age / 3000.0;
        enemy.speedX = isMoth ? 0 : (ship.x - x) / 250; // a gnat dives towards the ship
        nextEnemy = 12 + 60000 / (1200 + age);
    }

    void fireAtShip(const Enemy& enemy) {
        Component& sting = stings.spawn(16, 16, Image("assets/sting.png"), enemy.x + 32, enemy.y + 48);
        move::pointTo(sting, ship.x + 24, ship.y + 28);
        move::forward(sting, 4);
        sting.scale = 1.5;
    }

    void hitShip(Component& by) {
        if (shield > 0) return;
        by.destroy();
        explode(ship);
        hurt.play();
        display.camera.shake(8, 6);
        shield = 120;
        if (--lives > 0) return;

        ship.destroy();
        lose.play();
        banner.setText(std::string(score > best ? "A new best!" : "Game over") + "\nPress Space to play again");
        if (score > best) best = score;
        display.save.set("best", best);
    }

    void play() {
        age += 1;
        steerShip();
        if (--nextEnemy <= 0) sendEnemy();
        for (const Enemy& enemy : enemies)
            if (enemy.fires && display.random.chance(0.012)) fireAtShip(enemy);

        bolts.forEachHit(enemies, [&](Component& bolt, Enemy& enemy) {
            bolt.destroy();
            enemy.y -= 4;
            if (--enemy.health > 0) return;
            score += enemy.points;
            explode(enemy);
            enemy.destroy();
        });
        enemies.forEachHit(ship, [&](Enemy& enemy) { hitShip(enemy); });
        stings.forEachHit(ship, [&](Component& sting) { hitShip(sting); });
    }

    void update() {
        sky.y = sky.y < -10 ? sky.y + 1 : sky.y - 719; // the picture repeats every 720 pixels
        if (shield > 0) shield -= 1;
        if (lives > 0)
            play();
        else if (shield < 60 && display.keys.pressed(Key::Space)) // not at once, or a late shot would skip the result
            start();
        status.setText("Score " + std::to_string(score) + "     Best " + std::to_string(best) + "     Ships " +
                       std::to_string(lives));
    }
};

int main(int argc, char** argv) {
    Display display({.width = width, .height = height, .title = "@TITLE@", .id = "@ID@"}, argc, argv);
    Game game(display);
    return display.run([&](double) { game.update(); });
}
