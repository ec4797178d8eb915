#include <limner/limner.hpp>
using namespace limner;

int main(int argc, char** argv) {
    Display display({.width = 800, .height = 450, .title = "@TITLE@", .id = "@ID@"}, argc, argv);

    Component meadow(800, 450, Image("assets/meadow.png"));
    Sprite hero("assets/hero.png", 36, 48, 4, 6, 200, 200); // four frames of 36 by 48, each shown for six ticks
    Sprite coin("assets/coin.png", 24, 24, 4, 8, 560, 212);
    Tctxt label("", {.font = "bold 24px sans-serif", .color = "white", .x = 16, .y = 16});
    display.add(meadow);
    display.add(hero);
    display.add(coin);
    display.add(label);

    SoundManager sounds;
    sounds.load("coin", "assets/coin.wav");

    Actions input(display);
    input.bindMovement(); // the arrows, WASD and a gamepad
    input.bind("restart", {"space", "pad.a"});
    const ui::TouchControls touch(display, input, {"restart"}); // a stick and a button, on a touch screen
    const ui::PauseMenu pause(display, &sounds, &input);        // Escape opens it

    int score = 0;

    // This runs 60 times a second.
    return display.run([&](double) {
        hero.speedX = 4 * input.direction().x;
        hero.speedY = 4 * input.direction().y;
        hero.paused = hero.speedX == 0 && hero.speedY == 0;
        if (hero.speedX != 0) hero.flipX = hero.speedX < 0;
        move::bound(hero);

        if (hero.crashWith(coin)) {
            score += 1;
            sounds.play("coin");
            move::setX(coin, display.random.range(20, 750));
            move::setY(coin, display.random.range(70, 400));
        }
        if (input.pressed("restart")) score = 0;
        const std::string advice = input.movementLabel() + " to walk, " + input.label("restart") + " for a new game";
        label.setText("Coins: " + std::to_string(score) + "\n" + advice);
    });
}
