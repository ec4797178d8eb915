// limner-server's JSON protocol, as npm's ws client finds it.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { startServer } from "./support/server.js";

let server;
before(async () => (server = await startServer()));
after(async () => assert.equal(await server.close(), 0));

/** Joins the test's own room. Its `init` and `joined` are the first two messages, as text. */
async function join(t, room = t.name.slice(0, 60)) {
    const socket = new WebSocket(`${server.socketUrl}/?${new URLSearchParams({ room })}`);
    t.after(() => socket.terminate());
    const inbox = on(socket, "message", { close: ["close"], signal: AbortSignal.timeout(120_000) });
    const closed = once(socket, "close").then(([code, reason]) => `${code} ${reason}`);
    const next = async () => {
        const { value, done } = await inbox.next();
        assert.ok(!done && !value[1], "expected a text message");
        return value[0].toString();
    };
    const [init, joined] = [await next(), await next()];
    return {
        socket,
        closed,
        next,
        init,
        joined,
        id: JSON.parse(init).playerId,
        send: (message) => socket.send(JSON.stringify(message)),
        /** The text is compared, so the order of the fields counts. */
        hears: async (message) => assert.equal(await next(), JSON.stringify(message)),
    };
}

async function pair(t) {
    const [a, b] = [await join(t), await join(t)];
    assert.equal(await a.next(), b.joined);
    return { a, b, bothHear: (message) => Promise.all([a.hears(message), b.hears(message)]) };
}

test("init, playerJoined and playerLeft", async (t) => {
    const { a, b } = await pair(t);
    const [first, second] = [a, b].map(({ id, joined }) => {
        const { x, y, color } = JSON.parse(joined).player;
        assert.ok(x >= 200 && x < 600 && y >= 200 && y < 600 && /^#[0-9a-f]{6}$/.test(color), joined);
        const player = { id, x, y, color, name: `Player ${id}` };
        assert.equal(joined, JSON.stringify({ type: "playerJoined", player }));
        return player;
    });
    assert.equal(b.init, JSON.stringify({ type: "init", playerId: b.id, players: { [a.id]: first, [b.id]: second } }));
    b.socket.close();
    await a.hears({ type: "playerLeft", id: b.id });
    assert.equal(await b.closed, "1000 ");
});

test("move, nameChange and chat reach everybody in order", async (t) => {
    const { a, bothHear } = await pair(t);
    const [name, message] = ['Zoë "🦊"', "<b>a\\b</b> 你好"];
    a.send({ type: "move", x: 0.1 + 0.2, y: 2000 });
    a.send({ type: "nameChange", name });
    a.send({ type: "chat", message });
    await bothHear({ type: "playerMoved", id: a.id, x: 0.1 + 0.2, y: 2000 });
    await bothHear({ type: "playerNameChanged", id: a.id, name });
    await bothHear({ type: "chat", id: a.id, name, message });
});

test("every number reads back as the same value", async (t) => {
    const a = await join(t);
    const numbers = [5e-324, 1e-7, 1.5e-6, 1 / 3, 1999.9999999999998, 2 ** 53 + 2, 2 ** 64, 1e21, -Number.MAX_VALUE];
    for (const angle of numbers) a.send({ type: "shoot", x: 0, y: 0, angle });
    for (const angle of numbers) assert.equal(JSON.parse(await a.next()).angle, angle);
});

test("shoot gives bulletFired, and its hit a scoreUpdate", async (t) => {
    const { a, b, bothHear } = await pair(t);
    a.send({ type: "move", x: 100, y: 100 });
    await bothHear({ type: "playerMoved", id: a.id, x: 100, y: 100 });
    b.send({ type: "move", x: 100, y: 200 });
    await bothHear({ type: "playerMoved", id: b.id, x: 100, y: 200 });
    for (const score of [10, 20]) {
        a.send({ type: "shoot", x: 118, y: 118, angle: Math.PI / 2 });
        await bothHear({ type: "bulletFired", id: a.id, x: 118, y: 118, angle: Math.PI / 2 });
        await bothHear({ type: "scoreUpdate", id: a.id, score });
    }
});

test("another room hears nothing", async (t) => {
    const [a, b] = [await join(t, "salle é"), await join(t, "salle è")];
    assert.deepEqual(Object.keys(JSON.parse(b.init).players), [`${b.id}`]);
    for (const each of [b, a]) {
        each.send({ type: "move", x: 1, y: 1 });
        await each.hears({ type: "playerMoved", id: each.id, x: 1, y: 1 });
    }
});

test("a bad message is explained to its sender alone", async (t) => {
    const { a, bothHear } = await pair(t);
    a.socket.send("{");
    a.send({ type: "move", x: NaN, y: 0 });
    a.send({ type: "chat", message: "\ud800" });
    a.send({ type: "chat", message: "fine" });
    for (const cause of [/not JSON/, /"x" must be a number/, /surrogate/]) {
        const { type, message } = JSON.parse(await a.next());
        assert.equal(type, "error");
        assert.match(message, cause);
    }
    await bothHear({ type: "chat", id: a.id, name: `Player ${a.id}`, message: "fine" });
});

test("past a limit the sender is closed, and others see it leave", async (t) => {
    const watcher = await join(t);
    for (const [farewell, offend] of Object.entries({
        "1009 a message is larger than 16384 bytes": (socket) => socket.send("a".repeat(1e6)),
        "1007 a message is not UTF-8": (socket) => socket.send(Buffer.of(0xff), { binary: false }),
        "1003 messages here are text": (socket) => socket.send(Buffer.from("{}")),
        "1008 more than 500 messages a second": (socket) => Array.from({ length: 20_000 }, () => socket.pong()),
    })) {
        const offender = await join(t);
        assert.equal(await watcher.next(), offender.joined);
        offend(offender.socket);
        assert.equal(await offender.closed, farewell);
        await watcher.hears({ type: "playerLeft", id: offender.id });
    }
});
