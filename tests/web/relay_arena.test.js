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

/** Runs in a page. It walks in a square in the plaza, and notes how far each frame shows the body from the last. */
function playArena(room) {
    const { Display, net } = window.Limner;
    const display = new Display({ width: 200, height: 200 });
    const client = new net.Client(display, { game: "arena", room, lag: 150 });
    client.steer = (body, { move, aim }) =>
        Object.assign(body, { speedX: move.x * 4.5, speedY: move.y * 4.5, angle: aim });
    const ways = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // prettier-ignore
    const got = (window.got = { client, late: 0, ticks: 0 });
    let expected;
    display.run(() => {
        const { body } = client;
        if (expected && Math.hypot(body.x - expected.x, body.y - expected.y) > 0.01) ++got.late;
        const [x, y] = body && ++got.ticks > 30 ? ways[((got.ticks - 31) >> 4) % 4] : [0, 0];
        if (got.ticks > 30) expected = { x: body.x + x * 4.5, y: body.y + y * 4.5 };
        client.update({ move: { x, y } });
    });
}

test("at 150 ms of lag, a player's own move shows in the next frame, and is never corrected", async (t) => {
    const page = await newPage(t, browser());
    await page.goto(server().url);
    await page.evaluate(playArena, "predicted");
    await until(page, () => got.ticks > 220);
    const { late, corrections, ping } = await page.evaluate(() => ({
        ...got.client.traffic,
        late: got.late,
        ping: got.client.ping,
    }));
    assert.deepEqual({ late, corrections }, { late: 0, corrections: 0 });
    assert.ok(ping > 110, `the round trip is ${ping} ms`);
    assertQuiet(page);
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
