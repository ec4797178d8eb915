// Run to the flag as fast as you can. The level is assets/level.tmx, which opens in the Tiled editor.
import { Actions, AnimatedSprite, Display, Group, ParticleSystem, SoundManager, Sprite, move, ui } from "limner/engine";

const RUN_SPEED = 5; // pixels a tick, of which a second has 60
const JUMP_SPEED = 13;
const GRAVITY = 0.5;
const SLIME_SPEED = 1.2;

const display = new Display({ width: 864, height: 480, id: "@ID@" }); // the id names this game's saves

const hero = new AnimatedSprite("assets/hero.png", 36, 48);
hero.addAnimation("stand", 0, 0, 1);
hero.addAnimation("run", 0, 3, 5);
hero.addAnimation("jump", 4, 4, 1);
hero.physics = true;
hero.collide = "slide";

const sounds = new SoundManager();
for (const name of ["jump", "coin", "squash", "hurt"]) sounds.load(name, `assets/${name}.wav`);
sounds.load("win", "assets/win.mp3");

const input = new Actions(display);
input.bind("left", ["left", "a", "pad.leftStick.left", "pad.left"]);
input.bind("right", ["right", "d", "pad.leftStick.right", "pad.right"]);
input.bind("jump", ["space", "pad.a"]);
new ui.TouchControls(display, input, ["jump"]); // a stick and a button, on a touch screen
new ui.PauseMenu(display, sounds, input); // Escape opens it

const statusLine = new ui.Panel(display).label("");
const banner = new ui.Panel(display, { anchor: "top", offset: { x: 0, y: 70 }, framed: true });
const [headline, advice] = [banner.title(""), banner.label("")];
advice.align = "center";

// What a group spawns is added to the display.
const coins = new Group<Sprite>(display);
const slimes = new Group<Sprite>(display);
const spikes = new Group<Sprite>(display);
const flags = new Group<Sprite>(display);
const particles = new ParticleSystem(display);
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
    headline.text = "Reach the flag!";
    ticks = over = 0;
}

function end(message: string, sound: string) {
    particles.burst(hero.x + 18, hero.y + 24, 40, { gravity: 0.2, randomSpeed: 10, colors: ["gold", "cyan"] });
    hero.destroy();
    sounds.play(sound);
    headline.text = message;
    over = 1;
}

function win() {
    ticks += 60 * coins.count;
    const isBest = best === 0 || ticks < best;
    if (isBest) best = ticks;
    display.save.set("best", best);
    end((isBest ? "A new best: " : "You made it in ") + inSeconds(ticks), "win");
}

function steerHero() {
    const way = input.axis("left", "right");
    if (way !== 0) move.accelerate(hero, 0.8 * way, 0, RUN_SPEED);
    if (way === 0) move.decelerate(hero, 0.8, 0);
    if (way !== 0) hero.flipX = way < 0;
    move.boundTo(hero, { left: 0, right: map.bounds.width - hero.width });

    if (hero.onGround && input.pressed("jump")) {
        hero.gravitySpeed = -JUMP_SPEED;
        sounds.play("jump");
    }
    const letGo = hero.gravitySpeed < 0 && !input.held("jump");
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
        sounds.play("coin");
    });
    slimes.forEachHit(hero, (slime) => {
        if (hero.gravitySpeed <= 0) lost = true; // only a hero who is falling squashes it
        if (lost) return;
        hero.gravitySpeed = -0.7 * JUMP_SPEED;
        slime.destroy();
        sounds.play("squash");
    });
    spikes.forEachHit(hero, () => (lost = true));
    flags.forEachHit(hero, () => (won = true));
    if (won) win();
    else if (lost) end("Ouch!", "hurt");
}

function update() {
    if (ticks > 0) slimes.forEach(walk);
    if (over === 0) play();
    else if (++over > 30 && input.pressed("jump")) start(); // not at once, or a late jump would skip the result
    banner.hidden = ticks > 0 && over === 0;
    const controls = `${input.movementLabel()} to run, and hold ${input.label("jump")} to go higher`;
    advice.text =
        over > 0 ? `Press ${input.label("jump")} to play again` : `Each coin that you miss adds a second.\n${controls}`;
    const record = best > 0 ? `     Best ${inSeconds(best)}` : "";
    statusLine.text = `Time ${inSeconds(ticks)}     Coins left ${coins.count}${record}`;
}

start();
display.run(update);
