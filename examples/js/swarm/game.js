// Swarm: shoot down four waves of a formation whose members peel off and dive at you. It shows scenes, groups, a class
// of components, timers, particles and blending.
const { Actions, Component, Display, Group, Image, ParticleSystem, SoundManager, Sprite, Tctxt, move, trig, ui } =
    Limner;

const [WIDTH, HEIGHT, WAVES] = [480, 720, 4];
const [TITLE, BATTLE, OVER] = [0, 1, 2]; // the scenes

const display = new Display({ width: WIDTH, height: HEIGHT, id: "swarm" });
const { random } = display;
display.camera.keepWithin({ x: 0, y: 0, width: WIDTH, height: HEIGHT });

const sounds = new SoundManager();
for (const name of ["shot", "boom", "blast", "pickup"]) sounds.load(name, `${name}.wav`);
sounds.load("music_battle", "music.ogg");

const input = new Actions(display);
input.bind("left", ["left", "a", "pad.leftStick.left", "pad.left"]);
input.bind("right", ["right", "d", "pad.leftStick.right", "pad.right"]);
input.bind("fire", ["space", "pad.a"]);
const pause = new ui.PauseMenu(display, sounds, input);
pause.button("Quit", showTitle);

const menu = new ui.Menu(display, { offset: { x: 0, y: 130 }, width: 260, framed: false });
menu.button("Play", startBattle);
menu.button("Settings", () => pause.settings.open());

function addTo(scenes, component) {
    for (const scene of scenes) display.add(component, scene);
    return component;
}

function label(scenes, text, size, color, y, x = WIDTH / 2, align = "center") {
    const words = addTo(scenes, new Tctxt(text, { font: `${size} monospace`, color, x, y, align }));
    words.layer = 2;
    return words;
}

/** It drifts down behind every scene, and goes back up by `span` once it is out of sight. */
function addScenery(component, speed, span) {
    addTo([TITLE, BATTLE, OVER], component).speedY = speed;
    component.onMove = () => {
        if (component.y >= HEIGHT) move.setY(component, component.y - span);
        component.move();
    };
}
for (const y of [0, -HEIGHT])
    addScenery(new Component(960, HEIGHT, new Image("nebula.png"), -240, y), 0.25, 2 * HEIGHT);
addScenery(new Component(400, 240, new Image("planet.png"), 190, 400), 0.35, 1600);
for (let i = 0; i < 50; ++i) {
    const [size, x, y] = [1 + (i % 3), random.range(0, WIDTH), random.range(0, HEIGHT)];
    addScenery(new Component(size, size, "#b9c8ff", x, y), 0.7 * size, HEIGHT + size);
}

addTo([TITLE], new Sprite("moth.png", 80, 64, 2, 10, 200, 110));
for (const x of [130, 302]) addTo([TITLE], new Sprite("gnat.png", 48, 48, 2, 6, x, 135));
label([TITLE], "SWARM", "bold 96px", "#ffd84a", 215);
const hint = label([TITLE], "", "22px", "#cfd8ff", 340);
const verdict = label([OVER], "", "bold 68px", "white", 215);
const result = label([OVER], "", "28px", "white", 320);
const scoreLabel = label([BATTLE], "", "24px", "white", 14, 14, "left");
const waveLabel = label([BATTLE], "", "24px", "#8fa3ff", 14);
const livesLabel = label([BATTLE], "", "24px", "#ff5d7a", 44, 14, "left");

const ship = addTo([TITLE, BATTLE], new Sprite("ship.png", 64, 72, 2, 4, WIDTH / 2 - 32, HEIGHT - 110));
ship.enableCircleCollision(16); // less than it looks, so that a near miss is a miss
const sparks = new ParticleSystem(display, BATTLE);
const bugs = new Group(display);
const bolts = new Group(display, { destroyOutside: true });
const stings = new Group(display, { destroyOutside: true });
let [score, lives, wave] = [0, 0, 0];
let [reload, shield] = [0, 0]; // in ticks

class Bug extends Sprite {
    diving = false;

    constructor(isMoth, x, y) {
        super(isMoth ? "moth.png" : "gnat.png", isMoth ? 80 : 48, isMoth ? 64 : 48, 2, isMoth ? 10 : 6, x, y - 400);
        this.home = { x, y };
        [this.health, this.points] = isMoth ? [3, 150] : [1, 50];
        this.enableCircleCollision(this.height / 2 - 2);
    }

    move() {
        if (this.y > HEIGHT) {
            move.setY(this, -80);
            this.diving = false;
        }
        if (this.diving) {
            move.accelerate(this, 0.09 * Math.sign(ship.center.x - this.center.x), 0.12, 3, 3.5 + wave / 2);
        } else {
            this.speedX = (this.home.x + 55 * trig.sin(display.frameNo / 70) - this.x) / 18;
            this.speedY = (this.home.y - this.y) / 18;
        }
        this.angle = this.diving ? -this.speedX / 5 : 0;
        super.move();
    }

    sting() {
        const shot = stings.spawn(new Sprite("bullets.png", 16, 16, 2, 4, this.center.x - 8, this.center.y));
        shot.enableCircleCollision(5);
        move.pointTo(shot, ship.center.x - 8, ship.center.y - 8);
        move.forward(shot, 3.5 + wave / 3);
    }
}

function showTitle() {
    display.scene = TITLE;
    sounds.stopMusic();
    pause.close();
    menu.open();
    ship.show();
    ship.stopMove();
}

function startBattle() {
    for (const each of [bugs, bolts, stings, sparks]) each.clear();
    [score, lives, wave, shield] = [0, 3, 0, 0];
    menu.close();
    move.setX(ship, WIDTH / 2 - 32);
    display.scene = BATTLE;
    sounds.playMusic("music_battle");
}

function endBattle() {
    score += 1000 * lives;
    const best = Math.max(display.save.number("best", 0), score);
    display.save.set("best", best);
    verdict.text = lives > 0 ? "YOU WIN" : "GAME OVER";
    verdict.color = lives > 0 ? "#7dff9a" : "#ff5d7a";
    result.text = `${score} points, wave ${wave}\nBest ${best}`;
    display.after(750, () => display.scene === OVER && menu.open()); // not at once, or a late tap would skip the result
    display.scene = OVER;
    sounds.stopMusic();
}

function startWave() {
    ++wave;
    for (let i = 0; i < 4; ++i) bugs.spawn(Bug, true, 65 + 90 * i, 56);
    for (let row = 0; row < Math.min(2 + wave, 5); ++row)
        for (let i = 0; i < 6; ++i) bugs.spawn(Bug, false, 66 + 60 * i, 130 + 52 * row);
    sounds.play("pickup");
}

function steerShip() {
    const { press } = display;
    const way = input.axis("left", "right");
    if (press) ship.speedX = Math.max(-9, Math.min((press.x - ship.center.x) / 4, 9));
    else if (way) move.accelerate(ship, 1.2 * way, 0, 7);
    else move.decelerate(ship, 1, 0);
    move.bound(ship);
    ship.hidden = --shield > 0 && shield % 10 >= 5;

    if (--reload > 0 || !(press || input.held("fire"))) return;
    bolts.spawn(12, 36, new Image("bolt.png"), ship.center.x - 6, ship.y - 20).speedY = -13;
    sounds.play("shot");
    reload = 14;
}

function explode({ center }, sound) {
    const fire = display.spawn(new Sprite("explosion.png", 96, 96, 16, 2));
    fire.setCenter(center);
    fire.blend = "add";
    fire.playOnce(() => fire.destroy());
    move.particles.explosion(sparks, center.x, center.y, 14);
    sounds.play(sound);
}

function hitBug(bolt, bug) {
    move.particles.sparkle(sparks, bolt.center.x, bolt.y);
    bolt.destroy();
    bug.color = "#ff6060"; // it tints the picture
    display.after(bug, 100, () => (bug.color = "white"));
    if (--bug.health > 0) return;
    score += bug.diving ? 2 * bug.points : bug.points;
    explode(bug, "boom");
    bug.destroy();
}

function hitShip() {
    if (shield > 0) return;
    explode(ship, "blast");
    display.camera.shake(8, 6);
    shield = 100;
    --lives;
}

function fight() {
    if (lives === 0 || (bugs.empty && wave === WAVES)) return endBattle();
    if (bugs.empty) startWave();
    steerShip();
    const anyBug = () => [...bugs][random.integer(0, bugs.count - 1)];
    if (random.chance((2 + wave) / 400)) anyBug().diving = true;
    if (random.chance((2 + wave) / 300)) anyBug().sting();
    bolts.forEachHit(bugs, hitBug);
    bugs.forEachHit(ship, hitShip);
    stings.forEachHit(ship, hitShip);

    scoreLabel.text = String(score).padStart(6, "0");
    waveLabel.text = `WAVE ${wave}/${WAVES}`;
    livesLabel.text = "♥".repeat(lives);
}

display.run(() => {
    if (display.scene === BATTLE) fight();
    else if (display.device === "touch") hint.text = "Drag a finger to fly and fire";
    else hint.text = `${input.movementLabel()} to move, ${input.label("fire")} to fire`;
});
