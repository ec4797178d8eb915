// Effects, shaders and offscreen canvases from JavaScript, on both renderers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs/promises";
import { after, before, test } from "node:test";
import { Picture } from "./games/player.js";
import { assertQuiet, launch, newPage, serve, webBuild } from "./support/browser.js";

let browser, files;
before(async () => ([browser, files] = await Promise.all([launch(), serve(webBuild)])));
after(() => Promise.all([browser.close(), files.close()]));

/** A page whose module has run `game` on a black display, and has shown a frame. */
async function open(t, renderer, game, route = () => {}, [width, height] = [160, 100]) {
    const page = await newPage(t, browser, { viewport: { width, height } });
    const body = `<!doctype html><link rel="icon" href="data:,"><meta name="limner-tools"><body><script type="module">
        import * as engine from "./limner-engine.mjs";
        const display = new engine.Display({ width: ${width}, height: ${height}, renderer: "${renderer}" });
        display.backgroundColor("black");
        engine.setReportHandler((message) => (window.reports ??= []).push(message));
        await (${game})(display, engine);
        Object.assign(window, { display, engine });
        display.run()</script>`;
    await page.route("**/game.html", (request) => request.fulfill({ contentType: "text/html", body }));
    await route(page);
    await page.goto(`${files.url}game.html`);
    await page.waitForFunction("window.display?.frameNo > 2");
    return page;
}

async function look(page) {
    await page.waitForFunction(`display.frameNo > ${(await page.evaluate("display.frameNo")) + 2}`);
    return Picture.fromPng(await page.screenshot());
}

function worstDistance(a, b) {
    let worst = 0;
    for (let i = 0; i < 160 * 100; ++i) {
        const [first, second] = [a, b].map((picture) =>
            Buffer.from(picture.at(i % 160, (i / 160) | 0).slice(1), "hex"),
        );
        worst = Math.max(worst, ...first.map((level, channel) => Math.abs(level - second[channel])));
    }
    return worst;
}

function everything(display, { Image, OffscreenCanvas }) {
    const art = new Image(2, 2, ["red", "gold", "lime", "blue"]);
    const decals = new OffscreenCanvas(display, 40, 40);
    decals.clipRect(0, 0, 30, 40);
    decals.fillCircle(20, 20, 18, "white");
    display.spawn(160, 100, art.tiled).layer = -1;
    display.spawn(40, 40, decals.image, 5, 5).setOutline("cyan", 2);
    display.spawn(40, 40, art.nineSlice(1, 1, 0, 0), 50, 5).setTint("#fff8");
    ["multiply", "screen", "erase"].forEach((blend, i) => {
        Object.assign(display.spawn(30, 30, "orange", 5 + 25 * i, 35, "circle"), { blend });
    });
    const mask = Object.assign(display.spawn(120, 120, "white", 10, 0, "circle"), { hidden: true });
    Object.assign(display.layerEffects(-1), { blur: 3, hue: 90, brightness: 0.6, mask });
    display.addCamera({ x: 110, y: 60, width: 45, height: 35 }).effects.pixelate = 4;
    display.addLight({ x: 60, y: 40 }, 150, "white");
    Object.assign(display.camera.effects, { bloom: 1, wave: 2, waveSpeed: 0, vignette: 0.5 });
    display.effects.crt = 0.5;
}

test("both renderers draw the same effects, and WebGL does so again after a lost context", async (t) => {
    const [cpu, gl] = [await open(t, "cpu", everything), await open(t, "gl", everything)];
    const [expected, first] = [await look(cpu), await look(gl)];
    assert.ok(expected.count("#000000") < 4000);
    assert.ok(worstDistance(expected, first) <= 12, `they are ${worstDistance(expected, first)} apart`);

    await gl.evaluate(async () => {
        const { element } = window.display;
        const once = (type) => new Promise((resolve) => element.addEventListener(type, resolve, { once: true }));
        const control = element.getContext("webgl2").getExtension("WEBGL_lose_context");
        await Promise.all([once("webglcontextlost"), control.loseContext()]);
        await new Promise((resolve) => setTimeout(resolve));
        await Promise.all([once("webglcontextrestored"), control.restoreContext()]);
    });
    assert.equal(worstDistance(first, await look(gl)), 0);
    assert.equal(await gl.evaluate("display.element.getContext('webgl2').getError() || window.reports"), undefined);
    assertQuiet(cpu);
});

test("a shader takes uniforms and textures, reloads, names the line of an error, and has a fallback", async (t) => {
    let source = `uniform vec3 ink; uniform float parts[2]; uniform sampler2D art;
        vec4 effect(vec2 uv) { return uv.y < parts[1] ? vec4(ink, 1.0) : texture(art, uv); }`;
    const route = (page) => page.route("**/ink.glsl", (request) => request.fulfill({ body: source }));
    const game = async (display, { Image }) => {
        const shader = await display.loadShader("ink.glsl");
        shader.set("ink", "lime");
        shader.set("parts", [0, 0.25]);
        shader.setTexture("art", new Image(1, 1, ["blue"]));
        shader.fallback().tint = "red";
        display.spawn(20, 20, "white").setShader(shader);
    };
    assert.equal((await look(await open(t, "cpu", game, route))).count("#ff0000"), 400);
    const page = await open(t, "gl", game, route);
    const seen = await look(page);
    assert.deepEqual([seen.count("#00ff00"), seen.count("#0000ff"), seen.at(0, 0)], [100, 300, "#00ff00"]);

    for (source of ["vec4 effect(vec2 uv) { return vec4(1, 0, 1, 1); }", "vec4 effect(vec2 uv) {\n\nreturn oops; }"]) {
        assert.equal(await page.evaluate("engine.reload('ink.glsl')"), true);
        assert.equal((await look(page)).count("#ff00ff"), 400);
    }
    assert.match(await page.evaluate("reports.join()"), /^a shader did not compile: ink\.glsl:3: 'oops'/);
});

test("an offscreen canvas waits for an image that is loading, and keeps its calls in order", async (t) => {
    const game = (display, { OffscreenCanvas }) => {
        const source = Object.assign(document.createElement("canvas"), { width: 10, height: 10 });
        Object.assign(source.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 10, 10);
        const canvas = new OffscreenCanvas(display, 20, 20);
        canvas.drawImage(source.toDataURL(), 0, 0);
        canvas.fillRect(0, 0, 10, 3, "blue");
        display.spawn(20, 20, canvas.image);
    };
    const page = await open(t, "cpu", game);
    const seen = await look(page);
    assert.deepEqual([seen.count("#ff0000"), seen.count("#0000ff")], [70, 30]);
    assertQuiet(page);
});

test("WebGL takes flat values from the first vertex, where the browser lets it choose", async (t) => {
    const game = () => {
        const { getExtension } = WebGL2RenderingContext.prototype;
        const offered = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (mode) => (window.mode = mode) };
        WebGL2RenderingContext.prototype.getExtension = function (name) {
            return name === "WEBGL_provoking_vertex" ? offered : getExtension.call(this, name);
        };
    };
    assert.equal(await (await open(t, "gl", game)).evaluate("window.mode"), 0x8e4d);
});

test("a component's image is a value, which can be kept and put back", async (t) => {
    const game = (display, { Image }) => {
        const hero = display.spawn(10, 10, new Image(1, 1, ["red"]));
        const kept = hero.image;
        hero.image = new Image(1, 1, ["blue"]);
        hero.image = kept;
        window.none = [display.spawn(1, 1, "black", 50, 50).image, display.effects.shader];
    };
    const page = await open(t, "cpu", game);
    assert.equal((await look(page)).count("#ff0000"), 100);
    assert.deepEqual(await page.evaluate("none"), [null, null]);
});

test("a write between two ticks shows in a crowd that WebGL has already been given", async (t) => {
    const game = (display) => {
        window.crowd = Array.from({ length: 5000 }, () => display.spawn(10, 10, "red", 150, 390));
    };
    const page = await open(t, "gl", game, undefined, [160, 400]); // tall, to be clear of the overlay
    for (const key of ["F3", "F4", "F8"]) await page.keyboard.press(key); // pauses it, with no hit boxes
    const seen = async () => {
        for (let i = 0; i < 3; ++i) await page.evaluate("new Promise(requestAnimationFrame)");
        return Picture.fromPng(await page.screenshot()).at(159, 399);
    };
    assert.equal(await seen(), "#ff0000");
    const pausedAt = await page.evaluate("display.frameNo");
    await page.evaluate("crowd.forEach((each) => (each.x = 0))");
    assert.equal(await seen(), "#000000");
    await page.evaluate("crowd[0].setCenter({ x: 159, y: 399 })");
    assert.equal(await seen(), "#ff0000");
    assert.equal(await page.evaluate("display.frameNo"), pausedAt);
});

test("the display's effects work as a page's first passes, and keep nothing of the last frame", async (t) => {
    const game = (display) => {
        display.backgroundColor("white");
        display.effects.alpha = 0.25;
    };
    for (const renderer of ["cpu", "gl"]) {
        const page = await open(t, renderer, game);
        assert.equal((await look(page)).count("#404040"), 160 * 100, renderer);
        assertQuiet(page);
    }
});

test("text on an offscreen canvas waits for its font file", async (t) => {
    const body = await fs.readFile(execFileSync("fc-match", ["--format=%{file}", "DejaVu Sans Mono:bold"]));
    const route = (page) => page.route("**/mono.ttf", (request) => request.fulfill({ body }));
    const game = (display, { OffscreenCanvas }) => {
        window.write = (y) => {
            const canvas = new OffscreenCanvas(display, 160, 50);
            canvas.drawText("Wait", 5, 30, "white", { font: "30px mono.ttf" });
            display.spawn(160, 50, canvas.image, 0, y);
        };
        window.write(0);
    };
    const page = await open(t, "cpu", game, route);
    await page.waitForFunction("document.fonts.size > 0");
    const early = (await look(page)).count("#ffffff");
    await page.evaluate("write(50)");
    assert.ok(early > 100);
    assert.equal((await look(page)).count("#ffffff"), 2 * early);
});
