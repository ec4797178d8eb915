// Time, keys, pointers and gamepads in a C++ game's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, probe, stateAfter, useBrowser } from "./games/player.js";
import { assertQuiet, chromiumOnly } from "./support/browser.js";

const { play } = useBrowser();

function assertNear(actual, expected, tolerance) {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function assertHas(state, expected) {
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((name) => [name, state[name]])), expected);
}

const needsTouch = { skip: chromiumOnly("a touch screen") };
const needsDevTools = { skip: chromiumOnly("the DevTools protocol") };

const addToPage = (page, html) => page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), html);

/** Gives a function that puts down just the fingers at those places. */
async function touchScreen(page) {
    const session = await page.context().newCDPSession(page);
    return (...places) =>
        session.send("Input.dispatchTouchEvent", {
            type: places.length > 0 ? "touchStart" : "touchEnd",
            touchPoints: places.map(([x, y], id) => ({ x, y, id })),
        });
}

test("five minutes of the long scene hash as they do on the desktop", async (t) => {
    const page = await play(t, `${probe}?scene=longScene`);
    assert.equal((await stateAfter(page)).hash, "5900721989976941591"); // as in tests/world/determinism_test.cpp
});

test("a smooth follow settles in the same time at 30, 60 and 144 Hz", async (t) => {
    const ticksToSettle = Math.ceil(Math.log(1 / 500) / Math.log(0.9));
    for (const hertz of [30, 60, 144]) {
        const page = await play(t, `${probe}?scene=follow`);
        let frames = 1;
        while ((await stateAfter(page, 1, 1000 / hertz)).gap > 1 && frames < 2 * hertz) ++frames;
        assertNear(frames / hertz, (ticksToSettle - 1) / 60, 1 / 30);
    }
});

test("after a minute without frames in mid-jump, little is caught up and the landing is normal", async (t) => {
    const page = await play(t, probe);
    await page.keyboard.press("Space");
    const rising = await stateAfter(page, 5);
    const resumed = await stateAfter(page, 1, 60_000);
    assert.equal(resumed.ticks - rising.ticks, 12);
    assert.ok(resumed.y < rising.y && rising.y < 190);
    assertNear((await stateAfter(page, 60)).y, 190, 0.5);
});

test("a key that is let go while the page has no focus is up", async (t) => {
    const page = await play(t, probe);
    await addToPage(page, `<iframe style="position: fixed; width: 50px; height: 50px"></iframe>`);
    await page.keyboard.down("ArrowUp");
    assertHas(await stateAfter(page), { up: 1 });
    await page.locator("iframe").click();
    await page.keyboard.up("ArrowUp");
    await page.mouse.click(200, 100);
    assertHas(await stateAfter(page), { up: 0, clicks: 1 });
});

test("a short press counts once, whether the next frame runs 0, 1 or 3 ticks", async (t) => {
    const page = await play(t, probe);
    for (const [earlier, ticks] of [0, 1, 3].entries()) {
        await page.keyboard.press("z");
        assertHas(await stateAfter(page, 1, (ticks * 1000) / 60), { presses: earlier + Math.min(ticks, 1) });
        assertHas(await stateAfter(page, 5), { presses: earlier + 1 });
    }
});

test("typing in a text box leaves the player still, and typing elsewhere reaches the game", async (t) => {
    const page = await play(t, probe);
    await addToPage(page, `<input style="position: fixed">`);
    await page.locator("input").click();
    await page.keyboard.type("dad z");
    assert.equal(await page.locator("input").inputValue(), "dad z");
    assertHas(await stateAfter(page, 9), { x: 0, presses: 0, typed: "", clicks: 0 });
    await page.mouse.click(200, 100);
    await page.keyboard.type("dZ");
    assertHas(await stateAfter(page, 9), { x: 1, presses: 1, typed: "dZ" });
});

test("a key that Firefox numbers differently is still that key", needsDevTools, async (t) => {
    const page = await play(t, probe);
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchKeyEvent", { type: "keyDown", key: "-", windowsVirtualKeyCode: 173 });
    assertHas(await stateAfter(page), { minus: 1 });
});

test("the pointer is where it points at pixel ratio 2, on a canvas scaled by half, under a zoomed camera", async (t) => {
    const screen = { viewport: { width: 640, height: 600 }, deviceScaleFactor: 2 };
    const page = await play(t, `${probe}?zoom=4&left=50`, screen);
    await page.addStyleTag({ content: "#game { transform: scale(0.5) }" });
    await page.showFrames(1);
    // The game now shows at its own size, from (160, 200).
    await page.mouse.click(160 + 100, 200 + 60);
    await page.mouse.wheel(0, -200);
    await page.screenshot(); // a wheel's event waits for the browser's next frame
    const state = await stateAfter(page);
    assertHas(state, { mouseX: 50 + 100 / 4, mouseY: 60 / 4, clicks: 1 });
    assert.ok(state.wheel > 0);
    assertQuiet(page);
});

test("each finger is a touch, and the first is the mouse", needsTouch, async (t) => {
    const page = await play(t, probe, { ...phone, viewport: { width: 320, height: 800 } });
    const touch = await touchScreen(page);
    await touch([100, 300 + 50]);
    await touch([100, 300 + 50], [200, 400]);
    assertHas(await stateAfter(page), { fingers: 2, clicks: 1, mouseX: 100, mouseY: 50 });
    await touch();
    assertHas(await stateAfter(page, 2), { fingers: 0, clicks: 1 });
});

test("on a touch screen, and only there, buttons stand in for keys", needsTouch, async (t) => {
    const page = await play(t, probe, phone);
    const touch = await touchScreen(page);
    const placeOn = async (key, across, down) => {
        const { x, y, width, height } = await page.locator(`[data-key=${key}]`).boundingBox();
        return [x + across * width, y + down * height];
    };
    await touch(await placeOn("Arrows", 0.8, 0.2), await placeOn("Z", 0.5, 0.5));
    assertHas(await stateAfter(page, 11), { x: 10, up: 1, presses: 1, fingers: 0 });
    await touch();
    assertHas(await stateAfter(page, 10), { x: 11, up: 0, presses: 1 });

    assert.equal(await (await play(t, probe)).locator("#keys").isVisible(), false);
});

// Chromium cannot be told to make a gamepad up, so this one stands where the browser's would.
test("a gamepad is plugged in, read and unplugged", async (t) => {
    const page = await play(t, probe);
    await page.evaluate(() => {
        const levels = { 7: 0.5, 9: 1 };
        const buttons = Array.from({ length: 17 }, (_, n) => ({ value: levels[n] ?? 0, pressed: levels[n] === 1 }));
        navigator.getGamepads = () => [{ connected: true, mapping: "standard", axes: [-1, 0, 0, 0], buttons }];
        dispatchEvent(new Event("gamepadconnected"));
    });
    assertHas(await stateAfter(page), { pad: 1, start: 1, stick: -1, trigger: 0.5 });
    await page.evaluate(() => void (navigator.getGamepads = () => [null]));
    assertHas(await stateAfter(page), { pad: 0, start: 0, stick: 0, trigger: 0 });
});

test("a game enters full screen and leaves it", async (t) => {
    const page = await play(t, probe, { realTime: true });
    for (const wanted of [1, 0]) {
        await page.keyboard.press("F11");
        await page.waitForFunction((wanted) => JSON.parse(document.title).fullScreen === wanted, wanted);
        assert.equal(await page.evaluate(() => Number(!!document.fullscreenElement)), wanted);
    }
    assertQuiet(page);
});
