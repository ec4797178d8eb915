#include <limner/limner.hpp>
using namespace limner;

int main(int argc, char** argv) {
    Display display({.width = 800, .height = 450, .title = "@TITLE@", .id = "@ID@"}, argc, argv);

    Component meadow(800, 450, Image("assets/meadow.png"));
    Sprite hero("assets/hero.png", 36, 48, 4, 6, 200, 200); // four frames of 36 by 48, each shown for six ticks
    Sprite coin("assets/coin.png", 24, 24, 4, 8, 560, 212);
    Tctxt label("", {.font = "bold 20px sans-serif", .color = "white", .x = 16, .y = 16});
    display.add(meadow);
    display.add(hero);
    display.add(coin);
    display.add(label);

    Sound chime("assets/coin.wav");
    int score = 0;

    // This runs 60 times a second.
    return display.run([&](double) {
        hero.speedX = (display.keys[Key::Right] ? 4 : 0) - (display.keys[Key::Left] ? 4 : 0);
        hero.speedY = (display.keys[Key::Down] ? 4 : 0) - (display.keys[Key::Up] ? 4 : 0);
        hero.paused = hero.speedX == 0 && hero.speedY == 0;
        if (hero.speedX != 0) hero.flipX = hero.speedX < 0;
        move::bound(hero);

        if (hero.crashWith(coin)) {
            score += 1;
            chime.play();
            move::setX(coin, display.random.range(20, 750));
            move::setY(coin, display.random.range(70, 400));
        }
        if (display.keys.pressed(Key::Space)) score = 0;
        label.setText("Coins: " + std::to_string(score) + "\nArrows walk, Space starts again");
    });
}
