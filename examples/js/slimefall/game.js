// Slimefall: slimes rain on a glade, faster and faster. Shoot or stamp on them, and gather twenty of their coins. It
// shows what Limner adds to Limn, all of which is under `Limner` and each component's `limner`: a Tiled map, solid
// collision, groups, tweens, gamepads and a save. The map is fetched, so the page needs a server.
const WIDTH = 768;
const HEIGHT = 624;
const GOAL = 20; // coins
const KEY = { enter: 13, space: 32, left: 37, up: 38, right: 39, down: 40 };
const LAYER = { sky: -1, hero: 1, words: 2 };

const display = new Display();
display.perform();
display.start(WIDTH, HEIGHT);
display.lgradient("bottom", "#4a8fe0", "#d5f0f7");
const [pad] = Limner.gamepads;

window.soundManager = new SoundManager();
for (const name of ["jump", "coin", "squash", "hurt", "swing"]) window.soundManager.load(name, `${name}.wav`);
window.soundManager.load("lose", "lose.ogg");
window.soundManager.load("music_glade", "isle.ogg");

// A touch screen's buttons stand in for keys. Each follows its own finger, so that one can run and jump at once.
for (const button of document.querySelectorAll("[data-key]")) {
    button.onpointerdown = () => (display.keys[button.dataset.key] = true);
    button.onpointerup = button.onpointercancel = () => (display.keys[button.dataset.key] = false);
    button.oncontextmenu = (event) => event.preventDefault();
}

// What a group spawns is added to the display, and leaves the group when it is destroyed.
const slimes = new Limner.Group();
const sparks = new Limner.Group({ life: 36 });
const coins = new Limner.Group({ life: 480 });
const particles = new ParticleSystem(display);

const hero = new AnimatedSprite("hero.png", 36, 48, 0, 0);
hero.addAnimation("stand", 0, 0, 1);
hero.addAnimation("run", 0, 3, 5);
hero.addAnimation("jump", 4, 4, 1);
hero.physics = true;
Object.assign(hero.limner, { collide: "slide", layer: LAYER.hero });

function label(size, color, x, y, align = "center", background = null) {
    const words = new Tctxt(size, "monospace", color, x, y, align, false, "middle", background, 36, 20);
    words.limner.layer = LAYER.words;
    display.add(words);
    return words;
}

const scoreLabel = label("bold 32px", "white", WIDTH - 20, 32, "right");
const coinLabel = label("bold 32px", "#ffd84a", WIDTH / 2, 32);
const heading = label("bold 80px", "#ffd84a", WIDTH / 2, -100, "center", "#2a2148");
const advice = label("22px", "white", WIDTH / 2, 320, "center", "#2a2148");
const hearts = [0, 1, 2].map((i) => new Component(27, 24, "heart.png", 20 + 36 * i, 20, "image"));
for (const heart of hearts) display.add(heart);

let map;
let playing = false;
let score = 0;
let gathered = 0;
let health = 0;
// In ticks.
let age = 0;
let nextSlime = 0;
let reload = 0;
let shield = 0;
/** How much longer a jump is allowed, which is a little past the edge of a platform. */
let footing = 0;

const centre = (object) => [object.x + object.width / 2, object.y + object.height / 2];
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];

function announce(title, text) {
    heading.setText(title);
    advice.setText(text);
    advice.limner.alpha = 0;
    Limner.tween(heading, { y: 150 }, 600, { ease: "outBack", onDone: () => Limner.tween(advice, { alpha: 1 }, 200) });
}

function addCloud(x, y) {
    const puffs = [
        new Component(64, 44, "#eaf6ff", x, y + 22, "circle"),
        new Component(84, 66, "#eaf6ff", x + 26, y, "circle"),
        new Component(70, 48, "#eaf6ff", x + 70, y + 18, "circle"),
    ];
    for (const puff of puffs) {
        puff.limner.layer = LAYER.sky;
        display.add(puff);
    }
}

/** A solid that moves carries whatever stands on it. */
function addLift({ x, y, width }) {
    const lift = new Component(144, 24, "lift.png", x, y, "image");
    lift.limner.solid = "oneWay";
    display.add(lift);
    const travel = () => {
        const end = lift.x > x ? x : x + width - lift.width;
        Limner.tween(lift, { x: end }, 3000, { ease: "inOut", onDone: travel });
    };
    travel();
}

function setUp(loaded) {
    if (loaded.error) return announce("NO MAP", "Serve this folder: a page on disk cannot read it");
    map = loaded;
    for (const { x, y, width, height } of map.objects("wall")) {
        const wall = new Component(width, height, "transparent", x, y);
        wall.limner.solid = "block";
        display.add(wall);
    }
    for (const { x, y } of map.objects("cloud")) addCloud(x, y);
    addLift(map.object("liftWay"));
    announce("SLIMEFALL", `Gather ${GOAL} coins\nArrows run and jump, Space fires\nPress Enter or tap to start`);
}

function begin() {
    for (const group of [slimes, sparks, coins]) group.forEach((member) => member.destroy());
    [playing, score, gathered, health, age, nextSlime, shield] = [true, 0, 0, hearts.length, 0, 0, 0];
    for (const heart of hearts) Limner.tween(heart, { scale: 1, alpha: 1 }, 300, { ease: "outBack" });
    Limner.tween(heading, { y: -100 }, 300, { ease: "in" });
    Limner.tween(advice, { alpha: 0 }, 150);

    const { x, y } = map.object("start");
    move.teleport(hero, x, y);
    hero.speedX = hero.gravitySpeed = 0;
    display.add(hero);
    move.sound.playMusic("music_glade");
}

function end() {
    playing = false;
    const won = health > 0;
    score += 500 * health;
    const best = Math.max(Limner.save.number("best"), score);
    Limner.save.set("best", best);
    hero.destroy();
    move.sound.stopMusic();
    move.sound.play(won ? "coin" : "lose");
    announce(
        won ? "YOU WIN" : "GAME OVER",
        `${score} points, and your best is ${best}\nPress Enter or tap to play again`,
    );
}

function fire() {
    const [x, y] = centre(hero);
    const spark = sparks.spawn(new Sprite("bullets.png", 16, 16, 1, 1, x - 8, y - 2));
    Object.assign(spark, { physics: true, gravity: 0.3, speedX: hero.flipX ? -10 : 10 });
    spark.limner.collide = "slide"; // so it follows the ground, over the hill
    spark.limner.scale = 1.5;
    spark.limner.onHitSolid = (hit) => {
        if (hit.normalY !== 0) return;
        move.particles.sparkle(particles, hit.x, hit.y);
        spark.destroy();
    };
    move.sound.play("swing");
    reload = 16;
}

function steerHero() {
    const held = (key, button) => !!display.keys[key] || pad.held(button);
    const run = held(KEY.right, "right") - held(KEY.left, "left") || pad.leftStick.x;
    if (run) move.accelerate(hero, 0.8 * Math.sign(run), 0, 5 * Math.abs(run));
    else move.decelerate(hero, 0.7, 0);
    if (run) hero.flipX = run < 0;

    const { onGround } = hero.limner;
    const jumping = held(KEY.up, "a");
    footing = onGround ? 6 : footing - 1;
    if (jumping && footing > 0) {
        hero.gravitySpeed = -13;
        footing = 0;
        move.sound.play("jump");
    }
    hero.gravity = hero.gravitySpeed < 0 && !jumping ? 1 : 0.5; // letting go cuts a jump short
    if (held(KEY.down, "down") || pad.leftStick.y > 0.8) hero.limner.dropThrough();
    if (--reload <= 0 && held(KEY.space, "x")) fire();

    hero.playAnimation(!onGround ? "jump" : hero.speedX ? "run" : "stand");
    hero.limner.alpha = --shield > 0 && shield % 10 < 5 ? 0.3 : 1;
}

function dropSlime() {
    const { x, y } = pick(map.objects("spout"));
    const slime = slimes.spawn(new Sprite("slime.png", 42, 30, 2, 14, x, y));
    Object.assign(slime, { physics: true, gravity: 0.4, flipX: x < WIDTH / 2, pace: 1.4 + Math.random() + age / 4000 });
    slime.limner.collide = "slide";
    nextSlime = Math.max(100 - age / 50, 18);
}

function walkSlime(slime) {
    const { onWall, onGround } = slime.limner;
    if (onWall) slime.flipX = onWall < 0;
    slime.speedX = slime.flipX ? slime.pace : -slime.pace;
    if (onGround && Math.random() < 0.004) slime.gravitySpeed = -pick([7, 11.5]);
}

function award(points, [x, y]) {
    score += points;
    const words = label("bold 22px", "#2a2148", x, y);
    words.setText(`+${points}`);
    Limner.tween(words, { y: y - 50, alpha: 0 }, 700, { ease: "in", onDone: () => words.destroy() });
}

function splash(object, colors) {
    const look = { width: 7, height: 7, colors, randomColor: true };
    particles.burst(...centre(object), 20, { ...look, speedY: -3, randomSpeed: 7, gravity: 0.3, alphaFade: 0.025 });
}

function pop(slime, points) {
    const coin = coins.spawn(new Sprite("coin.png", 24, 24, 4, 8, slime.x + 9, slime.y));
    Object.assign(coin, { physics: true, gravity: 0.4, gravitySpeed: -7, speedX: 4 * Math.random() - 2 });
    coin.limner.collide = "bounce";
    splash(slime, ["#b565e8", "#dba4ff", "#7a3cb5"]);
    award(points, centre(slime));
    slime.destroy();
    move.sound.play("squash");
}

function meetSlime(slime) {
    if (hero.gravitySpeed > 1 && hero.y + hero.height < slime.y + slime.height) {
        hero.gravitySpeed = -9;
        return pop(slime, 30);
    }
    if (shield > 0) return;
    shield = 90;
    Limner.tween(hearts[--health], { scale: 2, alpha: 0 }, 400);
    splash(hero, ["#37d2e6", "#ff4d5e"]);
    display.camera.shake(6, 4);
    move.sound.play("hurt");
}

function play() {
    ++age;
    steerHero();
    if (--nextSlime <= 0) dropSlime();

    // These find the pairs that touch without trying every pair.
    sparks.forEachHit(slimes, (spark, slime) => {
        spark.destroy();
        pop(slime, 10);
    });
    coins.forEachHit(hero, (coin) => {
        ++gathered;
        award(50, centre(coin));
        coin.destroy();
        move.sound.play("coin");
    });
    slimes.forEachHit(hero, meetSlime);
    if (health === 0 || gathered >= GOAL) end();
    scoreLabel.setText(String(score).padStart(5, "0"));
    coinLabel.setText(`${gathered}/${GOAL}`);
}

function update() {
    slimes.forEach(walkSlime);
    coins.forEach((coin) => {
        move.decelerate(coin, 0.02, 0);
        coin.limner.hidden = coin.limner.life < 90 && coin.limner.life % 10 < 5;
    });
    if (playing) return play();

    const asked = Limner.pressed(KEY.enter) || pad.pressed("start") || pad.pressed("a") || display.x !== false;
    if (map && asked && advice.limner.alpha > 0) begin();
}

Limner.loadMap("glade.tmx").then(setUp);
