// The dungeon example: finished on each device by support/dungeon_player.js, and played briefly with the browser's own
// keys and touches.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { assertQuiet, launch, newPage, root, serve, webBuild } from "./support/browser.js";
import { visitWithTools } from "./support/game_page.js";

const desktop = { viewport: { width: 320, height: 180 } };
const phone = { viewport: { width: 480, height: 240 }, hasTouch: true, isMobile: true };
let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve(path.join(webBuild, "examples/js"))])));
after(() => Promise.all([browser.close(), server.close()]));

/** Runs in the page, which then shows a frame only when it is asked to. */
function takeOverTime() {
    const waiting = [];
    let now = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrame = async (ticks) => {
        now += (ticks * 1000) / 60;
        for (const callback of waiting.splice(0)) callback(now);
        await new Promise((resume) => setTimeout(resume));
    };
}

/** Runs in the page. Makes globals of what the modules export. */
async function importModules() {
    for (const name of ["setup", "progress", "menus", "story", "sounds", "player"])
        Object.assign(window, await import(`./${name}.js`));
    window.level = await import("./level.js");
    await import("./game.js"); // which ends once it has loaded its files
}

async function open(t, options, query) {
    const page = await newPage(t, browser, options);
    page.on("response", (response) => response.ok() || page.crashes.push(`${response.url()} is missing`));
    await page.route("**/player.js", (route) =>
        route.fulfill({ path: path.join(root, "tests/web/support/dungeon_player.js") }),
    );
    await page.addInitScript(takeOverTime);
    await visitWithTools(page, `${server.url}dungeon/?${query}`);
    await page.evaluate(importModules);
    return page;
}

async function finish(t, device, options) {
    const page = await open(t, device === "touch" ? phone : desktop, "test");
    const report = await page.evaluate(`finish("${device}", ${JSON.stringify(options)})`);
    assertQuiet(page);
    assert.equal(report.progress.cleared.length, 6);
    assert.equal(report.progress.looted.length, 3);
    assert.deepEqual(report.saved, ["best"]);
    return report;
}

test("the keyboard alone finishes it, and in the same state with pauses as without", async (t) => {
    const plain = await finish(t, "keyboard", { gift: "firstChoice" });
    assert.deepEqual([plain.devices, plain.progress.power, plain.pauses], [["keyboard"], 3, 0]);

    const paused = await finish(t, "keyboard", { gift: "firstChoice", pauseEvery: 97 });
    assert.ok(paused.pauses > 20);
    assert.deepEqual([paused.hash, paused.progress], [plain.hash, plain.progress]);
});

test("a pad alone finishes it", async (t) => {
    const { devices, progress, pauses } = await finish(t, "pad", { gift: "secondChoice", pauseEvery: 1000 });
    assert.deepEqual([devices, progress.maxHealth, pauses > 0], [["gamepad"], 8, true]);
});

test("touch alone finishes it", async (t) => {
    const { devices, progress, pauses } = await finish(t, "touch", { gift: "secondChoice", pauseEvery: 1000 });
    assert.deepEqual([devices, progress.maxHealth, pauses > 0], [["touch"], 8, true]);
});

/** Shows frames until `condition` holds in the page, and fails after a minute of the game's time. */
async function runUntil(page, condition, ticksEach = 10) {
    const loop = `for (let i = 0; i < 3600 && !(${condition}); i += ${ticksEach}) await showFrame(${ticksEach});`;
    assert.ok(await page.evaluate(`(async () => { ${loop} return ${condition}; })()`), `it never came to ${condition}`);
}

const runToScene = (page, name) => runUntil(page, `display.scenes.current === "${name}" && !display.scenes.changing`);

async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await page.evaluate("showFrame(4)");
    }
}

async function walk(page, key, condition) {
    await page.keyboard.down(key);
    await runUntil(page, condition, 4);
    await page.keyboard.up(key);
}

test("with real keys, a rebinding, a volume and the way so far outlast a reload, and a death", async (t) => {
    const page = await open(t, desktop, "seed=1");
    await runToScene(page, "title");
    await press(page, "ArrowDown", "Enter", "ArrowDown", "ArrowLeft"); // Settings, and the music down a step
    await press(page, ...Array(7).fill("ArrowDown"), "Enter", "x", "Escape");
    await press(page, "ArrowUp", "Enter");
    await runToScene(page, "level");
    await walk(page, "ArrowUp", "level.hero.y < level.keeper.y + 4");
    await press(page, "x");
    assert.ok(await page.evaluate("dialogue.isOpen"));
    await press(page, ...Array(8).fill("Enter"));
    await walk(page, "ArrowUp", "progress.room === 1");
    await runToScene(page, "level");

    await page.reload();
    await page.evaluate(importModules);
    await runToScene(page, "title");
    await press(page, "Enter");
    await runToScene(page, "level");
    const state = "[level.room.name, progress.power, input.label('attack'), sounds.musicVolume.toFixed(2)]";
    assert.deepEqual(await page.evaluate(state), ["The Great Hall", 3, "X", "0.65"]);
    await press(page, "x");
    assert.ok(await page.evaluate("level.hero.left.swing > 0"));

    await runUntil(page, "level.hero.isDead");
    await runUntil(page, "display.scenes.time('level').scale === 1");
    await page.evaluate("showFrame(12)"); // by when the menu is up
    await press(page, "Enter");
    await runUntil(page, "!level.hero.isDead");
    assert.deepEqual(await page.evaluate("[progress.room, progress.health, progress.deaths]"), [1, 5, 1]);
    assertQuiet(page);
});

test("with real touches, one thumb walks while the other swings, and the corner pauses", async (t) => {
    const page = await open(t, phone, "seed=1");
    await runToScene(page, "title");
    const session = await page.context().newCDPSession(page);
    const { places, box } = await page.evaluate(
        "({ places: PLACES, box: display.element.getBoundingClientRect().toJSON() })",
    );
    const scale = box.height / 180;
    const left = box.x + (box.width - 320 * scale) / 2;
    async function touch(...points) {
        const touchPoints = points.map(([x, y], id) => ({ x: left + x * scale, y: box.y + y * scale, id }));
        await session.send("Input.dispatchTouchEvent", {
            type: points.length > 0 ? "touchStart" : "touchEnd",
            touchPoints,
        });
        await page.evaluate("showFrame(3)");
    }

    await touch(places.newGame);
    await touch();
    await runToScene(page, "level");
    await touch([places.stick[0] + 20, places.stick[1]], places.attack);
    assert.ok(await page.evaluate("level.hero.speedX > 0 && level.hero.left.swing > 0"));
    await touch();
    await touch(places.pause);
    await touch();
    assert.ok(await page.evaluate("pauseMenu.isOpen"));
    assertQuiet(page);
});

test("its menus take under 40 lines", () => {
    assert.ok(
        fs.readFileSync(path.join(root, "examples/js/dungeon/menus.js"), "utf8").trimEnd().split("\n").length < 40,
    );
});
