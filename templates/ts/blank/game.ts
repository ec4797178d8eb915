import { Actions, Display, Image, SoundManager, Sprite, Tctxt, move, ui } from "limner/engine";

const display = new Display({ width: 800, height: 450, id: "@ID@" }); // the id names this game's saves
const { random } = display;

display.spawn(800, 450, new Image("assets/meadow.png"));
// Four frames of 36 by 48, each shown for six ticks.
const hero = display.spawn(new Sprite("assets/hero.png", 36, 48, 4, 6, 200, 200));
const coin = display.spawn(new Sprite("assets/coin.png", 24, 24, 4, 8, 560, 212));
const label = display.spawn(new Tctxt("", { font: "bold 24px sans-serif", color: "white", x: 16, y: 16 }));

const sounds = new SoundManager();
sounds.load("coin", "assets/coin.wav");

const input = new Actions(display);
input.bindMovement(); // the arrows, WASD and a gamepad
input.bind("restart", ["space", "pad.a"]);
new ui.TouchControls(display, input, ["restart"]); // a stick and a button, on a touch screen
new ui.PauseMenu(display, sounds, input); // Escape opens it

let score = 0;

// This runs 60 times a second.
display.run(() => {
    hero.speedX = 4 * input.direction().x;
    hero.speedY = 4 * input.direction().y;
    hero.paused = hero.speedX === 0 && hero.speedY === 0;
    if (hero.speedX !== 0) hero.flipX = hero.speedX < 0;
    move.bound(hero);

    if (hero.crashWith(coin)) {
        score += 1;
        sounds.play("coin");
        move.teleport(coin, random.range(20, 750), random.range(70, 400));
    }
    if (input.pressed("restart")) score = 0;
    const advice = `${input.movementLabel()} to walk, ${input.label("restart")} for a new game`;
    label.setText(`Coins: ${score}\n${advice}`);
});
