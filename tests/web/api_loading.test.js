// Preloading, unloading and data files, from JavaScript.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { Picture } from "./games/player.js";
import { assertQuiet, root } from "./support/browser.js";
import { recordingOf, useTools } from "./support/tools.js";

const { put, open } = useTools();
const start = "const display = new Limner.Display({ width: 640, height: 400 });";
const bar = "#ffc454";
const png = (color) => execFileSync("convert", ["-size", "4x4", `xc:${color}`, "PNG32:-"]);
const look = async (page) => Picture.fromPng(await page.screenshot());

/** Holds a file's download back until `release()`. */
function holding(name) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const prepare = (page) => page.route(`**/${name}`, (route) => released.then(() => route.continue()));
    return { prepare, release };
}

async function until(condition) {
    for (let looks = 0; !(await condition()); ++looks) assert.ok(looks < 200, `it never came true: ${condition}`);
}

test("text, bytes and JSON come as plain values, and a failure names the file and the cause", async (t) => {
    put("a é.txt", "\ufeffone\r\ntwo");
    put("a.json", '\ufeff{ "list": [1, null, "é"] }\r\n');
    put("bad.json", '{ "a": 1, }');
    put("wide.txt", Buffer.from("\ufeffa", "utf16le"));
    const page = await open(t, start);
    const given = await page.evaluate(`Promise.all([
        display.loadText("a é.txt"), display.loadBytes("a é.txt").then((bytes) => [bytes.length, bytes[0]]),
        display.loadJson("a.json"),
        ...[display.loadJson("bad.json"), display.loadText("wide.txt"), display.loadText("gone.txt"), display.loadText(5)]
            .map((load) => load.catch(String))])`);
    assert.deepEqual(given.slice(0, 3), ["one\ntwo", [11, 0xef], { list: [1, null, "é"] }]);
    const causes = [/"bad.json": it is not sound JSON: ./, /"wide.txt": it is UTF-16/, /"gone.txt".*404/, /^TypeError/];
    causes.forEach((cause, i) => assert.match(given[3 + i], cause));
});

test("a changed data file goes to its handler, a broken one is reported, and one with none needs a restart", async (t) => {
    put("tuning.json", "1");
    put("other.json", "1");
    const page = await open(t, `${start} var seen = []; Limner.setReportHandler((message) => seen.push(message))`);
    await page.evaluate(`display.loadJson("tuning.json", (value) => seen.push(value))`);
    await page.evaluate(`display.loadJson("other.json")`);
    for (const content of ["2", "{"]) {
        put("tuning.json", content);
        assert.equal(await page.evaluate(`Limner.reload("tuning.json")`), true);
    }
    const [value, report] = await page.evaluate("seen");
    assert.equal(value, 2);
    assert.match(report, /cannot reload "tuning.json": it is not sound JSON/);
    assert.equal(await page.evaluate(`Limner.reload("other.json")`), false);
});

test("preload() shows its screen before run(), and nothing that it loaded is fetched again", async (t) => {
    put("hero.png", png("lime"));
    put("slow.json", "[5]");
    put("tone.wav", fs.readFileSync(`${root}/tests/web/games/assets/tone.wav`));
    const { prepare, release } = holding("slow.json");
    const game = `${start} var ready = display.preload(["hero.png", "tone.wav", "slow.json", "hero.png"])`;
    const page = await open(t, game, "", { prepare });
    await until(async () => (await look(page)).count(bar) > 1200);
    release();
    await page.evaluate("ready");

    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.evaluate(`display.spawn(640, 400, new Limner.Image("hero.png")), new Limner.Sound("tone.wav"), 0`);
    assert.deepEqual(await page.evaluate(`display.run(), display.loadJson("slow.json")`), [5]);
    await page.waitForFunction("display.frameNo > 2");
    assert.equal((await look(page)).count("#00ff00"), 640 * 400);
    assert.deepEqual(requests, []);
    assertQuiet(page);
});

test("ticks wait behind the screen, but go on for a game that shows progress itself", async (t) => {
    put("first.txt", "");
    put("held.txt", "");
    for (const onProgress of ["undefined", "(done) => progress.push(done)"]) {
        const { prepare, release } = holding("held.txt");
        const game = `${start} var progress = [], ready;
            display.run(() => (ready ??= display.preload(["first.txt", "held.txt"], ${onProgress})))`;
        const page = await open(t, game, "", { prepare });
        const isOwn = onProgress !== "undefined";
        if (isOwn) await page.waitForFunction("display.frameNo > 5 && progress.length === 2");
        else await until(async () => (await look(page)).count(bar) > 800);
        assert.equal((await page.evaluate("display.frameNo")) === 1, !isOwn);
        release();
        await page.evaluate("ready");
        await page.waitForFunction("display.frameNo > 5");
        assert.deepEqual(await page.evaluate("progress"), isOwn ? [0, 0.5, 1] : []);
        assert.equal((await look(page)).count(bar), 0);
    }
});

test("preload() rejects with each file that failed, and the game goes on", async (t) => {
    put("fine.txt", "");
    const page = await open(t, `${start} display.run()`);
    const names = ["gone.png", "gone.ogg", "gone.ttf", "gone.fnt", "gone.json"];
    const message = await page.evaluate(`display.preload(${JSON.stringify([...names, "fine.txt"])}).catch(String)`);
    assert.deepEqual(message.match(/(?<=")\w+\.\w+(?=")/g), names);
    await page.waitForFunction(`display.frameNo > ${(await page.evaluate("display.frameNo")) + 2}`);
});

test("an unloaded image is freed, and loads again when it is next needed", async (t) => {
    put("paint.png", png("red"));
    const page = await open(t, `${start} var paint = new Limner.Image("paint.png"); display.spawn(640, 400, paint)`);
    await page.evaluate(`display.preload(["paint.png"]).then(() => void display.run())`);
    const widths = `[display.imageSize(paint).x, (display.unload("paint.png"), display.imageSize(paint).x)]`;
    assert.deepEqual(await page.evaluate(widths), [4, 0]);
    await page.waitForFunction("display.imageSize(paint).x === 4");
    await until(async () => (await look(page)).at(9, 9) === "#ff0000");
    assertQuiet(page);
});

test("a game that preloads replays exactly on a slower line", async (t) => {
    put("a.png", png("red"));
    put("b.json", "3");
    const game = `${start} var log = [];
        display.preload(["a.png"]).then(() => display.run(async () => {
            if (display.frameNo !== 3) return;
            await display.preload(["b.json"]);
            display.spawn(4, 4, "red").speedX = await display.loadJson("b.json");
            log.push(display.frameNo, Math.random());
        }))`;
    const played = await open(t, game, "?record");
    await played.waitForFunction("display.frameNo > 10");
    put("loads.replay", await recordingOf(played));
    const prepare = (page) => page.route(/a\.png|b\.json/, (route) => setTimeout(() => route.continue(), 200));
    const replayed = await open(t, game, "?replay=loads.replay", { prepare });
    await replayed.waitForFunction("display.frameNo > 10");
    assert.deepEqual(await replayed.evaluate("log"), await played.evaluate("log"));
    assert.equal(await replayed.evaluate("log[0]"), 4);
    await until(async () => (await replayed.evaluate("display.frameNo"), replayed.messages.length > 0));
    assert.match(replayed.messages.join(), /^limner: replayed \d+ of \d+ ticks, each as it was recorded$/);
});
