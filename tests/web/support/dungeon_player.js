// Plays examples/js/dungeon from its title to its ending. It runs in the game's page, where it reads the game's
// modules, and acts only by input events. Each generator here yields once for each of Limner.test's ticks.
/* global Limner */
import * as level from "./level.js";
import { pauseMenu } from "./menus.js";
import { progress } from "./progress.js";
import { COLUMNS, HEIGHT, ROWS, TILE, WIDTH } from "./layout.js";
import { bolts, display, enemies, pickups } from "./setup.js";
import { dialogue } from "./story.js";

const { test } = Limner;
const STILL = { x: 0, y: 0 };

function tapKey(key) {
    test.hold(key);
    test.release(key);
}

function tapButton(button) {
    for (const down of [true, false]) test.send({ type: "padChange", pad: 0, button, down });
}

function tapScreen([x, y]) {
    for (const down of [true, false]) test.send({ type: "touchChange", id: 2, at: { x, y }, down });
}

/** Where things are on a phone's canvas. */
export const PLACES = {
    stick: [35, 145],
    attack: [293, 154],
    dash: [252, 154],
    pause: [302, 16],
    newGame: [106, 114],
    resume: [160, 72],
    tryAgain: [160, 91],
    next: [160, 150],
    firstChoice: [90, 155],
    secondChoice: [230, 155],
    backToTitle: [100, 155],
};

/** Each can steer, and press what PLACES names. */
const DEVICES = {
    keyboard() {
        const [held, owed] = [{}, {}];
        const keys = { attack: ["space"], dash: ["shift"], pause: ["escape"], secondChoice: ["right", "enter"] };
        return {
            steer({ x, y }) {
                for (const [key, push] of Object.entries({ left: -x, right: x, up: -y, down: y })) {
                    // A key is down for a share of the ticks, so as to walk at any angle.
                    owed[key] = push > 0 ? (owed[key] ?? 0) + push / Math.max(Math.abs(x), Math.abs(y)) : 0;
                    const down = owed[key] >= 0.5;
                    if (down) --owed[key];
                    if (down !== !!held[key]) test[down ? "hold" : "release"](key);
                    held[key] = down;
                }
            },
            press: (name) => (keys[name] ?? ["enter"]).forEach(tapKey),
        };
    },
    pad() {
        test.send({ type: "padPlug", pad: 0, connected: true });
        const buttons = { dash: ["b"], pause: ["start"], secondChoice: ["right", "a"] };
        return {
            steer({ x, y }) {
                test.send({ type: "padMove", pad: 0, axis: "leftX", value: x });
                test.send({ type: "padMove", pad: 0, axis: "leftY", value: y });
            },
            press: (name) => (buttons[name] ?? ["a"]).forEach(tapButton),
        };
    },
    touch() {
        test.send({ type: "handheld" });
        return {
            steer({ x, y }) {
                const at = { x: PLACES.stick[0] + 20 * x, y: PLACES.stick[1] + 20 * y };
                test.send({ type: "touchChange", id: 1, at, down: x !== 0 || y !== 0 });
            },
            press(name) {
                if (name === "pause") this.steer(STILL); // a menu ends the stick's grip
                tapScreen(PLACES[name]);
            },
        };
    },
};

const gap = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);
const towards = (a, b) => ({ x: (b.x - a.x) / (gap(a, b) || 1), y: (b.y - a.y) / (gap(a, b) || 1) });
const cellOf = ({ x, y }) => Math.floor(y / TILE) * COLUMNS + Math.floor(x / TILE);
const centerOf = (cell) => ({ x: ((cell % COLUMNS) + 0.5) * TILE, y: (Math.floor(cell / COLUMNS) + 0.5) * TILE });
const isFree = ({ x, y }) => !display.isSolid({ x: x - 5.5, y: y - 5, width: 11, height: 10 });

/** The way to a point: straight if nothing is between, and else by a breadth-first search of the cells. */
function wayTo(goal) {
    const from = level.hero.center;
    const line = towards(from, goal);
    let clear = 4;
    while (clear < gap(from, goal) - 14 && isFree({ x: from.x + line.x * clear, y: from.y + line.y * clear }))
        clear += 8;
    if (clear >= gap(from, goal) - 14) return line;

    const seen = new Set([cellOf(goal)]);
    for (const cell of seen) {
        for (const next of [cell - 1, cell + 1, cell - COLUMNS, cell + COLUMNS]) {
            if (next === cellOf(from)) return towards(from, centerOf(cell));
            if (!seen.has(next) && next >= 0 && next < COLUMNS * ROWS && isFree(centerOf(next))) seen.add(next);
        }
    }
    return line;
}

/** `gift` is the answer to the Keeper. With `pauseEvery`, it opens the pause menu after each so many ticks. */
export function* playThrough(deviceName, { gift, pauseEvery = Infinity }, report) {
    const device = DEVICES[deviceName]();

    function* wait(ticks) {
        while (ticks-- > 0) yield;
    }

    function* pressUntil(name, done) {
        while (!done()) {
            device.press(name);
            yield* wait(5);
        }
    }

    function* pause() {
        device.press("pause");
        yield* wait(25);
        if (pauseMenu.isOpen) ++report.pauses;
        device.press("resume");
    }

    /** Gives the input for one of the level's ticks, and sees to whatever comes before the next. */
    function* act(direction, button) {
        const { ticks } = progress;
        if (ticks % pauseEvery === pauseEvery - 1 && !display.scenes.changing) yield* pause();
        device.steer(direction);
        if (button) device.press(button);
        do yield;
        while (progress.ticks === ticks && !dialogue.isOpen && !level.hero.isDead && !display.scenes.changing);
        report.devices.add(display.device);
        report.hash = BigInt.asUintN(64, report.hash * 31n + display.stateHash);

        if (dialogue.isOpen || level.hero.isDead) device.steer(STILL);
        yield* pressUntil(progress.hasGift ? "next" : gift, () => !dialogue.isOpen);
        yield* pressUntil("tryAgain", () => !level.hero.isDead);
    }

    function* fight() {
        while (enemies.count > 0) {
            const { center, left } = level.hero;
            const enemy = enemies.nearest(center);
            const range = gap(center, enemy.center) - enemy.width / 2;
            const bolt = bolts.nearest(center);
            const isThreatened =
                (enemy.currentAnim === "strike" && range < 20) || (bolt && gap(center, bolt.center) < 16);
            if (isThreatened && left.dashAgain === 0) yield* act(towards(center, enemy.center), "dash");
            else if (range > 24) yield* act(wayTo(enemy.center));
            else yield* act(range < 16 ? towards(enemy.center, center) : STILL, left.swing <= 1 && "attack");
        }
    }

    function* clearRoom() {
        yield* fight();
        const isOwed = () => /[khK]/.test(level.room.rows.join("")) && !progress.looted.includes(progress.room);
        while (pickups.count === 0 && isOwed()) yield* act(STILL);
        while (pickups.count > 0) yield* act(wayTo(pickups.nearest(level.hero.center).center));
    }

    function* leaveBy(x, y) {
        const { room } = level;
        const door = { x: WIDTH / 2 + x * (WIDTH / 2 - 8), y: y === 0 ? 8 * TILE : HEIGHT / 2 + y * (HEIGHT / 2 - 8) };
        while (level.room === room) {
            const isThere =
                gap(level.hero.center, door) < 10 || (level.door && y < 0 && gap(level.hero.center, door) < 50);
            yield* act(isThere ? { x, y } : wayTo(level.door && y < 0 ? { ...door, y: 3.5 * TILE } : door));
        }
    }

    while (display.scenes.current !== "title" || display.scenes.changing) yield;
    device.press("newGame");
    while (display.scenes.current !== "level" || display.scenes.changing) yield;
    while (gap(level.hero.center, level.keeper.center) > 24) yield* act(wayTo(level.keeper.center));
    while (!progress.hasGift) yield* act(STILL, "attack");

    const [north, south, west, east] = [
        [0, -1],
        [0, 1],
        [-1, 0],
        [1, 0],
    ];
    for (const way of [north, east, west, west, north, south, east, north]) {
        yield* leaveBy(...way);
        yield* clearRoom();
    }
    while (display.scenes.current !== "ending") yield;
    report.progress = structuredClone(progress);
    yield* pressUntil("backToTitle", () => display.scenes.current === "title");
}

/** Plays it all, and tells how that went. */
export async function finish(deviceName, options) {
    const report = { pauses: 0, hash: 0n, devices: new Set() };
    const steps = playThrough(deviceName, options, report);
    if (!(await test.until(() => steps.next().done, 40_000)))
        throw Error(`stuck in ${display.scenes.current} at ${JSON.stringify([level.hero?.center, progress])}`);
    return { ...report, hash: String(report.hash), devices: [...report.devices], saved: display.save.keys };
}
