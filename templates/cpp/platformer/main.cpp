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
    Tctxt status{"", {.font = "bold 20px sans-serif", .color = "white", .x = 16, .y = 16}};
    Tctxt banner{"", {.font = "bold 24px sans-serif", .color = "white", .x = 432, .y = 110, .align = Align::Center}};
    Sound jump{"assets/jump.wav"}, chime{"assets/coin.wav"}, squash{"assets/squash.wav"};
    Sound hurt{"assets/hurt.wav"}, fanfare{"assets/win.mp3"};
    int ticks = 0; // since the first step
    int best = int(display.save.number("best", 0));
    int over = 0; // ticks since the run ended, or 0 until it does

    explicit Game(Display& screen) : display(screen) {
        hero.addAnimation("stand", 0, 0, 1);
        hero.addAnimation("run", 0, 3, 5);
        hero.addAnimation("jump", 4, 4, 1);
        hero.physics = true;
        hero.collide = Collide::Slide;
        banner.background = "#2a2148dd";
        banner.paddingX = banner.paddingY = 32;
        for (Tctxt* words : {&status, &banner}) {
            words->stayFixed = true;
            words->layer = 2;
            display.add(*words);
        }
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
        banner.setText("Reach the flag! Each coin that you miss adds a second.\nArrows run, Space jumps");
        ticks = over = 0;
    }

    void end(const std::string& message, Sound& sound) {
        particles.burst(hero.x + 18, hero.y + 24, 40, {.gravity = 0.2, .randomSpeed = 10, .colors = {"gold", "cyan"}});
        hero.destroy();
        sound.play();
        banner.setText(message + "\nSpace plays again");
        over = 1;
    }

    void win() {
        ticks += 60 * int(coins.count());
        const bool isBest = best == 0 || ticks < best;
        if (isBest) best = ticks;
        display.save.set("best", best);
        end((isBest ? "A new best: " : "You made it in ") + inSeconds(ticks), fanfare);
    }

    void steerHero() {
        const int way = display.keys[Key::Right] - display.keys[Key::Left];
        if (way != 0) move::accelerate(hero, 0.8 * way, 0, runSpeed);
        if (way == 0) move::decelerate(hero, 0.8, 0);
        if (way != 0) hero.flipX = way < 0;
        move::boundTo(hero, {.left = 0, .right = map.bounds().width - hero.width});

        if (hero.onGround() && display.keys.pressed(Key::Space)) {
            hero.gravitySpeed = -jumpSpeed;
            jump.play();
        }
        const bool letGo = hero.gravitySpeed < 0 && !display.keys[Key::Space];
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
            chime.play();
        });
        slimes.forEachHit(hero, [&](Sprite& slime) {
            if (hero.gravitySpeed <= 0) lost = true; // only a hero who is falling squashes it
            if (lost) return;
            hero.gravitySpeed = -0.7 * jumpSpeed;
            slime.destroy();
            squash.play();
        });
        spikes.forEachHit(hero, [&](Sprite&) { lost = true; });
        flags.forEachHit(hero, [&](Sprite&) { won = true; });
        if (won) return win();
        if (lost) end("Ouch!", hurt);
    }

    void update() {
        if (ticks > 0)
            for (Sprite& slime : slimes) walk(slime);
        if (over == 0)
            play();
        else if (++over > 30 && display.keys.pressed(Key::Space)) // not at once, or a late jump would skip the result
            start();
        banner.hidden = ticks > 0 && over == 0;
        status.setText("Time " + inSeconds(ticks) + "     Coins left " + std::to_string(coins.count()) +
                       (best > 0 ? "     Best " + inSeconds(best) : ""));
    }
};

int main(int argc, char** argv) {
    Display display({.width = 864, .height = 480, .title = "@TITLE@", .id = "@ID@"}, argc, argv);
    Game game(display);
    return display.run([&](double) { game.update(); });
}
