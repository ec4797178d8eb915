// Limner.join() when its connection, its frames or its page go away.
/* global room, log, added, hero, got, hide, reveal */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { assertQuiet } from "./support/browser.js";
import { startLink, until, useRelay } from "./support/relay.js";

const { enter, server } = useRelay();
const logged = (page, line) => until(page, (line) => log.includes(line), line);
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

async function eventually(holds) {
    for (let tries = 0; !holds() && tries < 3000; ++tries) await setTimeout(10);
    assert.ok(holds(), `${holds} never held`);
}

function collect() {
    window.got = [];
    room.on("count", (number) => got.push(number));
}
function count([from, to]) {
    for (let i = from; i < to; ++i) room.send("count", i);
}

test("a cut link resumes as the same player, with nothing lost or doubled", async (t) => {
    const link = await startLink(t, server().port);
    const pages = [await enter(t, "Red", { server: link.url }), await enter(t, "Blue")];
    const [red, blue] = pages;
    const both = (action, value) => Promise.all(pages.map((page) => page.evaluate(action, value)));
    await both(collect);
    await both(() => void room.share((window.hero = added(10, 10, "red")), "hero"));
    await both(count, [0, 10]);
    for (const page of pages) await until(page, () => got.length === 10 && room.seen().length === 1);
    await both("void (window.before = [room.me, room.seen()[0]])");

    link.swallow();
    await both(count, [10, 20]);
    await both(() => ((hero.x = 99), room.set(room.me.name, "set in the dark")));
    await eventually(() => link.swallowed > 400);
    link.cut();
    await both(count, [20, 30]);

    for (const page of pages) {
        await until(page, () => got.includes(29) && room.seen()[0]?.x === 99 && room.status === "connected");
        assert.deepEqual(await page.evaluate("got"), upTo(30));
        assert.ok(await page.evaluate("room.me === before[0] && room.seen()[0] === before[1]"));
        assert.ok(await page.evaluate("room.get('Red') && room.get('Blue') && room.players.length === 2"));
        assertQuiet(page);
    }
    assert.ok(link.connections > 1);
    assert.deepEqual(await blue.evaluate("log.filter((line) => line.startsWith('Red ') && !/=/.test(line))"), [
        "Red joined",
    ]);
    assert.ok(await red.evaluate("log.includes('reconnecting')"));
});

test("a tab that is hidden for five minutes stays in the room, resumes there, and returns to its present state", async (t) => {
    const link = await startLink(t, server().port);
    const [red, blue] = [await enter(t, "Red", { server: link.url }), await enter(t, "Blue")];
    await red.evaluate(collect);
    await blue.evaluate(() => void room.share((window.hero = added(10, 10, "red")), "hero"));
    await logged(red, "hero appeared");

    // The server's clock is real, and it gives a silent link less than the 12 seconds that this takes.
    const [ticks, start, id] = await red.evaluate(() => (hide(25), [display.frameNo, performance.now(), room.me.id]));
    await blue.evaluate(count, [0, 50]);
    await until(red, (start) => performance.now() - start > 300_000, start);
    assert.equal(link.connections, 1);

    link.cut();
    await eventually(() => link.connections > 1);
    await blue.evaluate(() => ((hero.x = 99), room.set("round", 5), room.send("count", 50)));
    await until(blue, () => room.players[0].connected);
    assert.equal(await red.evaluate("display.frameNo"), ticks);

    await red.evaluate(() => reveal());
    await until(red, () => room.get("round") === 5 && room.seen()[0]?.x === 99 && got.includes(50));
    assert.deepEqual(await red.evaluate("[room.status, room.me.id, got]"), ["connected", id, upTo(51)]);
    assert.ok(await blue.evaluate("!log.includes('Red left')"));
    assertQuiet(red);
});

test("a page that closes takes its components away and stops being the host, while its seat is kept", async (t) => {
    const [red, blue] = [await enter(t, "Red"), await enter(t, "Blue")];
    await red.evaluate(() => void room.share(added(10, 10, "red"), "hero"));
    await logged(blue, "hero appeared");
    await red.close();
    await logged(blue, "hero vanished");
    await until(blue, () => room.isHost);
    assert.deepEqual(await blue.evaluate("room.players.map((player) => player.connected)"), [false, true]);
});

test("a game that the server does not host, or an address that cannot work, closes with the cause", async (t) => {
    for (const [options, cause] of [
        [{ game: "chess" }, /chess/],
        [{ server: "ws://two words" }, /the address "ws:\/\/two words\/play" cannot be used/],
        [{ server: "ws://127.0.0.1.1" }, /cannot be used: .*WebSocket/], // which only the browser refuses
    ]) {
        const page = await enter(t, "Red", { ...options, status: "closed" });
        assert.match(await page.evaluate("room.problem"), cause);
        assert.equal(page.messages.length, 1);
        assert.match(page.messages[0], cause);
        assert.deepEqual(page.crashes, []);
    }
});

test("it keeps trying a server that hangs up, and gives up on one that speaks text", async (t) => {
    const mock = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    t.after(() => mock.close());
    await new Promise((resolve) => mock.on("listening", resolve));
    let answer = (socket) => socket.close(1013, "come back later");
    mock.on("connection", (socket) => answer(socket));
    const page = await enter(t, "Red", { server: `127.0.0.1:${mock.address().port}`, status: "connecting" });
    await until(page, () => room.problem === "come back later");
    answer = (socket) => socket.send("{}");
    await until(page, () => room.status === "closed");
    assert.match(await page.evaluate("room.problem"), /the server sent text/);
});
