// Limner.join() in a room that decides for its players, and beside a C++ page.
/* global room, log, got, hide, reveal */
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { assertQuiet, newPage, serve, webBuild } from "./support/browser.js";
import { allowHiding, until, useRelay } from "./support/relay.js";

const { enter, server, browser } = useRelay();

test("controls steer the player's body, and writing its place does not", async (t) => {
    const red = await enter(t, "Red", { game: "arena" });
    await until(red, () => room.body);
    assert.ok(await red.evaluate("room.shared(room.body).owner === room.me && !room.seen().includes(room.body)"));
    await red.evaluate(() => {
        window.got = { x: room.body.x, y: room.body.y, frameNo: display.frameNo };
        room.body.x = -5000;
    });
    await until(red, () => display.frameNo > got.frameNo + 10);
    assert.ok(await red.evaluate("room.body.x === got.x"));
    // Some way is open, wherever it has started.
    await red.evaluate(() => {
        display.onUpdate = () => {
            const turn = display.frameNo / 30;
            room.controls = { x: Math.cos(turn), y: Math.sin(turn), aim: 1 };
        };
    });
    await until(red, () => Math.hypot(room.body.x - got.x, room.body.y - got.y) > 30);
    assertQuiet(red);
});

test("a C++ page that ends leaves its room at once, and is woken no more", async (t) => {
    const red = await enter(t, "Red", { game: "arena", room: "ending" });
    await red.evaluate(() => {
        display.onUpdate = () => room.players.every(({ connected }) => connected) || log.push("seat kept");
    });
    const files = await serve(path.join(webBuild, "examples/arena"));
    t.after(files.close);
    const page = await newPage(t, browser());
    await page.addInitScript(allowHiding);
    await page.addInitScript(() => {
        hide();
        const [set, clear] = [setInterval, clearInterval];
        window.got = new Set();
        window.setInterval = (...values) => [...got.add(set(...values))].at(-1);
        window.clearInterval = (id) => (got.delete(id), clear(id));
    });
    await page.goto(`${files.url}?server=${server().socketUrl}&room=ending&name=Brief&frames=3`);
    await until(red, () => log.includes("Brief joined"));
    assert.equal(await page.evaluate("got.size"), 1);

    await page.evaluate(() => reveal());
    await until(red, () => log.includes("Brief left"));
    assert.ok(await red.evaluate("!log.includes('seat kept')"));
    assert.equal(await page.evaluate("got.size"), 0);
    assert.deepEqual(page.crashes, []);
});
