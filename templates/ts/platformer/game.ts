// Run to the flag as fast as you can. The level is assets/level.tmx, which opens in the Tiled editor.
import { AnimatedSprite, Display, Group, ParticleSystem, Sound, Sprite, Tctxt, move } from "limner/engine";

const RUN_SPEED = 5; // pixels a tick, of which a second has 60
const JUMP_SPEED = 13;
const GRAVITY = 0.5;
const SLIME_SPEED = 1.2;

const display = new Display({ width: 864, height: 480, id: "@ID@" }); // the id names this game's saves
const { keys } = display;

const hero = new AnimatedSprite("assets/hero.png", 36, 48);
hero.addAnimation("stand", 0, 0, 1);
hero.addAnimation("run", 0, 3, 5);
hero.addAnimation("jump", 4, 4, 1);
hero.physics = true;
hero.collide = "slide";

const statusLine = new Tctxt("", { font: "bold 20px sans-serif", color: "white", x: 16, y: 16 });
const banner = new Tctxt("", { font: "bold 24px sans-serif", color: "white", x: 432, y: 110, align: "center" });
banner.background = "#2a2148dd";
banner.paddingX = banner.paddingY = 32;
for (const words of [statusLine, banner]) {
    words.stayFixed = true;
    words.layer = 2;
    display.add(words);
}

// What a group spawns is added to the display.
const coins = new Group<Sprite>(display);
const slimes = new Group<Sprite>(display);
const spikes = new Group<Sprite>(display);
const flags = new Group<Sprite>(display);
const particles = new ParticleSystem(display);
const jump = new Sound("assets/jump.wav");
const chime = new Sound("assets/coin.wav");
const squash = new Sound("assets/squash.wav");
const hurt = new Sound("assets/hurt.wav");
const fanfare = new Sound("assets/win.mp3");
const map = await display.loadMap("assets/level.tmx");
let ticks = 0; // since the first step
let best = display.save.number("best", 0);
let over = 0; // ticks since the run ended, or 0 until it does

/** 754 is "12.5 s". */
const inSeconds = (count: number) => `${(Math.floor(count / 6) / 10).toFixed(1)} s`;

/** Puts a sprite wherever the map has an object of that type. */
function fill(group: Group<Sprite>, type: string, frames: number, ticksEach: number) {
    group.clear();
    for (const { x, y, width, height } of map.objects(type))
        group.spawn(new Sprite(`assets/${type}.png`, width, height, frames, ticksEach, x, y));
}

function start() {
    map.at("things").hidden = true; // sprites take their places
    fill(coins, "coin", 4, 8);
    fill(slimes, "slime", 2, 14);
    fill(spikes, "spikes", 1, 1);
    fill(flags, "flag", 4, 9);
    const place = map.object("start");
    if (place) move.teleport(hero, place.x, place.y);
    hero.speedX = hero.gravitySpeed = 0;
    display.add(hero);
    display.camera.keepWithin(map.bounds);
    banner.setText("Reach the flag! Each coin that you miss adds a second.\nArrows run, Space jumps");
    ticks = over = 0;
}

function end(message: string, sound: Sound) {
    particles.burst(hero.x + 18, hero.y + 24, 40, { gravity: 0.2, randomSpeed: 10, colors: ["gold", "cyan"] });
    hero.destroy();
    sound.play();
    banner.setText(`${message}\nSpace plays again`);
    over = 1;
}

function win() {
    ticks += 60 * coins.count;
    const isBest = best === 0 || ticks < best;
    if (isBest) best = ticks;
    display.save.set("best", best);
    end((isBest ? "A new best: " : "You made it in ") + inSeconds(ticks), fanfare);
}

function steerHero() {
    const way = Number(keys.right) - Number(keys.left);
    if (way !== 0) move.accelerate(hero, 0.8 * way, 0, RUN_SPEED);
    if (way === 0) move.decelerate(hero, 0.8, 0);
    if (way !== 0) hero.flipX = way < 0;
    move.boundTo(hero, { left: 0, right: map.bounds.width - hero.width });

    if (hero.onGround && keys.pressed("space")) {
        hero.gravitySpeed = -JUMP_SPEED;
        jump.play();
    }
    const letGo = hero.gravitySpeed < 0 && !keys.space;
    hero.gravity = letGo ? 2 * GRAVITY : GRAVITY; // so a tap is a short hop
    hero.playAnimation(!hero.onGround ? "jump" : way !== 0 ? "run" : "stand");
    if (ticks > 0 || way !== 0) ticks += 1;
}

/** A slime turns round at a wall or an edge. */
function walk(slime: Sprite) {
    const nose = slime.flipX ? slime.x + slime.width : slime.x;
    const ground = display.rayCast({ x: nose, y: slime.y }, { x: nose, y: slime.y + slime.height + 4 });
    if (!ground || ground.distance < slime.height - 4) slime.flipX = !slime.flipX;
    slime.speedX = slime.flipX ? SLIME_SPEED : -SLIME_SPEED;
}

function play() {
    steerHero();
    display.camera.follow(hero, true);
    let lost = hero.y > map.bounds.height;
    let won = false;
    coins.forEachHit(hero, (coin) => {
        move.particles.sparkle(particles, coin.x + 12, coin.y + 12);
        coin.destroy();
        chime.play();
    });
    slimes.forEachHit(hero, (slime) => {
        if (hero.gravitySpeed <= 0) lost = true; // only a hero who is falling squashes it
        if (lost) return;
        hero.gravitySpeed = -0.7 * JUMP_SPEED;
        slime.destroy();
        squash.play();
    });
    spikes.forEachHit(hero, () => (lost = true));
    flags.forEachHit(hero, () => (won = true));
    if (won) win();
    else if (lost) end("Ouch!", hurt);
}

function update() {
    if (ticks > 0) slimes.forEach(walk);
    if (over === 0) play();
    else if (++over > 30 && keys.pressed("space")) start(); // not at once, or a late jump would skip the result
    banner.hidden = ticks > 0 && over === 0;
    const record = best > 0 ? `     Best ${inSeconds(best)}` : "";
    statusLine.setText(`Time ${inSeconds(ticks)}     Coins left ${coins.count}${record}`);
}

start();
display.run(update);
