// Run to the flag as fast as you can. The level is assets/level.tmx, which opens in the Tiled editor.
#include <limner/limner.hpp>
using namespace limner;

constexpr double runSpeed = 5; // pixels a tick, of which a second has 60
constexpr double jumpSpeed = 13;
constexpr double gravity = 0.5;
constexpr double slimeSpeed = 1.2;

/// 754 is "12.5 s".
std::string inSeconds(int ticks) {
    return std::to_string(ticks / 60) + "." + std::to_string(ticks % 60 / 6) + " s";
}

struct Game {
    Display& display;
    TileMap map = display.loadMap("assets/level.tmx");
    AnimatedSprite hero{"assets/hero.png", 36, 48};
    Group<Sprite> coins{display}, slimes{display}, spikes{display}, flags{display};
    ParticleSystem particles{display};
    SoundManager sounds;
    Actions input{display};
    ui::Panel hud{display}, banner{display, {.anchor = ui::Anchor::Top, .offset = {0, 70}, .framed = true}};
    ui::Text& status = hud.label("");
    ui::Text& headline = banner.title("");
    ui::Text& advice = banner.label("");
    int ticks = 0; // since the first step
    int best = int(display.save.number("best", 0));
    int over = 0; // ticks since the run ended, or 0 until it does

    explicit Game(Display& screen) : display(screen) {
        hero.addAnimation("stand", 0, 0, 1);
        hero.addAnimation("run", 0, 3, 5);
        hero.addAnimation("jump", 4, 4, 1);
        hero.physics = true;
        hero.collide = Collide::Slide;
        advice.align = Align::Center;
        for (const std::string name : {"jump", "coin", "squash", "hurt"}) sounds.load(name, "assets/" + name + ".wav");
        sounds.load("win", "assets/win.mp3");
        input.bind("left", {"left", "a", "pad.leftStick.left", "pad.left"});
        input.bind("right", {"right", "d", "pad.leftStick.right", "pad.right"});
        input.bind("jump", {"space", "pad.a"});
        start();
    }

    /// Puts a sprite wherever the map has an object of that type.
    void fill(Group<Sprite>& group, const std::string& type, int frames, double ticksEach) {
        group.clear();
        for (const MapObject* it : map.objects(type))
            group.spawn("assets/" + type + ".png", int(it->width), int(it->height), frames, ticksEach, it->x, it->y);
    }

    void start() {
        map["things"].hidden = true; // sprites take their places
        fill(coins, "coin", 4, 8);
        fill(slimes, "slime", 2, 14);
        fill(spikes, "spikes", 1, 1);
        fill(flags, "flag", 4, 9);
        if (const MapObject* place = map.object("start")) move::teleport(hero, place->x, place->y);
        hero.speedX = hero.gravitySpeed = 0;
        display.add(hero);
        display.camera.keepWithin(map.bounds());
        headline.text = "Reach the flag!";
        ticks = over = 0;
    }

    void end(const std::string& message, const std::string& sound) {
        particles.burst(hero.x + 18, hero.y + 24, 40, {.gravity = 0.2, .randomSpeed = 10, .colors = {"gold", "cyan"}});
        hero.destroy();
        sounds.play(sound);
        headline.text = message;
        over = 1;
    }

    void win() {
        ticks += 60 * int(coins.count());
        const bool isBest = best == 0 || ticks < best;
        if (isBest) best = ticks;
        display.save.set("best", best);
        end((isBest ? "A new best: " : "You made it in ") + inSeconds(ticks), "win");
    }

    void steerHero() {
        const double way = input.axis("left", "right");
        if (way != 0) move::accelerate(hero, 0.8 * way, 0, runSpeed);
        if (way == 0) move::decelerate(hero, 0.8, 0);
        if (way != 0) hero.flipX = way < 0;
        move::boundTo(hero, {.left = 0, .right = map.bounds().width - hero.width});

        if (hero.onGround() && input.pressed("jump")) {
            hero.gravitySpeed = -jumpSpeed;
            sounds.play("jump");
        }
        const bool letGo = hero.gravitySpeed < 0 && !input.held("jump");
        hero.gravity = letGo ? 2 * gravity : gravity; // so a tap is a short hop
        hero.playAnimation(!hero.onGround() ? "jump" : way != 0 ? "run" : "stand");
        if (ticks > 0 || way != 0) ticks += 1;
    }

    /// A slime turns round at a wall or an edge.
    void walk(Sprite& slime) {
        const Point nose{slime.flipX ? slime.x + slime.width : slime.x, slime.y};
        const auto ground = display.rayCast(nose, nose + Point{0, slime.height + 4});
        if (!ground || ground->distance < slime.height - 4) slime.flipX = !slime.flipX;
        slime.speedX = slime.flipX ? slimeSpeed : -slimeSpeed;
    }

    void play() {
        steerHero();
        display.camera.follow(hero, true);
        bool lost = hero.y > map.bounds().height, won = false;
        coins.forEachHit(hero, [&](Sprite& coin) {
            move::particles::sparkle(particles, coin.x + 12, coin.y + 12);
            coin.destroy();
            sounds.play("coin");
        });
        slimes.forEachHit(hero, [&](Sprite& slime) {
            if (hero.gravitySpeed <= 0) lost = true; // only a hero who is falling squashes it
            if (lost) return;
            hero.gravitySpeed = -0.7 * jumpSpeed;
            slime.destroy();
            sounds.play("squash");
        });
        spikes.forEachHit(hero, [&](Sprite&) { lost = true; });
        flags.forEachHit(hero, [&](Sprite&) { won = true; });
        if (won) return win();
        if (lost) end("Ouch!", "hurt");
    }

    void update() {
        if (ticks > 0)
            for (Sprite& slime : slimes) walk(slime);
        if (over == 0)
            play();
        else if (++over > 30 && input.pressed("jump")) // not at once, or a late jump would skip the result
            start();
        banner.hidden = ticks > 0 && over == 0;
        advice.text = over > 0 ? "Press " + input.label("jump") + " to play again"
                               : "Each coin that you miss adds a second.\n" + input.movementLabel() +
                                     " to run, and hold " + input.label("jump") + " to go higher";
        status.text = "Time " + inSeconds(ticks) + "     Coins left " + std::to_string(coins.count()) +
                      (best > 0 ? "     Best " + inSeconds(best) : "");
    }
};

int main(int argc, char** argv) {
    Display display({.width = 864, .height = 480, .title = "@TITLE@", .id = "@ID@"}, argc, argv);
    Game game(display);
    const ui::TouchControls touch(display, game.input, {"jump"});  // a stick and a button, on a touch screen
    const ui::PauseMenu pause(display, &game.sounds, &game.input); // Escape opens it
    return display.run([&](double) { game.update(); });
}
