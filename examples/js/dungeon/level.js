// The scene that is played: one room, with its rules. Walking out of a room starts the scene again in the next.
import { Actor } from "./art.js";
import { burst, FIRE, slowMotion } from "./effects.js";
import { ENEMIES, makeEnemy } from "./enemies.js";
import { Hero } from "./hero.js";
import { Hud } from "./hud.js";
import { HEIGHT, placesOf, TILE, WIDTH } from "./layout.js";
import { pauseMenu, showDeathMenu } from "./menus.js";
import { Minimap } from "./minimap.js";
import { progress, saveDeath, saveProgress } from "./progress.js";
import { addDoor, addSolid, buildRoom, rooms } from "./rooms.js";
import { bolts, display, enemies, input, LAYER, pickups, pots } from "./setup.js";
import { sounds } from "./sounds.js";
import { FINDS, meetKing, talkToKeeper } from "./story.js";
import { distance } from "./tactics.js";

const { trig, ui } = Limner;
const { camera } = display;

// The game owns these, and not the scene, so that a thumb keeps its hold from room to room.
export const touchControls = new ui.TouchControls(display, input, ["attack", "dash"]);
touchControls.hidden = true;

export let room, hero, keeper, door;
let hud, minimap, bars, waves, king, isOver;

function addPickup(name, at) {
    const pickup = Object.assign(pickups.spawn(new Actor(name, at)), { layer: LAYER.glow, scale: 0 });
    display.tween(pickup, { scale: 1 }, 300, { ease: "outBack" });
    display.tween(pickup, { y: pickup.y - 3 }, 600, { ease: "inOutSine", repeat: -1, yoyo: true });
    if (name !== "heart") display.addLight(pickup, name === "ember" ? 150 : 60, "#ffd257").flicker = 0.2;
}

function addTreasure() {
    if (progress.looted.includes(progress.room)) return;
    for (const [character, name] of Object.entries({ k: "key", h: "goldHeart", K: "ember" }))
        for (const at of placesOf(room, character)) addPickup(name, at);
}

function addEnemies() {
    for (const [character, name] of Object.entries(ENEMIES))
        for (const at of placesOf(room, character)) enemies.spawn(makeEnemy(name, at, hero));
}

function addWave(characters) {
    const places = placesOf(room, "x");
    for (const [i, character] of [...characters].entries())
        enemies.spawn(makeEnemy(ENEMIES[character], places[i], hero)).summon();
}

function smash(pot) {
    burst(pot.center, 14, ["#c98f55", "#96603a", "#5a3526"]);
    sounds.play("smash", { at: pot.center });
    if (progress.health < progress.maxHealth && display.random.chance(0.6)) addPickup("heart", pot.center);
    pot.destroy();
}

function enter() {
    room = rooms[progress.room];
    isOver = false;
    if (!progress.visited.includes(progress.room)) progress.visited.push(progress.room);
    saveProgress();
    buildRoom(room);
    for (const pot of pots) pot.struck = () => smash(pot);

    const { x, y } = progress.heading;
    const start = { x: WIDTH / 2 - x * (WIDTH / 2 - 1.6 * TILE), y: (8 - y * 4.4) * TILE };
    hero = new Hero(start, trig.atan2(y, x));
    [keeper] = placesOf(room, "N").map((at) =>
        Object.assign(addSolid("keeper", at), { flipX: true, castsShadows: false }),
    );
    if (keeper) display.addLight(keeper, 60, "#6fd0ff");
    [door] = progress.hasUnlocked ? [] : placesOf(room, "L").map(addDoor);

    const isCleared = progress.cleared.includes(progress.room);
    bars = isCleared
        ? []
        : placesOf(room, "+").map((at) => Object.assign(addSolid("bars", at), { castsShadows: false }));
    waves = isCleared ? [] : [...(room.waves ?? [])];
    if (isCleared) addTreasure();
    else addEnemies();
    king = [...enemies].find((enemy) => enemy.kind === "king");
    if (enemies.count > 0) sounds.play("bars");
    if (king && !progress.hasMetKing) display.after(700, meetKing);
    sounds.crossFade(king ? "music_king" : "music_depths", 1500);

    // The view may pass the walls a little, so that the hero is never under the HUD or a thumb.
    camera.keepWithin({ x: -32, y: -8, width: WIDTH + 64, height: HEIGHT + 24 });
    Object.assign(camera, { followOffset: { x: 5, y: -8 }, lastLayer: LAYER.glow });
    camera.follow(hero);
    hud = new Hud(room.name, king);
    minimap = new Minimap();
    pauseMenu.disabled = touchControls.hidden = false;
}

function leave() {
    pauseMenu.close();
    pauseMenu.disabled = touchControls.hidden = true;
}

function openRoom() {
    progress.cleared.push(progress.room);
    bolts.forEach((bolt) => bolt.struck());
    for (const bar of bars.splice(0)) {
        sounds.play("bars", { at: bar.center, volume: 0.15 });
        bar.solid = false;
        display.tween(bar, { alpha: 0, y: bar.y + 8 }, 400, { onDone: () => bar.destroy() });
    }
    display.after(king ? 1800 : 0, addTreasure);
    if (king) sounds.crossFade("music_hearth", 4000);
    else if (!keeper) slowMotion(0.3, 300);
}

async function collect(pickup) {
    const { kind } = pickup;
    pickup.destroy();
    burst(pickup.center, 16, FIRE);
    sounds.play(kind === "heart" ? "heal" : "treasure");
    if (kind === "heart") return void (progress.health = Math.min(progress.health + 1, progress.maxHealth));

    progress.looted.push(progress.room);
    if (kind === "key") progress.hasKey = true;
    if (kind === "goldHeart") progress.health = ++progress.maxHealth;
    isOver = kind === "ember";
    hero.stopMove();
    await FINDS[kind]();
    if (kind === "ember") display.scenes.go("ending", { transition: "fade", color: "#fff6c2", ms: 2000 });
}

function unlock() {
    Object.assign(progress, { hasKey: false, hasUnlocked: true });
    burst(door.center, 40, ["#ffd257", "#96603a"], 6);
    sounds.play("boom", { at: door.center });
    camera.shakeFor(400, 3);
    input.rumble(0.6, 300);
    door.destroy();
    door = undefined;
}

function die() {
    isOver = pauseMenu.disabled = touchControls.hidden = true;
    hero.fall();
    for (const enemy of enemies) enemy.stopMove();
    slowMotion(0.25, 500);
    display.tween(camera.effects, { saturation: 0.15 }, 500);
    sounds.fadeOutMusic(1500);
    display.after(650, showDeathMenu);
    saveDeath();
}

/** Goes to the next room once the hero has stepped over an edge. */
function crossEdge() {
    const heading = {
        x: Math.floor(hero.center.x / WIDTH),
        y: Math.floor((hero.center.y - TILE / 2) / (HEIGHT - TILE / 2)),
    };
    if (heading.x === 0 && heading.y === 0) return;
    const next = rooms.findIndex(
        ({ column, row }) => column === room.column + heading.x && row === room.row + heading.y,
    );
    Object.assign(progress, { room: next, heading });
    isOver = true;
    display.scenes.go("level", { transition: "fade", ms: 450 });
}

/** What to tell the player now, with the names of the controls on the device in use. */
function hint(canTalk) {
    const press = (action) => `${display.device === "touch" ? "Tap" : "Press"} ${input.label(action)}`;
    if (canTalk) return `${press("attack")} to talk`;
    if (keeper && !progress.hasGift) return "Walk up to the ghost";
    if (keeper) return `${press("attack")} to swing your torch`;
    if (door && distance(hero, door) < 40 && enemies.count === 0) return "The door is locked";
    if (progress.cleared.length === 1 && enemies.count > 0) return `${press("dash")} to slip through a blow`;
    return "";
}

function update() {
    const canTalk = keeper && distance(hero, keeper) < 28;
    hud.update(isOver ? "" : hint(canTalk));
    minimap.update(hero);
    camera.follow(hero, true);
    if (isOver) return;

    ++progress.ticks;
    hero.control(!canTalk);
    if (canTalk && input.pressed("attack")) talkToKeeper();
    enemies.forEach((enemy) => enemy.think());
    enemies.forEachHit(hero, (enemy) => enemy.isHarmless || hero.hurt(enemy));
    bolts.forEachHit(hero, (bolt) => hero.hurt(bolt) && bolt.struck());
    if (hero.isDead) return die();

    pickups.forEachHit(hero, collect);
    if (waves.length > 0 && enemies.count === 0) addWave(waves.shift());
    if (bars.length > 0 && enemies.count === 0 && progress.hasGift) openRoom();
    if (door && progress.hasKey && distance(hero, door) < 26) unlock();
    crossEdge();
}

export const level = { enter, update, leave };
