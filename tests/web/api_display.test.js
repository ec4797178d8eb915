// The engine's own Display in a page.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Picture } from "./games/player.js";
import { assertQuiet, launch, newPage, serve, webBuild } from "./support/browser.js";

let browser, files;
before(async () => ([browser, files] = await Promise.all([launch(), serve(webBuild)])));
after(() => Promise.all([browser.close(), files.close()]));

/** A page whose module has run `game` with the engine's exports, and has shown a frame. */
async function open(t, game, options) {
    const page = await newPage(t, browser, options);
    const body = `<!doctype html><link rel="icon" href="data:,"><body><script type="module">
        import * as engine from "./limner-engine.mjs"; (${game})(engine)</script>`;
    await page.route("**/game.html", (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(`${files.url}game.html`);
    await page.waitForFunction("window.display?.frameNo > 2");
    return page;
}

const look = async (page) => Picture.fromPng(await page.screenshot());

test("the canvas fits the window at the screen's own resolution, and follows a resize", async (t) => {
    const game = ({ Display }) => {
        const display = (window.display = new Display({ width: 200, height: 100 }));
        display.spawn(200, 100, "blue").layer = -1;
        display.run(() => display.canvas.fillRect(50, 25, 0.25, 10, "red"));
    };
    const page = await open(t, game, { viewport: { width: 400, height: 300 }, deviceScaleFactor: 2 });
    let seen = await look(page);
    assert.deepEqual([seen.count("#0000ff"), seen.count("#ff0000"), seen.count("#ffffff")], [800 * 400 - 40, 40, 0]);

    await page.setViewportSize({ width: 100, height: 300 });
    await page.waitForFunction("display.element.width === 200");
    seen = await look(page);
    assert.deepEqual([seen.at(0, 249), seen.at(0, 250), seen.at(199, 349)], ["#000000", "#0000ff", "#0000ff"]);
    assertQuiet(page);
});

test("pixel art scales by whole numbers without smoothing, and the mouse is in the game's pixels", async (t) => {
    const game = ({ Display, Image }) => {
        const display = (window.display = new Display({ width: 100, height: 50, pixelArt: true }));
        display.spawn(100, 50, new Image(2, 1, Uint8ClampedArray.of(255, 0, 0, 255, 0, 255, 0, 255)));
        display.run();
    };
    const page = await open(t, game, { viewport: { width: 350, height: 150 } });
    const seen = await look(page);
    assert.deepEqual([seen.count("#ff0000"), seen.count("#00ff00")], [150 * 150, 150 * 150]);
    await page.mouse.move(25 + 30, 60);
    await page.waitForFunction("display.mouse.x === 10 && display.mouse.y === 20");
    assertQuiet(page);
});

test("keys reach the game, a player's F3 shows nothing, and run() settles at stop()", async (t) => {
    const game = ({ Display }) => {
        const display = (window.display = new Display({ width: 200, height: 100 }));
        window.ran = display.run(() => display.keys.pressed("escape") && display.stop());
    };
    const page = await open(t, game, { viewport: { width: 200, height: 100 } });
    await page.keyboard.press("F3");
    await page.waitForFunction(`display.frameNo > ${(await page.evaluate("display.frameNo")) + 2}`);
    assert.equal((await look(page)).count("#ffffff"), 200 * 100);
    await page.keyboard.press("Escape");
    await page.evaluate("ran");
    assertQuiet(page);
});

test("a display that fills the window gives way to the next, and can come back", async (t) => {
    const game = ({ Display }) => {
        window.displays = ["red", "blue"].map((color) => {
            const display = new Display({ width: 20, height: 10 });
            display.backgroundColor(color);
            return display;
        });
        (window.display = window.displays[0]).run();
    };
    const page = await open(t, game, { viewport: { width: 200, height: 100 } });
    for (const [n, color] of [
        [1, "#0000ff"],
        [0, "#ff0000"],
    ]) {
        const ticks = await page.evaluate(`(display = displays[${n}]).run(), display.frameNo`);
        await page.waitForFunction(`display.frameNo > ${ticks + 2}`);
        assert.deepEqual([(await look(page)).at(100, 50), await page.locator("canvas").count()], [color, 1]);
    }
    assertQuiet(page);
});
