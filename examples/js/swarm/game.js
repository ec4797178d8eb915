// Swarm: shoot down four waves of a formation whose members peel off and dive at you. It uses Limn's API and nothing
// else, and runs from a file: address as well as from a server.
const WIDTH = 480;
const HEIGHT = 720;
const WAVES = 4;
const KEY = { enter: 13, space: 32, left: 37, right: 39, a: 65, d: 68 };
const SCENE = { title: 0, battle: 1, over: 2 };

const display = new Display();
display.perform();
display.start(WIDTH, HEIGHT);

// move.sound plays through this.
window.soundManager = new SoundManager();
for (const name of ["shot", "boom", "blast", "pickup"]) window.soundManager.load(name, `${name}.wav`);
window.soundManager.load("music_battle", "music.ogg");

function addTo(scenes, object) {
    for (const scene of scenes) display.add(object, scene);
    return object;
}

function label(scenes, text, size, color, y, x = WIDTH / 2, align = "center") {
    const words = new Tctxt(size, "monospace", color, x, y, align);
    words.setText(text);
    return addTo(scenes, words);
}

const everywhere = Object.values(SCENE);
const sky = [0, -HEIGHT].map((y) => addTo(everywhere, new Component(960, HEIGHT, "nebula.png", -240, y, "image")));
const planet = addTo(everywhere, new Component(400, 240, "planet.png", 190, 400, "image"));
const stars = Array.from({ length: 50 }, (_, i) => {
    const size = 1 + (i % 3);
    const star = new Component(size, size, "#b9c8ff", Math.random() * WIDTH, Math.random() * HEIGHT);
    star.speedY = size * 0.7;
    return addTo(everywhere, star);
});
for (const half of sky) half.speedY = 0.25;
planet.speedY = 0.35;

const ship = addTo([SCENE.title, SCENE.battle], new Sprite("ship.png", 64, 72, 2, 4, WIDTH / 2 - 32, HEIGHT - 110));
ship.enableCircleCollision(16); // less than it looks, so that a near miss is a miss
const sparks = new ParticleSystem(display, SCENE.battle);

addTo([SCENE.title], new Sprite("moth.png", 80, 64, 2, 10, 200, 110));
for (const x of [130, 302]) addTo([SCENE.title], new Sprite("gnat.png", 48, 48, 2, 6, x, 135));
label([SCENE.title], "SWARM", "bold 96px", "#ffd84a", 215);
label([SCENE.title], "Arrows move, Space fires", "22px", "#cfd8ff", 330);
label([SCENE.title], "or drag a finger", "22px", "#cfd8ff", 362);
const invitation = label([SCENE.title, SCENE.over], "Press Enter or tap", "26px", "white", 470);

const verdict = label([SCENE.over], "", "bold 68px", "white", 215);
const result = label([SCENE.over], "", "28px", "white", 320);
const record = label([SCENE.over], "", "22px", "#ffd84a", 364);

const scoreLabel = label([SCENE.battle], "", "24px", "white", 14, 14, "left");
const waveLabel = label([SCENE.battle], "", "24px", "#8fa3ff", 14);
const livesLabel = label([SCENE.battle], "", "24px", "#ff5d7a", 14, WIDTH - 14, "right");

let bugs = [];
let bolts = [];
let stings = [];
let score = 0;
let best = 0;
let lives = 0;
let wave = 0;
// In ticks.
let reload = 0;
let shield = 0;
let pause = 0;

const centreX = (object) => object.x + object.width / 2;
const centreY = (object) => object.y + object.height / 2;

/** Destroys those that `isGone` picks, and gives the rest. */
function without(objects, isGone) {
    for (const object of objects.filter(isGone)) object.destroy();
    return objects.filter((object) => !isGone(object));
}

function startBattle() {
    for (const object of [...bugs, ...bolts, ...stings]) object.destroy();
    [bugs, bolts, stings] = [[], [], []];
    [score, lives, wave, shield] = [0, 3, 0, 0];
    sparks.clear();
    move.setX(ship, WIDTH / 2 - 32);
    display.scene = SCENE.battle;
    move.sound.playMusic("music_battle");
}

function endBattle() {
    const won = lives > 0;
    score += 1000 * lives;
    best = Math.max(best, score);
    verdict.setText(won ? "YOU WIN" : "GAME OVER");
    verdict.color = won ? "#7dff9a" : "#ff5d7a";
    result.setText(`${score} points, wave ${wave}`);
    record.setText(`Best ${best}`);
    pause = 45; // so that the finger which was steering does not start the next game
    display.scene = SCENE.over;
    move.sound.stopMusic();
}

function addBug(bug, homeX, homeY, health, points) {
    Object.assign(bug, { homeX, homeY, health, points, diving: false });
    bug.enableCircleCollision(bug.height / 2 - 2);
    move.teleport(bug, homeX, homeY - 400);
    bugs.push(addTo([SCENE.battle], bug));
}

function startWave() {
    ++wave;
    for (let i = 0; i < 4; ++i) addBug(new Sprite("moth.png", 80, 64, 2, 10), 65 + i * 90, 56, 3, 150);
    for (let row = 0; row < Math.min(2 + wave, 5); ++row) {
        for (let i = 0; i < 6; ++i) addBug(new Sprite("gnat.png", 48, 48, 2, 6), 66 + i * 60, 130 + row * 52, 1, 50);
    }
    move.sound.play("pickup");
}

function steerShip() {
    const { keys } = display;
    const touched = display.x !== false;
    const way = !!(keys[KEY.right] || keys[KEY.d]) - !!(keys[KEY.left] || keys[KEY.a]);
    if (touched) ship.speedX = Math.max(-9, Math.min((display.x - centreX(ship)) / 4, 9));
    else if (way) move.accelerate(ship, 1.2 * way, 0, 7);
    else move.decelerate(ship, 1, 0);
    move.bound(ship);

    if (--reload <= 0 && (touched || keys[KEY.space])) {
        const bolt = new Component(12, 36, "bolt.png", centreX(ship) - 6, ship.y - 20, "image");
        bolt.speedY = -13;
        bolts.push(addTo([SCENE.battle], bolt));
        move.sound.play("shot");
        reload = 14;
    }
    if (shield > 0 && --shield % 10 >= 5) ship.hide();
    else ship.show();
}

function sting(bug) {
    const shot = new Sprite("bullets.png", 16, 16, 2, 4, centreX(bug) - 8, centreY(bug));
    const aim = Math.atan2(centreY(ship) - centreY(shot), centreX(ship) - centreX(shot));
    shot.speedX = Math.cos(aim) * (3.5 + wave / 3);
    shot.speedY = Math.sin(aim) * (3.5 + wave / 3);
    shot.enableCircleCollision(5);
    stings.push(addTo([SCENE.battle], shot));
}

function flyBug(bug) {
    if (bug.diving) {
        move.accelerate(bug, 0.09 * Math.sign(centreX(ship) - centreX(bug)), 0.12, 3, 3.5 + wave / 2);
        bug.angle = -bug.speedX / 5;
        if (bug.y < HEIGHT) return;
        move.setY(bug, -80);
        bug.diving = false;
        bug.angle = 0;
    }
    bug.speedX = (bug.homeX + 55 * Math.sin(display.frameNo / 70) - bug.x) / 18;
    bug.speedY = (bug.homeY - bug.y) / 18;
}

function explode(object) {
    const flash = new Sprite("explosion.png", 96, 96, 4, 3, centreX(object) - 48, centreY(object) - 48);
    addTo([SCENE.battle], flash).playOnce(() => flash.destroy());
    move.particles.explosion(sparks, centreX(object), centreY(object), 14);
}

function shootBugs() {
    for (const bolt of bolts) {
        const bug = bugs.find((each) => each.health > 0 && bolt.crashWith(each));
        if (!bug) continue;
        bolt.spent = true;
        move.particles.sparkle(sparks, centreX(bolt), bolt.y);
        if (--bug.health > 0) continue;
        score += bug.diving ? 2 * bug.points : bug.points;
        explode(bug);
        move.sound.play("boom");
    }
}

function hurtShip() {
    explode(ship);
    display.camera.shake(8, 6);
    move.sound.play("blast");
    shield = 100;
    if (--lives === 0) endBattle();
}

function fight() {
    if (bugs.length === 0 && wave === WAVES) return endBattle();
    if (bugs.length === 0) startWave();
    steerShip();

    const anyBug = () => bugs[Math.floor(Math.random() * bugs.length)];
    if (Math.random() < (2 + wave) / 400) anyBug().diving = true;
    if (Math.random() < (2 + wave) / 300) sting(anyBug());
    bugs.forEach(flyBug);
    shootBugs();

    bugs = without(bugs, (bug) => bug.health === 0);
    bolts = without(bolts, (bolt) => bolt.spent || bolt.y < -bolt.height);
    stings = without(stings, (shot) => state.distance(shot, ship) > 2 * HEIGHT);
    if (shield === 0 && [...bugs, ...stings].some((danger) => ship.crashWithCircle(danger))) hurtShip();

    scoreLabel.setText(String(score).padStart(6, "0"));
    waveLabel.setText(`WAVE ${wave}/${WAVES}`);
    livesLabel.setText("♥".repeat(lives));
}

function update() {
    for (const half of sky) if (half.y >= HEIGHT) move.setY(half, half.y - 2 * HEIGHT);
    for (const star of stars) if (star.y > HEIGHT) move.teleport(star, Math.random() * WIDTH, -4);
    if (planet.y > HEIGHT) move.teleport(planet, Math.random() * WIDTH - 200, -900);
    if (display.scene === SCENE.battle) return fight();

    if (display.frameNo % 60 < 42) invitation.show();
    else invitation.hide();
    if (--pause > 0)
        display.x = display.y = false; // uses the press up
    else if (display.keys[KEY.enter] || display.x !== false) startBattle();
}
