// Slimefall: slimes rain on a glade, faster and faster. Shoot or stamp on them, and gather twenty of their coins. It
// shows a Tiled map, solid collision, groups, tweens, timers, actions, menus and a save.
const { Actions, AnimatedSprite, Display, Group, Image, ParticleSystem, SoundManager, Sprite, Tctxt, move, ui } =
    Limner;

const [WIDTH, HEIGHT] = [768, 624];
const GOAL = 20; // coins
const LAYER = { sky: -1, hero: 1, words: 2 };

const display = new Display({ width: WIDTH, height: HEIGHT, id: "slimefall" });
display.lgradient("bottom", "#4a8fe0", "#d5f0f7");
const { random } = display;

const sounds = new SoundManager();
for (const name of ["jump", "coin", "squash", "hurt", "swing"]) sounds.load(name, `${name}.wav`);
sounds.load("lose", "lose.ogg");
sounds.load("music_glade", "isle.ogg");

const input = new Actions(display);
input.bind("left", ["left", "a", "pad.leftStick.left", "pad.left"]);
input.bind("right", ["right", "d", "pad.leftStick.right", "pad.right"]);
input.bind("down", ["down", "s", "pad.leftStick.down", "pad.down"]);
input.bind("jump", ["up", "w", "pad.a"]);
input.bind("fire", ["space", "pad.x"]);
new ui.TouchControls(display, input, ["jump", "fire"]);
const pause = new ui.PauseMenu(display, sounds, input);
pause.button("Quit", showTitle);

const menu = new ui.Menu(display, { offset: { x: 0, y: 50 }, width: 480, open: false });
const [advice, hint] = [menu.label(""), menu.label("")];
advice.align = hint.align = "center";
menu.button("Play", begin);
menu.button("Settings", () => pause.settings.open());

// What a group spawns is added to the display, and leaves the group when it is destroyed.
const slimes = new Group(display);
const sparks = new Group(display, { life: 36 });
const coins = new Group(display, { life: 480 });
const particles = new ParticleSystem(display);

const hero = new AnimatedSprite("hero.png", 36, 48, 0, 0);
hero.addAnimation("stand", 0, 0, 1);
hero.addAnimation("run", 0, 3, 5);
hero.addAnimation("jump", 4, 4, 1);
Object.assign(hero, { physics: true, collide: "slide", layer: LAYER.hero });

function label(size, color, x, y, align = "center", background = "transparent") {
    const style = { font: `${size} monospace`, align, baseline: "middle", background, paddingX: 36, paddingY: 20 };
    const words = display.spawn(new Tctxt("", { ...style, color, x, y }));
    words.layer = LAYER.words;
    return words;
}

const scoreLabel = label("bold 32px", "white", WIDTH - 100, 32, "right");
const coinLabel = label("bold 32px", "#ffd84a", WIDTH / 2, 32);
const heading = label("bold 80px", "#ffd84a", WIDTH / 2, -100, "center", "#2a2148");
const hearts = [0, 1, 2].map((i) => display.spawn(27, 24, new Image("heart.png"), 20 + 36 * i, 20));

let map;
let playing = false;
let [score, gathered, health] = [0, 0, 0];
let [age, reload, shield] = [0, 0, 0]; // in ticks
/** How much longer a jump is allowed, which is a little past the edge of a platform. */
let footing = 0;

const pick = (choices) => choices[random.integer(0, choices.length - 1)];

function announce(title, text) {
    heading.setText(title);
    advice.text = text;
    display.tween(heading, { y: 130 }, 600, { ease: "outBack", onDone: () => menu.open() });
}

function addCloud({ x, y }) {
    const puff = (size, right, down) => display.spawn(size, size, "#eaf6ff", x + right, y + down, "circle");
    for (const each of [puff(64, 0, 12), puff(84, 26, -9), puff(70, 70, 7)]) each.layer = LAYER.sky;
}

/** A solid that moves carries whatever stands on it. */
function addLift({ x, y, width }) {
    const lift = display.spawn(144, 24, new Image("lift.png"), x, y);
    lift.solid = "oneWay";
    const travel = () => {
        const end = lift.x > x ? x : x + width - lift.width;
        display.tween(lift, { x: end }, 3000, { ease: "inOut", onDone: travel });
    };
    travel();
}

function setUp(loaded) {
    map = loaded;
    map.objects("cloud").forEach(addCloud);
    addLift(map.object("liftWay"));
    showTitle();
}

function stopPlaying() {
    playing = false;
    hero.destroy();
    sounds.stopMusic();
}

function showTitle() {
    stopPlaying();
    pause.close();
    announce("SLIMEFALL", `Gather ${GOAL} coins`);
}

function begin() {
    for (const group of [slimes, sparks, coins]) group.clear();
    [playing, score, gathered, health, age, shield] = [true, 0, 0, hearts.length, 0, 0];
    for (const heart of hearts) display.tween(heart, { scale: 1, alpha: 1 }, 300, { ease: "outBack" });
    display.tween(heading, { y: -100 }, 300, { ease: "in" });
    menu.close();

    const { x, y } = map.object("start");
    move.teleport(hero, x, y);
    hero.speedX = hero.gravitySpeed = 0;
    display.add(hero);
    dropSlime();
    sounds.playMusic("music_glade");
}

function end() {
    stopPlaying();
    const won = health > 0;
    score += 500 * health;
    const best = Math.max(display.save.number("best", 0), score);
    display.save.set("best", best);
    sounds.play(won ? "coin" : "lose");
    announce(won ? "YOU WIN" : "GAME OVER", `${score} points, and your best is ${best}`);
}

function fire() {
    const spark = sparks.spawn(new Sprite("bullets.png", 16, 16, 1, 1, hero.x + 10, hero.y + 22));
    Object.assign(spark, { physics: true, gravity: 0.3, speedX: hero.flipX ? -10 : 10, scale: 1.5 });
    spark.collide = "slide"; // so it follows the ground, over the hill
    spark.onHitSolid = (_, { normal, point }) => {
        if (normal.y !== 0) return;
        move.particles.sparkle(particles, point.x, point.y);
        spark.destroy();
    };
    sounds.play("swing");
    reload = 16;
}

function steerHero() {
    const run = input.axis("left", "right");
    if (run) move.accelerate(hero, 0.8 * Math.sign(run), 0, 5 * Math.abs(run));
    else move.decelerate(hero, 0.7, 0);
    if (run) hero.flipX = run < 0;

    const jumping = input.held("jump");
    footing = hero.onGround ? 6 : footing - 1;
    if (jumping && footing > 0) {
        hero.gravitySpeed = -13;
        footing = 0;
        sounds.play("jump");
    }
    hero.gravity = hero.gravitySpeed < 0 && !jumping ? 1 : 0.5; // letting go cuts a jump short
    if (input.strength("down") > 0.8) hero.dropThrough();
    if (--reload <= 0 && input.held("fire")) fire();

    hero.playAnimation(!hero.onGround ? "jump" : hero.speedX ? "run" : "stand");
    hero.alpha = --shield > 0 && shield % 10 < 5 ? 0.3 : 1;
}

function dropSlime() {
    const { x, y } = pick(map.objects("spout"));
    const slime = slimes.spawn(new Sprite("slime.png", 42, 30, 2, 14, x, y));
    Object.assign(slime, { physics: true, gravity: 0.4, collide: "slide", flipX: x < WIDTH / 2 });
    slime.pace = random.range(1.4, 2.4) + age / 4000;
    display.after(hero, Math.max(1670 - age / 3, 300), dropSlime); // the timer ends when the hero is destroyed
}

function walkSlime(slime) {
    if (slime.onWall) slime.flipX = slime.onWall < 0;
    slime.speedX = slime.flipX ? slime.pace : -slime.pace;
    if (slime.onGround && random.chance(0.004)) slime.gravitySpeed = -pick([7, 11.5]);
}

function award(points, { x, y }) {
    score += points;
    const words = label("bold 22px", "#2a2148", x, y);
    words.setText(`+${points}`);
    display.tween(words, { y: y - 50, alpha: 0 }, 700, { ease: "in", onDone: () => words.destroy() });
}

function splash({ center }, colors) {
    const drop = { width: 7, height: 7, colors, speedY: -3, randomSpeed: 7, gravity: 0.3, alphaFade: 0.025 };
    particles.burst(center.x, center.y, 20, drop);
}

function pop(slime, points) {
    const coin = coins.spawn(new Sprite("coin.png", 24, 24, 4, 8, slime.x + 9, slime.y));
    Object.assign(coin, { physics: true, gravity: 0.4, gravitySpeed: -7, speedX: random.range(-2, 2) });
    coin.collide = "bounce";
    splash(slime, ["#b565e8", "#dba4ff", "#7a3cb5"]);
    award(points, slime.center);
    slime.destroy();
    sounds.play("squash");
}

function meetSlime(slime) {
    if (hero.gravitySpeed > 1 && hero.y + hero.height < slime.y + slime.height) {
        hero.gravitySpeed = -9;
        return pop(slime, 30);
    }
    if (shield > 0) return;
    shield = 90;
    display.tween(hearts[--health], { scale: 2, alpha: 0 }, 400);
    splash(hero, ["#37d2e6", "#ff4d5e"]);
    display.camera.shake(6, 4);
    sounds.play("hurt");
}

function play() {
    ++age;
    steerHero();

    // These find the pairs that touch without trying every pair.
    sparks.forEachHit(slimes, (spark, slime) => {
        spark.destroy();
        pop(slime, 10);
    });
    coins.forEachHit(hero, (coin) => {
        ++gathered;
        award(50, coin.center);
        coin.destroy();
        sounds.play("coin");
    });
    slimes.forEachHit(hero, meetSlime);
    if (health === 0 || gathered >= GOAL) end();
    scoreLabel.setText(String(score).padStart(5, "0"));
    coinLabel.setText(`${gathered}/${GOAL}`);
}

display.loadMap("glade.tmx").then(setUp, () => {
    menu.disabled = true;
    announce("NO MAP", "Serve this folder: a page on disk cannot read it");
});
display.run(() => {
    slimes.forEach(walkSlime);
    for (const coin of coins) {
        move.decelerate(coin, 0.02, 0);
        coin.hidden = coin.life < 90 && coin.life % 10 < 5;
    }
    if (playing) play();
    else hint.text = `${input.movementLabel()} to run, ${input.label("jump")} to leap, ${input.label("fire")} to shoot`;
});
