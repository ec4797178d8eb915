// Browsers that change what a page reads from a canvas, to resist fingerprinting.
/* global display, Display, Component */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { buildSync } from "esbuild";
import { Picture } from "./games/player.js";
import { assertQuiet, launch, newPage, root, serve, webBuild } from "./support/browser.js";
import { launchFirefox } from "./support/firefox.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner-noise-"));
after(() => fs.rmSync(folder, { recursive: true }));

const convert = (args) => execFileSync("convert", args.split(" "), { cwd: folder });

test("the PNG decoder agrees with ImageMagick on every colour type and depth, interlaced or not", async () => {
    const entryPoints = [path.join(root, "js/host/png.ts")];
    const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
    const { decodePng } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

    const translucent = "-alpha set -channel A -fx (i+j)/60 +channel";
    const keyed = "-depth 8 -fx i==1?1:u -transparent white";
    const kinds = [
        ...[1, 2, 4, 8, 16].map((depth) => [0, depth, `-colorspace gray -depth ${depth}`]),
        ...[1, 2, 4, 8].map((depth) => [3, depth, `-depth 8 -colors ${2 ** depth - (depth > 1)}`]),
        ...[8, 16].flatMap((depth) => [
            [2, depth, `-depth ${depth}`],
            [4, depth, `-colorspace gray ${translucent}`],
            [6, depth, translucent],
        ]),
        [0, 8, `-colorspace gray ${keyed}`],
        [2, 8, keyed],
        [3, 8, `${translucent} -depth 8 -colors 50`],
    ];
    const shapes = [
        [0, 37, 23],
        [1, 37, 23],
        [1, 3, 2],
    ];
    const cases = kinds.flatMap(([type, depth, steps], i) =>
        shapes.map(([interlaced, width, height], j) => {
            const format = `-define png:color-type=${type} -define png:bit-depth=${depth} -interlace ${interlaced ? "png" : "none"}`;
            const recipe = `-size ${width}x${height} plasma: ${steps} -strip ${format}`;
            return { name: `${i}-${j}.png`, recipe, type, depth, interlaced, width, height };
        }),
    );
    convert(
        `-respect-parentheses -seed 1 ${cases.map(({ name, recipe }) => `( ${recipe} -write ${name} )`).join(" ")} null:`,
    );
    let wanted = convert(`${cases.map(({ name }) => name).join(" ")} -depth 8 rgba:-`);
    for (const { name, recipe, type, depth, interlaced, width, height } of cases) {
        const file = fs.readFileSync(path.join(folder, name));
        assert.deepEqual([file[24], file[25], file[28]], [depth, type, interlaced], recipe);
        const rounding = depth === 16 ? 1 : 0;
        assert.ok(
            decodePng(file, width, height).every((level, i) => Math.abs(level - wanted[i]) <= rounding),
            recipe,
        );
        wanted = wanted.subarray(4 * width * height);
    }
    assert.equal(wanted.length, 0);
    assert.throws(() => decodePng(convert("-size 2x2 xc:red png:-"), 3, 2), /damaged/);
});

describe("in a page", () => {
    let firefox, chromium, server;
    before(async () => {
        for (const name of ["limner.js", "limner-engine.mjs"])
            fs.copyFileSync(path.join(webBuild, name), path.join(folder, name));
        convert("-size 20x20 xc:lime -write lime.png lime.jpg");
        [firefox, chromium, server] = await Promise.all([
            launchFirefox({ "privacy.resistFingerprinting": true }),
            launch(),
            serve(folder),
        ]);
    });
    after(() => Promise.all([firefox.close(), chromium.close(), server.close()]));

    let count = 0;
    async function open(t, browser, scripts) {
        const name = `${++count}.html`;
        const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body style="margin: 0">';
        fs.writeFileSync(path.join(folder, name), head + scripts);
        const page = await newPage(t, browser, { viewport: { width: 300, height: 200 } });
        await page.goto(server.url + name);
        page.look = async () => {
            await page.waitForFunction("window.display?.frameNo > 0");
            await page.waitForFunction(`display.frameNo > ${(await page.evaluate("display.frameNo")) + 3}`);
            return Picture.fromPng(await page.screenshot());
        };
        return page;
    }

    async function game({ Display }, renderer) {
        const display = new Display({ width: 300, height: 200, renderer });
        display.backgroundColor("black");
        display.spawn(20, 20, await display.loadImage("lime.png"), 10, 170);
        (window.display = display).run(() =>
            display.canvas.drawText("HH", 100, 130, "red", { font: "bold 60px sans-serif" }),
        );
    }
    const engineGame = (renderer) =>
        `<script type="module">import * as engine from "./limner-engine.mjs"; (${game})(engine, "${renderer}")</script>`;
    const isStray = (red, green, blue) => blue > 0 || (red > 0 && green > 0);

    test("Firefox's scrambling leaves PNGs and text right on gl, and another image is explained", async (t) => {
        const [page, plain] = [await open(t, firefox, engineGame("gl")), await open(t, chromium, engineGame("gl"))];
        const [seen, wanted] = [await page.look(), await plain.look()];
        assert.deepEqual([seen.count("#00ff00"), seen.count(isStray)], [400, 0]);
        assert.ok(Math.abs(seen.count("#ff0000") / wanted.count("#ff0000") - 1) < 0.2, "the letters' area");
        assertQuiet(page);

        await page.evaluate(async () => {
            const { element } = display;
            const faults = element.getContext("webgl2").getExtension("WEBGL_lose_context");
            element.addEventListener("webglcontextlost", () => setTimeout(() => faults.restoreContext()));
            faults.loseContext();
            await new Promise((resolve) => element.addEventListener("webglcontextrestored", resolve));
        });
        assert.equal((await page.look()).differenceFrom(seen), 0, "after a lost context");

        await page.evaluate(async () => void display.spawn(20, 20, await display.loadImage("lime.jpg")));
        assert.match(await page.locator("[role=alert]").textContent(), /fingerprinting.*Allow canvas data/);
        assert.match(page.messages.join("\n"), /lime\.jpg.*fingerprinting/);
    });

    test("on cpu it leaves PNGs right, and the missing text is explained", async (t) => {
        const page = await open(t, firefox, engineGame("cpu"));
        await page.locator("[role=alert]").click();
        const seen = await page.look();
        assert.deepEqual([seen.count("#00ff00"), seen.count("#000000")], [400, 300 * 200 - 400]);
        assert.match(page.messages.join("\n"), /text are missing.*fingerprinting/);
    });

    test("Limn's dialect draws every image and colour under it", async (t) => {
        const limn = () => {
            const display = (window.display = new Display());
            display.start(300, 200);
            const all = [];
            for (const [x, file] of [
                [10, "lime.png"],
                [40, "lime.jpg"],
            ])
                for (let i = 0; i < 300; ++i) all.push(new Component(20, 20, file, x, 10, "image"));
            all.push(new Component(20, 20, "color(display-p3 0 0 1)", 70, 10));
            all.forEach((each) => display.add(each));
            window.hasLoaded = () => all[0].imageLoaded && all[300].imageLoaded;
        };
        const page = await open(t, firefox, `<script src="limner.js"></script><script>(${limn})()</script>`);
        await page.waitForFunction("hasLoaded()");
        const seen = await page.look();
        const isLime = (red, green, blue) => red < 3 && green > 252 && blue < 3;
        assert.deepEqual([seen.count(isLime), seen.count("#0000ff")], [800, 400]);
        assertQuiet(page);
    });

    test("slight noise leaves a PNG exact, and text its colour", async (t) => {
        const addNoise = () => {
            const { getImageData } = CanvasRenderingContext2D.prototype;
            CanvasRenderingContext2D.prototype.getImageData = function (...box) {
                const image = getImageData.apply(this, box);
                for (let i = 0; i < image.data.length; i += 7) image.data[i] ^= 1;
                return image;
            };
        };
        const page = await open(t, chromium, `<script>(${addNoise})()</script>${engineGame("cpu")}`);
        const seen = await page.look();
        assert.deepEqual([seen.count("#00ff00"), seen.count(isStray)], [400, 0]);
        assert.ok(seen.count((red) => red > 250) > 1000);
        assertQuiet(page);
    });
});
