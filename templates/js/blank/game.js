const KEY = { space: 32, left: 37, up: 38, right: 39, down: 40 };

Limner.id = "@ID@"; // names this game's saves
const display = new Display();
display.perform(); // 60 ticks a second
display.start(800, 450);

const meadow = new Component(800, 450, "assets/meadow.png", 0, 0, "image");
const hero = new Sprite("assets/hero.png", 36, 48, 4, 6, 200, 200); // four frames of 36 by 48, each shown for six ticks
const coin = new Sprite("assets/coin.png", 24, 24, 4, 8, 560, 212);
const label = new Tctxt("bold 20px", "sans-serif", "white", 16, 16);
display.add(meadow);
display.add(hero);
display.add(coin);
display.add(label);

const chime = new Sound("assets/coin.wav");
let score = 0;

// This runs 60 times a second.
function update() {
    hero.speedX = (display.keys[KEY.right] ? 4 : 0) - (display.keys[KEY.left] ? 4 : 0);
    hero.speedY = (display.keys[KEY.down] ? 4 : 0) - (display.keys[KEY.up] ? 4 : 0);
    hero.paused = hero.speedX === 0 && hero.speedY === 0;
    if (hero.speedX !== 0) hero.flipX = hero.speedX < 0;
    move.bound(hero);

    if (hero.crashWith(coin)) {
        score += 1;
        chime.play();
        move.setX(coin, 20 + Math.random() * 730);
        move.setY(coin, 70 + Math.random() * 330);
    }
    if (Limner.pressed(KEY.space)) score = 0;
    label.setText(`Coins: ${score}\nArrows walk, Space starts again`);
}
