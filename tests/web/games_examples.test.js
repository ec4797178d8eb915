// Every C++ example, played in its page.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { phone, useBrowser } from "./games/player.js";
import { assertQuiet, root } from "./support/browser.js";

const { play } = useBrowser();
const folder = path.join(root, "examples");
// The arena needs a server, and has tests of its own.
const examples = readdirSync(folder).filter(
    (name) => name !== "arena" && existsSync(path.join(folder, name, "main.cpp")),
);
const viewport = { width: 640, height: 400 };
const gold = "#ffd700";

/** The picture two seconds into an example, in the second of which `keys` were held. */
async function pictureOf(t, example, renderer, keys) {
    const page = await play(t, `examples/${example}/?seed=1&renderer=${renderer}`, { viewport });
    await page.keyboard.press("Enter");
    await page.showFrames(5, 200);
    for (const key of keys) await page.keyboard.down(key);
    await page.showFrames(5, 200);
    const picture = await page.picture();
    assertQuiet(page);
    return picture;
}

for (const example of examples) {
    test(`${example} plays, and looks the same on both renderers`, async (t) => {
        const keys = ["ArrowRight", "Space"];
        const picture = await pictureOf(t, example, "cpu", keys);
        assert.ok(new Set(picture.pixels).size > 100);
        assert.ok(picture.differenceFrom(await pictureOf(t, example, "gl", keys), 8) < 0.005);
        if (["brawler", "explorer", "platformer", "shooter"].includes(example))
            assert.ok(picture.differenceFrom(await pictureOf(t, example, "cpu", []), 8) > 0.005, "keys play it");
    });
}

test("hello's ball rolls at the browser's own pace", async (t) => {
    const page = await play(t, "examples/hello/", { viewport, realTime: true });
    const ballX = async () => (await page.picture()).bounds(gold).x;
    assert.ok((await ballX()) > 290);
    await page.keyboard.down("ArrowLeft");
    for (let looks = 0; (await ballX()) > 2; ++looks) assert.ok(looks < 100, "it never reached the wall");
    assertQuiet(page);
});

test("the explorer's pixel font has no blurred edge", async (t) => {
    const page = await play(t, "examples/explorer/", { viewport: { width: 3 * 384, height: 3 * 216 } });
    await page.showFrames(1);
    const picture = await page.picture();
    const light = picture.places((r) => r > 90).filter(([x, y]) => x > 300 && x < 850 && y > 540 && y < 605);
    assert.ok(light.length > 3000);
    assert.equal(new Set(light.map(([x, y]) => picture.at(x, y))).size, 1);
});

for (const [held, width, height] of [
    ["upright", 390, 660],
    ["on its side", 844, 340],
]) {
    test(`pixel art fills a phone that is held ${held}, and a tap starts the game`, async (t) => {
        const page = await play(t, "examples/platformer/", { ...phone, viewport: { width, height } });
        await page.showFrames(10);
        const scale = Math.min(width / 960, height / 540);
        const shown = (await page.picture({ scale: "css" })).bounds((r, g, b) => r + g + b > 0);
        assert.ok(Math.abs(shown.width - 960 * scale) <= 2 && Math.abs(shown.height - 540 * scale) <= 2);

        const menuButtons = async () => (await page.picture({ scale: "css" })).count("#1c1733");
        const onTitle = await menuButtons();
        await page.touchscreen.tap(shown.x + 350 * scale, shown.y + 457 * scale);
        await page.showFrames(2);
        assert.ok(onTitle > 2000 && (await menuButtons()) < onTitle / 4, "only the pause button is left");
    });
}
