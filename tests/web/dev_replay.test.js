// The tools: recordings, replays and test API.
/* global log, hero */
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertQuiet, root } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { recordingOf, useTools } from "./support/tools.js";

const { put, open } = useTools();
const alertOf = (page) => page.getByRole("alert").textContent();

/** It leans on all that a replay promises to bring back, and writes each down. */
const tangle = `
    var log = [Math.random(), Date.now(), Limner.save.number("runs")];
    Limner.save.set("runs", log[2] + 1);
    const note = (...facts) => log.push([display.frameNo, performance.now(), Math.random(), ...facts].join(" "));
    const display = new Display();
    const hero = new Component(10, 10, "red", Math.random() * 100, 50);
    display.add(hero);
    const start = document.querySelector("button");
    start.onclick = () => setTimeout(() => (start.remove(), display.start(320, 200), note("started")), 30);
    setInterval(() => (hero.y += Math.random()), 70);
    (async () => {
        for (;; hero.angle += Math.random()) await new Promise((resume) => setTimeout(resume, 5));
    })();
    addEventListener("keydown", async ({ key, code, shiftKey }) => {
        note(key, code, shiftKey, +new Date(), display.keys[39]);
        if (key === "l") note(await (await fetch("late.txt")).text());
        if (key === "s") display.stop(), setTimeout(() => (display.start(320, 200), note("again")), 100);
    });
    display.canvas.addEventListener("mousedown", (event) => note("down", event.offsetX, event.offsetY, display.x));
    display.canvas.onmousemove = (event) => (hero.height = event.offsetY);
    display.canvas.addEventListener("touchstart", (event) => note("finger", event.touches[0].clientX));
    const sparks = new ParticleSystem(display);
    function update() {
        hero.speedX = display.keys[39] ? 2 : 0;
        if (display.x !== false) move.particles.explosion(sparks, display.x, display.y, 5);
        for (let i = 0; i < 50; ++i) new Component(1, 1, "red", Math.random(), 0).crashWith(hero);
    }`;
const button = "<button>Start</button>";
const logged = (page, word) => page.waitForFunction((word) => log.join().includes(word), word);
const slowLine = (page) => page.route("**/late.txt", (route) => sleep(300).then(() => route.continue()));

test("a game that uses timers, dates, its own listeners, late files and its save replays exactly", async (t) => {
    put("late.txt", "arrived");
    const played = await open(t, tangle, "?record=a b", { html: button, hasTouch: true });
    await played.reload(); // so that it starts with a save
    await played.getByText("Start").click();
    await logged(played, "started");
    await played.keyboard.down("ArrowRight");
    await played.keyboard.press("Shift+A");
    await played.mouse.click(40, 30, { delay: 60 });
    await played.keyboard.press("l");
    await logged(played, "arrived");
    await played.keyboard.up("ArrowRight");
    await played.touchscreen.tap(70, 20);
    await played.keyboard.press("s");
    await logged(played, "again");
    const [download] = await Promise.all([played.waitForEvent("download"), played.getByText("Save the rec").click()]);
    assert.equal(download.suggestedFilename(), "a b.replay");
    put("tangle.replay", fs.readFileSync(await download.path()));
    const log = await played.evaluate("log");
    assert.match(log.join("\n"), /^1$[^]*A KeyA true[^]*down 40 30 40[^]*finger 70/m);
    assertQuiet(played);
    await played.close();

    for (const hurries of [false, true]) {
        const prepare = async (page) => {
            await page.addInitScript(() => (localStorage["limner/Game/save"] = "the player's"));
            if (!hurries) await slowLine(page);
        };
        const page = await open(t, tangle, "?replay=tangle.replay", { html: button, prepare });
        await page.keyboard.press("x");
        await page.mouse.click(5, 5);
        if (hurries) assert.ok(await page.evaluate(() => Limner.test.playToEnd()));
        assert.match(await alertOf(page), /^replayed (\d+) of \1 ticks, each as it was recorded$/);
        assert.deepEqual(await page.evaluate("log"), log);
        assert.deepEqual(await page.evaluate("({ ...localStorage })"), { "limner/Game/save": "the player's" });
        assert.deepEqual(page.crashes, []);
        await page.close();
    }
});

test("so does one that draws for itself, with a gamepad, and a password is not kept", async (t) => {
    const game = `const display = new Display();
        display.start(100, 100);
        const hero = new Component(10, 10, "red");
        hero.update = (context) => context.fillRect(hero.x, (hero.y += Math.random()), 10, 10);
        display.add(hero);
        const [pad] = Limner.gamepads;
        var log = [];
        function update() {
            display.context.fillText("hello", 0, 10);
            if (pad.pressed("x")) log.push(display.frameNo, hero.y, pad.leftStick.x);
        }`;
    const html = '<input type="password" autofocus>';
    const played = await open(t, game, "?record", { html });
    await played.locator("input").press("q");
    await played.evaluate(() => {
        navigator.getGamepads = () => [{ connected: true, axes: [0.5, 0], buttons: [{}, {}, { pressed: true }] }];
        dispatchEvent(new Event("gamepadconnected"));
    });
    await played.waitForFunction("log.length > 0");
    const file = await recordingOf(played);
    assert.doesNotMatch(file.toString("latin1").replaceAll("\x01", ""), /KeyQ/);
    put("pad.replay", file);

    const page = await open(t, game, "?test&replay=pad.replay", { html });
    assert.ok(await page.evaluate(() => Limner.test.playToEnd()));
    assert.deepEqual(await page.evaluate("log"), await played.evaluate("log"));
});

const walker = (change = "") => `
    const display = new Display();
    display.perform();
    display.start(200, 100);
    const hero = new Component(20, 20, "red", 0, 40);
    display.add(hero);
    function update() { hero.speedX = display.keys[39] ? 4 : 0; ${change} }`;

test("a replay that cannot be played, or that differs, says why on the page", async (t) => {
    const played = await open(t, walker(), "?test&record");
    await played.evaluate(() => Limner.test.ticks(20));
    const file = await recordingOf(played);
    put("good.replay", file);
    put("short.replay", file.subarray(0, -5));
    put("newer.replay", Buffer.concat([file.subarray(0, 8), Buffer.of(2), file.subarray(9)]));
    put("text.replay", "hello");
    put("cpp.replay", fs.readFileSync(path.join(root, "tests/examples/playthroughs/platformer.replay")));

    for (const [name, cause, ticks = 0, change] of [
        ["short.replay", /it is truncated/],
        ["newer.replay", /version 2, from a newer Limner/],
        ["text.replay", /it is not a Limner replay/],
        ["cpp.replay", /it is from another game, ".+"; this is "Game"/],
        ["<b>none", /the server answered 404/],
        ["//other.invalid/a", /it is on another site/],
        ["good.replay", /it first differs in tick 8 of 20/, 8, "if (display.frameNo === 8) Math.random();"],
    ]) {
        const page = await open(t, walker(change), `?replay=${encodeURIComponent(name)}`);
        const shown = await alertOf(page);
        assert.match(shown, cause);
        assert.ok(shown.startsWith(`cannot replay "${name}": `), shown);
        assert.deepEqual(await page.evaluate(async () => [await Limner.test.playToEnd(), display.frameNo]), [
            false,
            ticks,
        ]);
        assert.deepEqual([...page.crashes, ...page.messages], [`limner: ${shown}`]);
        await page.close();
    }
});

test("an online game says that it cannot be recorded, and goes on", async (t) => {
    const server = await startServer();
    t.after(server.close);
    const game = `${walker()}; const room = Limner.join({ server: "${server.socketUrl}" });`;
    const page = await open(t, game, "?record", { html: "" });
    assert.match(await alertOf(page), /the game is online/);
    await page.waitForFunction("room.status === 'connected'");
});

test("a seed alone settles Math.random from the game's first line", async (t) => {
    const draws = [];
    for (const query of ["?seed=3", "?seed=3", "?seed=4", "?seed=-1"]) {
        const page = await open(t, "var first = Math.random();", query);
        draws.push(await page.evaluate("first"));
        if (draws.length === 4) assert.match(await alertOf(page), /the seed is "-1"; expected a whole number/);
        await page.close();
    }
    assert.equal(draws[0], draws[1]);
    assert.notEqual(draws[0], draws[2]);
});

test("a test presses keys, clicks, steps and looks", async (t) => {
    const game = `Limner.test.begin(); ${walker("if (display.x !== false) heard.push([display.x, display.y]);")}
        var heard = [];
        display.canvas.style.cssText = "width: 400px; border: 5px solid";
        onkeyup = (event) => heard.push(event.code);
        display.canvas.onclick = (event) => heard.push([event.offsetX, event.offsetY]);
        setTimeout(() => heard.push(display.frameNo), 1000);
        Limner.save.set("a", 1);`;
    const page = await open(t, game);
    const seen = await page.evaluate(async () => {
        const { test } = Limner;
        const seen = [display.frameNo];
        test.hold(39);
        seen.push(await test.ticks(10), hero.x, await test.until(() => hero.x >= 100), display.frameNo);
        test.release(39);
        await test.tap(65);
        await test.click(30, 40);
        seen.push(await test.until(() => false, 40), display.frameNo, heard);
        seen.push(test.pixel(100, 40), test.pixel(99, 40), test.picture().width, localStorage.length);
        display.stop();
        return [...seen, await test.ticks()];
    });
    const heard = ["ArrowRight", "KeyA", [60, 80], [30, 40], 59];
    assert.deepEqual(seen, [0, true, 40, true, 25, false, 67, heard, [255, 0, 0, 255], [0, 0, 0, 0], 200, 0, false]);
    assertQuiet(page);
});

test("a wrong call of the tools is told once, and the game goes on", async (t) => {
    const plain = await open(t, walker());
    assert.equal(await plain.evaluate(() => (Limner.test.begin(), Limner.test.ticks())), false);
    assert.match(plain.messages.join("\n"), /^.*before the game's own code\n.*open the page with \?test.*$/);

    const page = await open(t, walker(), "?test");
    for (const [call, message] of [
        ["test.begin(3)", /expected options/],
        ["test.ticks(Infinity)", /Infinity; expected a count of ticks/],
        ["test.ticks(-1)", /-1; expected a count/],
        ["test.until('soon')", /expected a function/],
        ["test.hold('ArrowRight')", /or its keyCode/],
        ["test.release(256)", /or its keyCode/],
        ["test.tap(Symbol())", /or its keyCode/],
        ["test.click({}, 1)", /expected a number/],
        ["test.click(Infinity, 1)", /expected a place/],
        ["test.pixel(200, 0)", /expected a place/],
        ["test.playToEnd()", /nothing to play/],
        ["test.recording()", /not being recorded/],
        ["test.until(() => Limner.test.ticks())", /await each call/],
        ["reload(null)", /expected a file's path/],
    ]) {
        await page.evaluate(`(async () => { await Limner.${call}; await Limner.${call}; })()`);
        assert.equal(page.messages.length, 1, `${call}: ${page.messages}`);
        assert.match(page.messages.pop(), message);
    }
    assert.deepEqual(await page.evaluate(async () => [await Limner.test.ticks(2), display.frameNo]), [true, 2]);
    assertQuiet(page);
});
