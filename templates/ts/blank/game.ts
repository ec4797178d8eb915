import { Display, Image, Sound, Sprite, Tctxt, move } from "limner/engine";

const display = new Display({ width: 800, height: 450, id: "@ID@" }); // the id names this game's saves
const { keys, random } = display;

display.spawn(800, 450, new Image("assets/meadow.png"));
// Four frames of 36 by 48, each shown for six ticks.
const hero = display.spawn(new Sprite("assets/hero.png", 36, 48, 4, 6, 200, 200));
const coin = display.spawn(new Sprite("assets/coin.png", 24, 24, 4, 8, 560, 212));
const label = display.spawn(new Tctxt("", { font: "bold 20px sans-serif", color: "white", x: 16, y: 16 }));

const chime = new Sound("assets/coin.wav");
let score = 0;

// This runs 60 times a second.
display.run(() => {
    hero.speedX = (keys.right ? 4 : 0) - (keys.left ? 4 : 0);
    hero.speedY = (keys.down ? 4 : 0) - (keys.up ? 4 : 0);
    hero.paused = hero.speedX === 0 && hero.speedY === 0;
    if (hero.speedX !== 0) hero.flipX = hero.speedX < 0;
    move.bound(hero);

    if (hero.crashWith(coin)) {
        score += 1;
        chime.play();
        move.teleport(coin, random.range(20, 750), random.range(70, 400));
    }
    if (keys.pressed("space")) score = 0;
    label.setText(`Coins: ${score}\nArrows walk, Space starts again`);
});
