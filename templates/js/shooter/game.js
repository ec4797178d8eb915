// Shoot the swarm, which comes faster and faster, for as long as your three ships last.
const { Display, Group, Image, Sound, Sprite, Tctxt, move } = Limner;

const [WIDTH, HEIGHT] = [800, 600];
const SHIP_SPEED = 6; // pixels a tick, of which a second has 60
const RELOAD_TICKS = 10;
const MOTH_CHANCE = 0.2; // the other enemies are gnats

const display = new Display({ width: WIDTH, height: HEIGHT, id: "@ID@" }); // the id names this game's saves
const { keys, random } = display;
display.camera.keepWithin({ x: 0, y: 0, width: WIDTH, height: HEIGHT });

const sky = display.spawn(816, 1440, new Image("assets/nebula.png"), -8, -720);
const ship = display.spawn(new Sprite("assets/ship.png", 64, 72, 2, 3, 368, 480));
const statusLine = new Tctxt("", { font: "bold 20px sans-serif", color: "white", x: 16, y: 16 });
const banner = new Tctxt("", { font: "bold 28px sans-serif", color: "gold", x: 400, y: 230, align: "center" });
display.add(statusLine);
display.add(banner);
statusLine.layer = banner.layer = 2;
ship.enableCircleCollision(18); // smaller than it looks, so that a near miss is a miss
banner.setText("Arrows fly, Space fires\nPress Space to start");

// What a group spawns is added to the display. These destroy their members once they have left the screen.
const bolts = new Group(display, { destroyOutside: true });
const stings = new Group(display, { destroyOutside: true });
const enemies = new Group(display, { destroyOutside: true });

const shot = new Sound("assets/shot.wav", { volume: 0.4 });
const blast = new Sound("assets/blast.wav");
const hurt = new Sound("assets/hurt.wav");
const lose = new Sound("assets/lose.mp3");
let [score, lives] = [0, 0];
let best = display.save.number("best", 0);
let [age, nextEnemy, reload, shield] = [0, 0, 0, 0]; // all in ticks

function start() {
    enemies.clear();
    stings.clear();
    move.teleport(ship, 368, 480);
    display.add(ship);
    banner.setText("");
    score = age = nextEnemy = shield = 0;
    lives = 3;
}

function explode(thing) {
    const fire = display.spawn(new Sprite("assets/explosion.png", 96, 96, 16, 2));
    fire.setCenter(thing.center);
    fire.playOnce(() => fire.destroy());
    blast.play();
}

function steerShip() {
    ship.speedX = SHIP_SPEED * (Number(keys.right) - Number(keys.left));
    ship.speedY = SHIP_SPEED * (Number(keys.down) - Number(keys.up));
    move.bound(ship);
    ship.hidden = shield > 0 && shield % 10 < 5;
    if (--reload > 0 || !keys.space) return;
    bolts.spawn(12, 36, new Image("assets/bolt.png"), ship.x + 26, ship.y - 20).speedY = -14;
    shot.play();
    reload = RELOAD_TICKS;
}

function sendEnemy() {
    const x = random.range(0, WIDTH - 80);
    const isMoth = random.chance(MOTH_CHANCE);
    const enemy = isMoth
        ? enemies.spawn(new Sprite("assets/moth.png", 80, 64, 2, 7, x, -64))
        : enemies.spawn(new Sprite("assets/gnat.png", 48, 48, 2, 7, x, -48));
    enemy.health = isMoth ? 4 : 1;
    enemy.points = isMoth ? 50 : 10;
    enemy.fires = isMoth;
    enemy.speedY = (isMoth ? 1.2 : 2.5) + age / 3000;
    enemy.speedX = isMoth ? 0 : (ship.x - x) / 250; // a gnat dives towards the ship
    nextEnemy = 12 + Math.floor(60000 / (1200 + age));
}

function fireAtShip(enemy) {
    const sting = stings.spawn(16, 16, new Image("assets/sting.png"), enemy.x + 32, enemy.y + 48);
    move.pointTo(sting, ship.x + 24, ship.y + 28);
    move.forward(sting, 4);
    sting.scale = 1.5;
}

function hitShip(by) {
    if (shield > 0) return;
    by.destroy();
    explode(ship);
    hurt.play();
    display.camera.shake(8, 6);
    shield = 120;
    if (--lives > 0) return;

    ship.destroy();
    lose.play();
    banner.setText(`${score > best ? "A new best!" : "Game over"}\nPress Space to play again`);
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
    else if (shield < 60 && keys.pressed("space")) start(); // not at once, or a late shot would skip the result
    statusLine.setText(`Score ${score}     Best ${best}     Ships ${lives}`);
});
