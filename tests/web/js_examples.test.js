// The JavaScript examples, each played in its page by real keys and touches. The test gives out the frames and seeds
// the game, so it goes the same way however busy the machine is.
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertQuiet, launch, newPage, serve, webBuild } from "./support/browser.js";
import { visitWithTools } from "./support/game_page.js";

const folder = path.join(webBuild, "examples/js");
const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
let browser, server;
before(async () => ([browser, server] = await Promise.all([launch(), serve(folder)])));
after(() => Promise.all([browser.close(), server.close()]));

/** Runs in the page. */
function takeOverTime() {
    const waiting = [];
    let now = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showFrame = (ticks) => {
        now += (ticks * 1000) / 60;
        for (const callback of waiting.splice(0)) callback(now);
    };
}

async function open(t, name, { fromDisk = false, prepare, ...options } = {}) {
    const page = await newPage(t, browser, options);
    page.on("response", (response) => response.ok() || page.crashes.push(`${response.url()} is missing`));
    await page.addInitScript(takeOverTime);
    if (prepare) await page.addInitScript(prepare);
    if (fromDisk) await page.goto(pathToFileURL(path.join(folder, name, "index.html")).href);
    else await visitWithTools(page, `${server.url}${name}/?seed=1`);
    if (name === "slimefall") await page.waitForFunction("heading.text !== ''", null, { polling: 20 });
    await run(page, 1);
    return page;
}

const run = (page, ticks) => page.evaluate(`for (let i = 0; i < ${ticks}; ++i) showFrame(1)`);

/** Runs the game until `condition` holds in it, and fails after five minutes of its time. */
async function runUntil(page, condition) {
    const loop = `for (let i = 0; i < 1800 && !(${condition}); ++i) showFrame(10); ${condition}`;
    assert.ok(await page.evaluate(loop), `it never came to ${condition}`);
}

async function holding(page, key, play) {
    await page.keyboard.down(key);
    await play();
    await page.keyboard.up(key);
}

/** Puts fingers on the screen, each at a point of the game's, and gives a way to lift them. */
async function touch(page, ...places) {
    const [{ x, y, width, height }, gameWidth, gameHeight] = await page.evaluate(
        "[display.element.getBoundingClientRect().toJSON(), display.width, display.height]",
    );
    const scale = width / gameWidth;
    const top = y + (height - gameHeight * scale) / 2;
    const touchPoints = places.map((at, id) => ({ x: x + at.x * scale, y: top + at.y * scale, id }));
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    return () => session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

async function tap(page, at) {
    const lift = await touch(page, at);
    await lift();
    await run(page, 2);
}

async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await run(page, 2);
    }
}

async function assertFits(page) {
    const { left, top, right, bottom } = await page.evaluate("display.element.getBoundingClientRect().toJSON()");
    assert.deepEqual([left, right], [0, phone.viewport.width]);
    assert.ok(top >= 0 && bottom <= phone.viewport.height);
}

test("hello's ball rolls to the wall and jumps", async (t) => {
    const page = await open(t, "hello");
    await holding(page, "ArrowLeft", () => run(page, 240));
    assert.ok(await page.evaluate("ball.x < 1 && ball.y > 340"));
    await holding(page, "Space", () => runUntil(page, "ball.y < 200"));
    assertQuiet(page);
});

test("swarm is played to its end, and begun again", async (t) => {
    const page = await open(t, "swarm");
    await run(page, 5);
    assert.equal(await page.evaluate("display.scene"), 0);
    await page.keyboard.press("Enter");
    await holding(page, "ArrowLeft", () => runUntil(page, "ship.x < 150"));
    await holding(page, "Space", () => runUntil(page, "score >= 300"));
    await runUntil(page, "display.scene === OVER && menu.isOpen");
    assert.match(await page.evaluate("result.text"), /^\d{3,} points/);

    await page.keyboard.press("Enter");
    await run(page, 3);
    assert.deepEqual(await page.evaluate("[display.scene, score, lives]"), [1, 0, 3]);
    assertQuiet(page);
});

test("swarm fits a phone, where a finger starts it, steers and fires", async (t) => {
    const page = await open(t, "swarm", phone);
    await assertFits(page);
    await run(page, 2);
    await tap(page, { x: 240, y: 473 });
    await touch(page, { x: 360, y: 360 });
    await runUntil(page, "Math.abs(ship.center.x - 360) < 2 && score > 0");
    assertQuiet(page);
});

test("slimefall is played to its end, and begun again", async (t) => {
    const page = await open(t, "slimefall");
    await runUntil(page, "menu.isOpen");
    await page.keyboard.press("Enter");
    await runUntil(page, "playing && hero.onGround");
    await holding(page, "ArrowLeft", () => runUntil(page, "hero.x < 100"));
    await holding(page, "ArrowUp", () => run(page, 30));
    await runUntil(page, "hero.onGround");
    assert.equal(await page.evaluate("hero.y + hero.height"), 8 * 48, "it has jumped up through a plank");
    await holding(page, "ArrowDown", () => runUntil(page, "hero.y + hero.height === 11 * 48"));
    await holding(page, "ArrowRight", () => runUntil(page, "!hero.flipX"));
    await holding(page, "Space", () => runUntil(page, "score > 0 && coins.count > 0"));
    await runUntil(page, "!playing && menu.isOpen");
    assert.equal(await page.evaluate("heading.text"), "GAME OVER");

    await page.keyboard.press("Enter");
    await run(page, 3);
    assert.deepEqual(await page.evaluate("[playing, score, health]"), [true, 0, 3]);
    assertQuiet(page);
});

test("slimefall fits a phone, where two fingers run and jump at once", async (t) => {
    const page = await open(t, "slimefall", phone);
    await assertFits(page);
    await runUntil(page, "menu.isOpen");
    await tap(page, { x: 384, y: 385 });
    await runUntil(page, "playing && hero.onGround");
    await touch(page, { x: 170, y: 524 }, { x: 694, y: 550 });
    await run(page, 10);
    assert.ok(await page.evaluate("hero.speedX > 0 && hero.gravitySpeed < 0"));
    assertQuiet(page);
});

for (const [name, isPlaying] of [
    ["swarm", "display.scene === BATTLE"],
    ["slimefall", "playing"],
])
    test(`Escape pauses ${name} without losing the run, and Quit goes to the title`, async (t) => {
        const page = await open(t, name);
        await runUntil(page, "menu.isOpen");
        await press(page, "Enter");
        await run(page, 60);
        const before = await page.evaluate("display.frameNo");
        await press(page, "Escape");
        await run(page, 60);
        assert.equal(await page.evaluate("display.frameNo"), before);
        await press(page, "Escape");
        assert.ok(await page.evaluate(`display.frameNo > ${before} && ${isPlaying}`));
        await press(page, "Escape", "ArrowUp", "Enter");
        await runUntil(page, `menu.isOpen && !(${isPlaying})`);
        assertQuiet(page);
    });

test("a gamepad plays slimefall", async (t) => {
    const prepare = () => {
        window.device = { connected: true, axes: [0, 0, 0, 0], buttons: [] };
        navigator.getGamepads = () => [window.device];
    };
    const page = await open(t, "slimefall", { prepare });
    await page.evaluate("dispatchEvent(new Event('gamepadconnected'))");
    await runUntil(page, "menu.isOpen");
    await page.evaluate("device.buttons[0] = { pressed: true }");
    await runUntil(page, "playing");
    await page.evaluate("device.buttons[2] = { pressed: true }; device.axes[0] = -1");
    await runUntil(page, "playing && hero.speedX < 0 && sparks.count > 0");
    assertQuiet(page);
});

test("slimefall, opened from disk, says that it needs a server", async (t) => {
    const page = await open(t, "slimefall", { fromDisk: true });
    assert.match(await page.evaluate("advice.text"), /^Serve this folder/);
});
