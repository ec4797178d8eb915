// Shoot the swarm, which comes faster and faster, for as long as your three ships last.
const [WIDTH, HEIGHT] = [800, 600];
const SHIP_SPEED = 6; // pixels a tick, of which a second has 60
const RELOAD_TICKS = 10;
const MOTH_CHANCE = 0.2; // the other enemies are gnats
const KEY = { space: 32, left: 37, up: 38, right: 39, down: 40 };

Limner.id = "shooter"; // names this game's saves
const display = new Display();
display.perform(); // 60 ticks a second
display.start(WIDTH, HEIGHT);
display.camera.worldWidth = WIDTH;
display.camera.worldHeight = HEIGHT;

const sky = new Component(816, 1440, "assets/nebula.png", -8, -720, "image");
const ship = new Sprite("assets/ship.png", 64, 72, 2, 3, 368, 480);
const statusLine = new Tctxt("bold 20px", "sans-serif", "white", 16, 16);
const banner = new Tctxt("bold 28px", "sans-serif", "gold", 400, 230, "center");
for (const thing of [sky, ship, statusLine, banner]) display.add(thing);
statusLine.limner.layer = banner.limner.layer = 2;
ship.enableCircleCollision(18); // smaller than it looks, so that a near miss is a miss
banner.setText("Arrows fly, Space fires\nPress Space to start");

// What a group spawns is added to the display. These destroy their members once they have left the screen.
const bolts = new Limner.Group({ destroyOutside: true });
const stings = new Limner.Group({ destroyOutside: true });
const enemies = new Limner.Group({ destroyOutside: true });

const shot = new Sound("assets/shot.wav", { volume: 0.4 });
const blast = new Sound("assets/blast.wav");
const hurt = new Sound("assets/hurt.wav");
const lose = new Sound("assets/lose.ogg");
let [score, lives] = [0, 0];
let best = Limner.save.number("best", 0);
let [age, nextEnemy, reload, shield] = [0, 0, 0, 0]; // all in ticks

function start() {
    for (const old of [...enemies, ...stings]) old.destroy();
    move.teleport(ship, 368, 480);
    display.add(ship);
    banner.setText("");
    score = age = nextEnemy = shield = 0;
    lives = 3;
}

function explode({ x, y, width, height }) {
    const fire = new Sprite("assets/explosion.png", 96, 96, 16, 2, x + width / 2 - 48, y + height / 2 - 48);
    display.add(fire);
    fire.playOnce(() => fire.destroy());
    blast.play();
}

function steerShip() {
    const held = (key) => (display.keys[key] ? 1 : 0);
    ship.speedX = SHIP_SPEED * (held(KEY.right) - held(KEY.left));
    ship.speedY = SHIP_SPEED * (held(KEY.down) - held(KEY.up));
    move.bound(ship);
    ship.limner.hidden = shield > 0 && shield % 10 < 5;
    if (--reload > 0 || !held(KEY.space)) return;
    bolts.spawn(12, 36, "assets/bolt.png", ship.x + 26, ship.y - 20, "image").speedY = -14;
    shot.play();
    reload = RELOAD_TICKS;
}

function sendEnemy() {
    const x = Math.random() * (WIDTH - 80);
    const isMoth = Math.random() < MOTH_CHANCE;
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
    const sting = stings.spawn(16, 16, "assets/sting.png", enemy.x + 32, enemy.y + 48, "image");
    move.pointTo(sting, ship.x + 24, ship.y + 28);
    move.forward(sting, 4);
    sting.limner.scale = 1.5;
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
    Limner.save.set("best", best);
}

function play() {
    age += 1;
    steerShip();
    if (--nextEnemy <= 0) sendEnemy();
    for (const enemy of enemies) if (enemy.fires && Math.random() < 0.012) fireAtShip(enemy);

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

function update() {
    sky.y = sky.y < -10 ? sky.y + 1 : sky.y - 719; // the picture repeats every 720 pixels
    if (shield > 0) shield -= 1;
    if (lives > 0) play();
    else if (shield < 60 && Limner.pressed(KEY.space)) start(); // not at once, or a late shot would skip the result
    statusLine.setText(`Score ${score}     Best ${best}     Ships ${lives}`);
}
