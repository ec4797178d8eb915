// How a C++ game's page loads, fails and ends.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { probe, stateAfter, useBrowser } from "./games/player.js";
import { assertQuiet, root, webBuild } from "./support/browser.js";

const { visit, play } = useBrowser(["--autoplay-policy=document-user-activation-required"]);
const noticeOf = (page) => page.locator("#notice:visible span").textContent();
const refusing = (file) => (page) => page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }));

/** Waits without touching the page, since Playwright's every look at it counts as a gesture. */
async function until(holds) {
    for (let tries = 0; !holds() && tries < 1500; ++tries) await setTimeout(20);
    assert.ok(holds(), `${holds} never held`);
}

test("hello's page is at most 295 kB gzipped", (t) => {
    const folder = path.join(webBuild, "examples/hello");
    const sizes = readdirSync(folder).map((name) => gzipSync(readFileSync(path.join(folder, name))).length);
    const total = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${total} bytes`);
    assert.ok(total <= 295_000, `${total} bytes`);
});

test("a C++ game preloads its files, and reads JSON with each value's type", async (t) => {
    const page = await play(t, `${probe}?scene=data`);
    const expected = { ticks: 1, number: 1.5, string: "a,b", isNull: 1, boolean: 1, speed: 3, sameSize: 1 };
    assert.deepEqual(await stateAfter(page), expected);
    assertQuiet(page);
});

test("progress shows until the last file has come", async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const prepare = (page) => page.route("**/isle.ogg", (route) => held.then(() => route.continue()));
    const page = await visit(t, "examples/explorer/", { prepare });
    await page.waitForFunction(() => document.querySelector("progress").value > 0.5, null, { polling: 20 });
    assert.ok(await page.locator("progress:visible").evaluate((bar) => bar.value < 1));
    release();
    await page.locator("canvas").waitFor();
    assert.equal(await page.locator("progress").isVisible(), false);
});

test("locals outlive run(), the stack's use and the memory's growth, until stop() ends the game", async (t) => {
    const page = await play(t, `${probe}?scene=locals`);
    await page.showFrames(9);
    assert.equal(await noticeOf(page), "The game has ended.");
    assert.deepEqual([...page.crashes, ...page.messages], ["500500 500500", "no files"]);
    await Promise.all([page.waitForEvent("load"), page.getByText("Play again").click()]);
    await page.locator("canvas").waitFor();
});

test("the address's flags save a screenshot after so many frames", async (t) => {
    const page = await play(t, `${probe}?scene=seams&frames=5&screenshot=last.png`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.showFrames(3)]);
    assert.equal(download.suggestedFilename(), "last.png");
    const colors = spawnSync("convert", [await download.path(), "-format", "%wx%h %k %[pixel:p]", "info:"]);
    assert.match(String(colors.stdout), /^320x200 1 (lime|srgba?\(0,255,0)/);
});

test("a title is text, never markup", async (t) => {
    const title = "</title><img src=x> é";
    const page = await play(t, `${probe}?scene=text&text=${encodeURIComponent(title)}`);
    assert.equal(await page.title(), title);
    assert.equal(await page.locator("img").count(), 0);
});

describe("a file that fails is named once, and the game goes on", () => {
    const absent = /no such file.* the project's assets\/ .* the ASSETS of limner_game/;
    const cases = [
        ["image", "pas là.png", absent],
        ["image", "damaged.png", /damaged/],
        ["image", "late.png", /answered 404/, refusing("late.png")],
        ["font", "none.ttf", absent],
        ["font", "damaged.ttf", /damaged/],
        ["map", "none.tmx", absent],
        ["map", "mes cartes/été.tmj", /answered 404 for assets\/sets\/a\.tsx/, refusing("a.tsx")],
        ["sheet", "none.json", absent],
        ["sound", "none.wav", absent],
        ["sound", "Tone.WAV", /but there is "tone\.wav"/],
    ];
    for (const [kind, file, cause, prepare] of cases) {
        test(`${kind} ${file}`, async (t) => {
            const page = await play(t, `${probe}?scene=missing&${kind}=${file}`, { prepare });
            await page.showFrames(2);
            assert.equal(await page.showFrames(8), "10");
            const picture = await page.picture();
            if (kind === "image") assert.equal(picture.count("#ff0000"), 160 * 100);
            if (kind === "font") assert.ok(picture.count("#ffffff") > 50);
            assert.equal(page.messages.length, 1, page.messages.join("\n"));
            assert.ok(page.messages[0].includes(`"${file}"`), page.messages[0]);
            assert.match(page.messages[0], cause);
            assert.deepEqual(page.crashes, []);
        });
    }
});

describe("the page says why the game cannot go on", () => {
    test("its module is missing", async (t) => {
        const page = await visit(t, probe, { prepare: refusing("game.wasm") });
        assert.equal(await noticeOf(page), "Cannot load the game: the server answered 404 for game.wasm");
    });

    test("it was opened from a folder", async (t) => {
        const page = await visit(t, pathToFileURL(path.join(webBuild, probe, "index.html")));
        assert.match(await noticeOf(page), /Serve it over HTTP/);
    });

    test("a flag has a bad value", async (t) => {
        const page = await visit(t, `${probe}?renderer=vulkan`);
        assert.equal(await noticeOf(page), `The game has failed: --renderer is "vulkan"; expected auto, gl or cpu`);
    });

    test("it threw, in words that stay text", async (t) => {
        const page = await play(t, `${probe}?scene=throws`);
        await page.showFrames(2);
        assert.equal(await noticeOf(page), "The game has failed: uncaught exception: <b>out of cheese</b>");
        assert.deepEqual(page.messages, ["limner: uncaught exception: <b>out of cheese</b>"]);
    });

    test("it ran out of memory", async (t) => {
        const page = await play(t, `${probe}?scene=hoards`);
        await page.showFrames(2);
        assert.match(await noticeOf(page), /^The game has failed: out of memory/);
        assert.deepEqual(page.crashes, []);
    });

    test("it threw between frames, and so has no more of them", async (t) => {
        const page = await play(t, `${probe}?scene=throwsWhenLoaded`);
        assert.equal(await noticeOf(page), "The game has failed: uncaught exception: too loud");
        assert.equal(await page.showFrames(3), "0");
    });
});

test("what a host adds to the address does not stop the game", async (t) => {
    const page = await play(t, `${probe}?utm_source=news`);
    assert.equal((await stateAfter(page, 3)).ticks, 4);
});

describe("with WebGL switched off", () => {
    const { visit, play } = useBrowser(["--disable-3d-apis"]);

    test("a game runs on the cpu renderer", async (t) => {
        const page = await play(t, probe);
        assert.equal(await page.evaluate(() => document.createElement("canvas").getContext("webgl2")), null);
        assert.equal((await stateAfter(page)).renderer, "cpu");
        assert.equal((await page.picture()).count("#ff0000"), 100);
        assertQuiet(page);
    });

    test("asking for gl fails with the cause", async (t) => {
        assert.match(await noticeOf(await visit(t, `${probe}?renderer=gl`)), /this browser gives no WebGL 2/);
    });
});

test("music waits for the first click, returns at a key after a suspension, and ends with the game", async (t) => {
    /** Runs in the page, and logs each change in what reaches the speakers. */
    function listenIn() {
        let heard;
        window.AudioContext = class extends AudioContext {
            constructor() {
                super();
                const analyser = new AnalyserNode(this);
                const samples = new Float32Array(analyser.fftSize);
                analyser.connect(this.destination);
                Object.defineProperty(this, "destination", { value: analyser });
                window.speakers = this;
                setInterval(() => {
                    analyser.getFloatTimeDomainData(samples);
                    const now = this.state === "running" && samples.some((sample) => sample > 0.3);
                    if (now !== heard) console.log(now ? "sound" : "silence");
                    heard = now;
                }, 20);
            }
        };
    }
    const prepare = (page) => page.addInitScript(listenIn);
    const page = await visit(t, `${probe}?scene=music`, { prepare, realTime: true });
    const session = await page.context().newCDPSession(page);
    const hears = (count) => until(() => page.messages.length >= count);

    await hears(1);
    await setTimeout(300);
    assert.deepEqual(page.messages, ["silence"]);
    await page.mouse.click(9, 9);
    await hears(2);
    const suspendOnceTheClickIsStale = `(async () => {
        while (navigator.userActivation.isActive) await new Promise((done) => setTimeout(done, 100));
        await speakers.suspend();
    })()`;
    await session.send("Runtime.evaluate", { expression: suspendOnceTheClickIsStale, awaitPromise: true });
    await hears(3);
    await page.keyboard.press("a");
    await hears(4);
    await page.keyboard.press("Escape");
    await hears(5);
    assert.deepEqual(page.messages, ["silence", "sound", "silence", "sound", "silence"]);
});

describe("scripts/run --web", () => {
    const script = path.join(root, "scripts/run");

    test("prints the address at which it serves the example", async (t) => {
        const server = spawn(script, ["--web", "hello"], { stdio: ["ignore", "pipe", "ignore"] });
        t.after(() => server.kill() && once(server, "exit"));
        let address;
        for await (const line of createInterface(server.stdout))
            if ((address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0])) break;
        assert.ok(address);
        const page = await play(t, address);
        assert.equal(await page.title(), "Hello, Limner");
    });

    test("says where a game's flags go", () => {
        const { status, stderr } = spawnSync(script, ["--web", "sprites", "--count", "5"], { encoding: "utf8" });
        assert.equal(status, 2);
        assert.match(stderr, /flags go in its address/);
    });
});
