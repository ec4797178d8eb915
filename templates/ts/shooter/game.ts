// Shoot the swarm, which comes faster and faster, for as long as your three ships last.
import { Actions, type Component, Display, Group, Image, SoundManager, Sprite, move, ui } from "limner/engine";

const [WIDTH, HEIGHT] = [800, 600];
const SHIP_SPEED = 6; // pixels a tick, of which a second has 60
const RELOAD_TICKS = 10;
const MOTH_CHANCE = 0.2; // the other enemies are gnats

class Enemy extends Sprite {
    health = 1;
    points = 10;
    fires = false;
}

const display = new Display({ width: WIDTH, height: HEIGHT, id: "@ID@" }); // the id names this game's saves
const { random } = display;
display.camera.keepWithin({ x: 0, y: 0, width: WIDTH, height: HEIGHT });

const sky = display.spawn(816, 1440, new Image("assets/nebula.png"), -8, -720);
const ship = display.spawn(new Sprite("assets/ship.png", 64, 72, 2, 3, 368, 480));
ship.enableCircleCollision(18); // smaller than it looks, so that a near miss is a miss

// What a group spawns is added to the display. These destroy their members once they have left the screen.
const bolts = new Group(display, { destroyOutside: true });
const stings = new Group(display, { destroyOutside: true });
const enemies = new Group<Enemy>(display, { destroyOutside: true });

const sounds = new SoundManager();
sounds.load("shot", "assets/shot.wav", { volume: 0.4 });
sounds.load("blast", "assets/blast.wav");
sounds.load("hurt", "assets/hurt.wav");
sounds.load("lose", "assets/lose.mp3");

const input = new Actions(display);
input.bindMovement(); // the arrows, WASD and a gamepad
input.bind("fire", ["space", "pad.a"]);
new ui.TouchControls(display, input, ["fire"]); // a stick and a button, on a touch screen
new ui.PauseMenu(display, sounds, input); // Escape opens it

const statusLine = new ui.Panel(display).label("");
const banner = new ui.Panel(display, { anchor: "center" });
const [headline, advice] = [banner.title("Shoot the swarm"), banner.label("")];
headline.color = "gold";
advice.align = "center";

let [score, lives] = [0, 0];
let best = display.save.number("best", 0);
let [age, nextEnemy, reload, shield] = [0, 0, 0, 0]; // all in ticks

function start() {
    enemies.clear();
    stings.clear();
    move.teleport(ship, 368, 480);
    display.add(ship);
    score = age = nextEnemy = shield = 0;
    lives = 3;
}

function explode(thing: Component) {
    const fire = display.spawn(new Sprite("assets/explosion.png", 96, 96, 16, 2));
    fire.setCenter(thing.center);
    fire.playOnce(() => fire.destroy());
    sounds.play("blast");
}

function steerShip() {
    ship.speedX = SHIP_SPEED * input.direction().x;
    ship.speedY = SHIP_SPEED * input.direction().y;
    move.bound(ship);
    ship.hidden = shield > 0 && shield % 10 < 5;
    if (--reload > 0 || !input.held("fire")) return;
    bolts.spawn(12, 36, new Image("assets/bolt.png"), ship.x + 26, ship.y - 20).speedY = -14;
    sounds.play("shot");
    reload = RELOAD_TICKS;
}

function sendEnemy() {
    const x = random.range(0, WIDTH - 80);
    const isMoth = random.chance(MOTH_CHANCE);
    const enemy = isMoth
        ? enemies.spawn(new Enemy("assets/moth.png", 80, 64, 2, 7, x, -64))
        : enemies.spawn(new Enemy("assets/gnat.png", 48, 48, 2, 7, x, -48));
    enemy.health = isMoth ? 4 : 1;
    enemy.points = isMoth ? 50 : 10;
    enemy.fires = isMoth;
    enemy.speedY = (isMoth ? 1.2 : 2.5) + age / 3000;
    enemy.speedX = isMoth ? 0 : (ship.x - x) / 250; // a gnat dives towards the ship
    nextEnemy = 12 + Math.floor(60000 / (1200 + age));
}

function fireAtShip(enemy: Enemy) {
    const sting = stings.spawn(16, 16, new Image("assets/sting.png"), enemy.x + 32, enemy.y + 48);
    move.pointTo(sting, ship.x + 24, ship.y + 28);
    move.forward(sting, 4);
    sting.scale = 1.5;
}

function hitShip(by: Component) {
    if (shield > 0) return;
    by.destroy();
    explode(ship);
    sounds.play("hurt");
    display.camera.shake(8, 6);
    shield = 120;
    if (--lives > 0) return;

    ship.destroy();
    sounds.play("lose");
    headline.text = score > best ? "A new best!" : "Game over";
    if (score > best) best = score;
    display.save.set("best", best);
}

function play() {
    age += 1;
    steerShip();
    if (--nextEnemy <= 0) sendEnemy();
    for (const enemy of enemies) if (enemy.fires && random.chance(0.012)) fireAtShip(enemy);

    bolts.forEachHit(enemies, (bolt, enemy) => {
        bolt.destroy();
        enemy.y -= 4;
        if (--enemy.health > 0) return;
        score += enemy.points;
        explode(enemy);
        enemy.destroy();
    });
    enemies.forEachHit(ship, hitShip);
    stings.forEachHit(ship, hitShip);
}

display.run(() => {
    sky.y = sky.y < -10 ? sky.y + 1 : sky.y - 719; // the picture repeats every 720 pixels
    if (shield > 0) shield -= 1;
    if (lives > 0) play();
    else if (shield < 60 && input.pressed("fire")) start(); // not at once, or a late shot would skip the result
    banner.hidden = lives > 0;
    advice.text = `${input.movementLabel()} to fly. Press ${input.label("fire")} to start, and hold it to shoot.`;
    statusLine.text = `Score ${score}     Best ${best}     Ships ${lives}`;
});
