// What a C++ game's page shows, as the browser's own screenshots have it.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { channels, probe, stateAfter, useBrowser } from "./games/player.js";
import { assertQuiet } from "./support/browser.js";

const { play } = useBrowser();
const [red, lime, blue, yellow, white, orange] = ["#ff0000", "#00ff00", "#0000ff", "#ffff00", "#ffffff", "#ffa500"];
const area = 320 * 200;

for (const renderer of ["cpu", "gl"]) {
    describe(renderer, () => {
        const show = (t, query) => play(t, `${probe}?renderer=${renderer}&${query}`);

        test("is the renderer when the address says so", async (t) => {
            assert.equal((await stateAfter(await show(t, "scene=input"))).renderer, renderer);
        });

        test("pans over tiles at zoom 0.3 and 1.37 with no seam and no neighbour", async (t) => {
            for (const percent of [30, 137]) {
                const page = await show(t, `scene=seams&percent=${percent}`);
                for (let look = 0; look < 4; ++look) {
                    await page.showFrames(3, 1000 / 144);
                    assert.equal((await page.picture()).count(lime), area);
                }
            }
        });

        test("holds a followed target on its pixel at zoom 3", async (t) => {
            const page = await show(t, "scene=jitter");
            const first = await page.picture();
            assert.deepEqual([first.at(161, 101), first.at(182, 122)], [red, yellow]);
            assert.ok(first.count(lime) >= area - 24 * 24);
            for (let look = 0; look < 6; ++look) {
                await page.showFrames(1, 1000 / 144);
                assert.equal((await page.picture()).differenceFrom(first), 0);
            }
        });

        test("keeps half alpha opaque over a bright page, and gives a turned sprite no dark fringe", async (t) => {
            const page = await show(t, "scene=blending");
            await page.addStyleTag({ content: "body { background: lime }" });
            const picture = await page.picture();
            const [r, g, b] = channels(picture.at(80, 100));
            assert.ok(Math.abs(r - 128) <= 1 && g === 0 && Math.abs(b - 127) <= 1, picture.at(80, 100));
            const whites = picture.places(white);
            assert.equal(whites.filter(([, y]) => y < 100).length, 160 * 100);
            assert.ok(whites.length > 160 * 100 + 1000, "the disc shows on black");
        });

        test("turns the canvas without shearing it", async (t) => {
            const picture = await (await show(t, "scene=turned")).picture();
            assert.equal(picture.count(red), 60 * 20);
            assert.deepEqual(picture.bounds(red), { x: 140, y: 100, width: 20, height: 60 });
        });

        test("draws all 8 flips of a map whose tileset is in another folder, under odd names", async (t) => {
            const page = await show(t, "scene=flips");
            const picture = await page.picture();
            const letters = { [red]: "r", [lime]: "g", [blue]: "b", [yellow]: "y" };
            const corners = (x) => [0, 7].flatMap((y) => [x, x + 7].map((x) => letters[picture.at(x, y)])).join("");
            assert.deepEqual(
                Array.from({ length: 8 }, (_, tile) => corners(8 * tile)),
                ["rgby", "rbgy", "byrg", "gyrb", "gryb", "bryg", "ybgr", "ygbr"],
            );
            assertQuiet(page);
        });

        test("follows the page to a new size, between black bars", async (t) => {
            const page = await show(t, "scene=seams");
            await page.setViewportSize({ width: 700, height: 300 });
            await page.showFrames(1);
            const picture = await page.picture();
            assert.deepEqual(picture.bounds(lime), { x: 110, y: 0, width: 480, height: 300 });
            assert.equal(picture.count("#000000"), 220 * 300);
        });
    });
}

test("sprites, text and tiles return after a lost context, with one that was loaded meanwhile", async (t) => {
    const page = await play(t, `${probe}?renderer=gl&scene=everything`);
    const before = await page.picture();
    for (const color of [yellow, white, "#00ffff"]) assert.ok(before.count(color) > 0);
    const change = (call, event) =>
        page.evaluate(
            ([call, event]) => {
                const canvas = document.querySelector("canvas");
                window.loser ??= canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
                window.loser[call]();
                return new Promise((done) => canvas.addEventListener(event, () => done()));
            },
            [call, event],
        );

    for (let round = 0; round < 2; ++round) {
        await change("loseContext", "webglcontextlost");
        await page.keyboard.down("l");
        await page.showFrames(2);
        await change("restoreContext", "webglcontextrestored");
        await page.showFrames(1);
        assert.equal((await page.picture()).count(orange), 8 * 8);
        await page.keyboard.up("l");
        await page.showFrames(1);
        assert.equal((await page.picture()).differenceFrom(before), 0);
    }
    assertQuiet(page);
});

test("auto takes cpu where WebGL is emulated, and gl where it is not", async (t) => {
    const named = (name) => (page) =>
        page.addInitScript((name) => {
            const { prototype } = WebGL2RenderingContext;
            const { getParameter } = prototype;
            const unmaskedRenderer = 0x9246;
            prototype.getParameter = function (what) {
                return what === unmaskedRenderer ? name : getParameter.call(this, what);
            };
        }, name);
    for (const [name, renderer] of Object.entries({ "ANGLE (SwiftShader Device)": "cpu", "Mali-G78": "gl" }))
        assert.equal((await stateAfter(await play(t, probe, { prepare: named(name) }))).renderer, renderer);
});

describe("text", () => {
    const write = (t, text, options) => play(t, `${probe}?scene=text&text=${encodeURIComponent(text)}`, options);
    const inked = (r) => r > 100;

    /** The line as one call of the browser's draws it. */
    function drawWhole(text) {
        const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 200 });
        const context = canvas.getContext("2d");
        const direction = /^\p{Script=Hebrew}|^\p{Script=Arabic}/u.test(text) ? "rtl" : "ltr";
        Object.assign(context, { font: "24px DejaVu Sans", direction, textAlign: "left", textBaseline: "hanging" });
        Object.assign(context, { fillStyle: "red", textRendering: "geometricPrecision" });
        context.fillText(text, 10, 80);
        document.querySelector("#game").replaceChildren(canvas);
    }

    /** How much red each column has, summed from the left. */
    function inkSoFar(picture) {
        const columns = new Array(picture.width).fill(0);
        picture.pixels.forEach((pixel, n) => (columns[n % picture.width] += channels(pixel)[0]));
        let sum = 0;
        return columns.map((ink) => (sum += ink)).map((ink) => ink / sum);
    }

    for (const text of ["AVA To. 1,024 déjà vu", "שלום 12 (עולם) ok אני!", "Go مرحبا بكم 42, now"]) {
        test(`is set in pieces as the browser sets it whole: ${text}`, async (t) => {
            const page = await write(t, text);
            const ours = inkSoFar(await page.picture());
            await page.evaluate(drawWhole, text);
            const whole = inkSoFar(await page.picture());
            const furthest = Math.max(...ours.map((share, x) => Math.abs(share - whole[x])));
            assert.ok(furthest < 0.012, `${furthest} of the ink is out of place`);
        });
    }

    test("takes its colour, while an emoji keeps its own", async (t) => {
        const picture = await (await write(t, "Hi 🍏")).picture();
        assert.ok(picture.bounds((r, g) => g > 150 && r < g).x > picture.bounds(red).x + 20);
    });

    test("keeps its colour in a browser that adds noise to a canvas against fingerprinting", async (t) => {
        const prepare = (page) =>
            page.addInitScript(() => {
                const { prototype } = CanvasRenderingContext2D;
                const { getImageData } = prototype;
                prototype.getImageData = function (...box) {
                    const image = getImageData.apply(this, box);
                    for (let n = 0; n < image.data.length; n += 7) image.data[n] ^= 1;
                    return image;
                };
            });
        const picture = await (await write(t, "Hello", { prepare })).picture();
        assert.ok(picture.count(inked) > 100);
        assert.equal(
            picture.count((_, g) => g > 0),
            0,
        );
    });
});
