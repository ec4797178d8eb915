// The tools: overlay, and its reloading of files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertQuiet, root } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { useTools } from "./support/tools.js";

const { put, open } = useTools();
const begin = "const display = new Display(); display.perform(); display.start(320, 200);";
const frames = (page, count = 3) =>
    page.evaluate(async (count) => {
        while (count-- > 0) await new Promise(requestAnimationFrame);
    }, count);

/** Keeps in `lines` what is written on any canvas but the game's. */
const readLines = (page) =>
    page.addInitScript(() => {
        const { fillText, reset } = CanvasRenderingContext2D.prototype;
        window.lines = [];
        Object.assign(CanvasRenderingContext2D.prototype, {
            reset() {
                window.lines = [];
                reset.call(this);
            },
            fillText(text, ...place) {
                if (this.canvas.popover) window.lines.push(text);
                fillText.call(this, text, ...place);
            },
        });
    });
const shows = (page, pattern) => page.waitForFunction(`${pattern}.test(lines.join("|"))`);

/** Whether the overlay has anything at a place in the window. */
const isDrawnAt = (page, x, y) =>
    page.locator(".limner-overlay").evaluate(
        (sheet, [x, y]) => {
            const box = sheet.getBoundingClientRect();
            return sheet.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data[3] > 0;
        },
        [x, y],
    );

for (const query of ["", "?record"])
    test(`F3 shows figures and hit boxes, pauses and steps, and leaves no mark${query && ", also on a tape"}`, async (t) => {
        const game = `${begin}
            display.canvas.style.cssText = "margin: 20px; width: 480px; border: 10px solid";
            display.add(new Component(40, 40, "blue", 320, 150));
            display.camera.x = 100;
            display.context.fillStyle = "#123456";
            var keys = [];
            onkeydown = (event) => keys.push(event.key, event.defaultPrevented);`;
        const page = await open(t, game, query, { prepare: readLines });
        const canvas = () =>
            page.evaluate("[display.canvas.toDataURL(), display.context.fillStyle, display.context.font]");
        await page.waitForFunction("display.frameNo > 1");
        const before = await canvas();

        await page.keyboard.press("F3");
        await shows(page, /1 object, 0 static.*canvas: 1 quad, 1 draw call/);
        const [edge, inside] = [
            [30 + 220 * 1.5, 30 + 170 * 1.5],
            [30 + 240 * 1.5, 30 + 170 * 1.5],
        ];
        assert.deepEqual([await isDrawnAt(page, ...edge), await isDrawnAt(page, ...inside)], [true, false]);
        await page.keyboard.press("F4");
        await page.keyboard.press("F8");
        await shows(page, /paused after tick/);
        assert.equal(await isDrawnAt(page, ...edge), false);
        assert.deepEqual(await canvas(), before);

        const paused = await page.evaluate("display.frameNo");
        await page.keyboard.press("F9");
        await shows(page, new RegExp(`paused after tick ${paused + 1}\\b`));
        await frames(page);
        assert.equal(await page.evaluate("display.frameNo"), paused + 1);

        await page.keyboard.press("F3");
        await page.waitForFunction(`display.frameNo > ${paused + 2}`);
        assert.equal(await page.locator("canvas").count(), 1);
        await page.keyboard.press("F8");
        assert.deepEqual(await page.evaluate("keys"), ["F3", true, "F3", true, "F8", true]);
        assertQuiet(page);
    });

test("a page without the tools has an overlay only once the game allows it", async (t) => {
    const page = await open(t, begin, "", { tools: false });
    await page.keyboard.press("F3");
    await frames(page);
    assert.equal(await page.locator(".limner-overlay").count(), 0);
    await page.evaluate(() => Limner.allowOverlay());
    await page.keyboard.press("F3");
    await page.locator(".limner-overlay").waitFor();
});

test("the overlay has a room's figures", async (t) => {
    const server = await startServer();
    t.after(server.close);
    const game = `${begin} const hero = new Component(9, 9, "red"); display.add(hero); hero.speedX = 0.3;
        Limner.join({ server: "${server.socketUrl}" }).share(hero);`;
    const page = await open(t, game, "?overlay", { prepare: readLines });
    await shows(page, /ping \d+ ms, others \d+ ms behind\|in [\d.]+, out (?!0\.0)[\d.]+ kB/);
    assertQuiet(page);
});

const png = (...colors) =>
    execFileSync("convert", ["-size", "16x16", ...colors.map((color) => `xc:${color}`), "+append", "PNG24:-"]);
const [red, lime, blue, none] = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
];
const reload = (page, file) => page.evaluate((file) => Limner.reload(file), file);
const colorsAlong = (page, count) =>
    page.evaluate(async (count) => {
        await Limner.test.ticks();
        return Array.from({ length: count }, (_, i) => Limner.test.pixel(8 + 16 * i, 8));
    }, count);

for (const renderer of ["canvas", "cpu"])
    test(`an image changes in place, also one that was missing or is a sheet, under ${renderer}`, async (t) => {
        const late = `art/late ${renderer}.png`;
        put("art/é 1.png", png("red"));
        put("sheet.png", png("red", "blue"));
        const game = `${begin} Limner.renderer = "${renderer}";
            display.add(new Component(16, 16, "./art/é 1.png", 0, 0, "image"));
            display.add(new Component(16, 16, "${late}", 16, 0, "image"));
            const sprite = new Sprite("sheet.png", 16, 16, 1, 1, 32, 0);
            sprite.height = 32;
            display.add(sprite);`;
        const page = await open(t, game, "?test");
        assert.deepEqual(await colorsAlong(page, 3), [red, red, red]);
        assert.match(page.messages.pop(), /cannot load the image/);

        for (const file of ["art/é 1.png", late, "sheet.png"]) {
            put(file, png("lime"));
            assert.equal(await reload(page, file), true);
        }
        assert.deepEqual(await colorsAlong(page, 3), [lime, lime, lime]);

        put("sheet.png", "half written");
        assert.equal(await reload(page, "sheet.png"), true);
        assert.match(page.messages.pop(), /cannot reload "sheet.png": .* keeps what it had/);
        assert.deepEqual(await colorsAlong(page, 3), [lime, lime, lime]);
        assertQuiet(page);
    });

test("a file that the page uses for itself needs the page again, and one that it never used does not", async (t) => {
    for (const name of ["own.png", "both.png", "style.png"]) put(name, png("red"));
    put("level.json", "{}");
    const game = `${begin} new Image().src = "own.png"; new Image().src = "both.png";
        new Component(1, 1, "both.png", 0, 0, "image");
        document.body.style.background = "url(style.png)";
        fetch("level.json").then((response) => response.json());`;
    const page = await open(t, game);
    await page.waitForFunction(
        () => performance.getEntriesByType("resource").filter(({ name }) => /level|style/.test(name)).length > 1,
    );
    for (const name of ["own.png", "both.png", "style.png", "level.json"])
        assert.equal(await reload(page, name), false, name);
    assert.equal(await reload(page, "other.png"), true);
});

test("a sound's loop starts again as the new file", async (t) => {
    const sound = (name) => fs.readFileSync(path.join(root, "examples/shooter", name));
    put("hum.wav", sound("shot.wav"));
    const game = `var started = [];
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (...when) {
            started.push(this.buffer.duration);
            start.apply(this, when);
        };
        const hum = new Sound("hum.wav", { loop: true });
        onclick = () => hum.play();`;
    const page = await open(t, game);
    await page.mouse.click(5, 5);
    await page.waitForFunction("started.length > 0");
    put("hum.wav", sound("blast.wav"));
    assert.equal(await reload(page, "hum.wav"), true);
    await page.waitForFunction("started.at(-1) > started[0] && hum.isPlaying()");
    assertQuiet(page);
});

test("a map's tiles change in place, and what the game changed stays", async (t) => {
    const tileset = (image) =>
        JSON.stringify({
            tilewidth: 16,
            tileheight: 16,
            columns: 2,
            tilecount: 2,
            image,
            imagewidth: 32,
            imageheight: 16,
        });
    const map = (data, objects = []) =>
        JSON.stringify({
            ...{ width: 3, height: 1, tilewidth: 16, tileheight: 16, tilesets: [{ firstgid: 1, source: "set.tsj" }] },
            layers: [
                { type: "tilelayer", width: 3, height: 1, data },
                { type: "objectgroup", objects },
            ],
        });
    put("maps/a.png", png("red", "blue"));
    put("maps/b.png", png("lime", "blue"));
    put("maps/set.tsj", tileset("a.png"));
    put("maps/one.tmj", map([1, 1, 1]));
    const page = await open(
        t,
        `${begin} var map; Limner.loadMap("maps/one.tmj").then((it) => (map = it).remove(0, 0));`,
        "?test",
    );
    assert.deepEqual(await colorsAlong(page, 3), [none, red, red]);

    for (const [file, content, inPlace, colors] of [
        ["one.tmj", map([1, 2, 1]), true, [none, blue, red]],
        ["set.tsj", tileset("b.png"), true, [none, blue, lime]],
        ["b.png", png("blue", "red"), true, [none, red, blue]],
        ["one.tmj", "{ half", true, [none, red, blue]],
        ["one.tmj", map([1, 1, 1], [{ id: 1, x: 0, y: 0 }]), false, [none, red, blue]],
    ]) {
        put(`maps/${file}`, content);
        assert.equal(await reload(page, `maps/${file}`), inPlace, file);
        assert.deepEqual(await colorsAlong(page, 3), colors, file);
    }
    assert.match(page.messages.pop(), /cannot reload "maps\/one.tmj": .*JSON/);
    await page.evaluate(() => Promise.all([Limner.reload("maps/set.tsj"), map.destroy()]));
    assert.deepEqual(await colorsAlong(page, 3), [none, none, none]);

    const level = (__bgColor) => JSON.stringify({ __bgColor, layerInstances: [] });
    const levels = [{ identifier: "A", pxWid: 16, pxHei: 16, externalRelPath: "a.ldtkl" }];
    put("maps/world.ldtk", JSON.stringify({ defs: {}, levels }));
    put("maps/a.ldtkl", level("#ff0000"));
    await page.evaluate(async () => void (window.map = await Limner.loadMap("maps/world.ldtk#A")));
    put("maps/a.ldtkl", level("#0000ff"));
    assert.equal(await reload(page, "maps/a.ldtkl"), true);
    assert.deepEqual(await colorsAlong(page, 2), [blue, none]);
    assertQuiet(page);
});

test("a map whose text has a new style asks for the page again", async (t) => {
    const map = (style) => {
        const sign = { id: 1, width: 60, height: 40, text: { text: "Mind the gap", ...style } };
        const layers = [{ type: "objectgroup", objects: [sign] }];
        return JSON.stringify({ width: 3, height: 1, tilewidth: 16, tileheight: 16, layers });
    };
    put("sign.tmj", map({}));
    const page = await open(t, `${begin} var map; Limner.loadMap("sign.tmj").then((it) => (map = it));`);
    await page.waitForFunction("map !== undefined");
    assert.equal(await reload(page, "sign.tmj"), true);
    for (const style of [{ bold: true }, { italic: true }, { fontfamily: "serif" }, { wrap: true }]) {
        put("sign.tmj", map(style));
        assert.equal(await reload(page, "sign.tmj"), false, JSON.stringify(style));
    }
    assertQuiet(page);
});
