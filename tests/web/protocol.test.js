// docs/protocol.md, held against limner-server by a client that shares no code with it.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { hello, letter, Reader, step, update } from "./support/protocol.js";
import { startServer } from "./support/server.js";

let server;
before(async () => (server = await startServer()));
after(async () => assert.equal(await server.close(), 0));

/** A socket at /play. `closed` resolves to the close frame's code and reason. */
async function open(t, room = "refusals") {
    const socket = new WebSocket(`${server.socketUrl}/play?room=${encodeURIComponent(room)}`);
    t.after(() => socket.terminate());
    const inbox = on(socket, "message", { close: ["close"], signal: AbortSignal.timeout(120_000) });
    const closed = once(socket, "close").then(([code, reason]) => ({ code, reason: String(reason) }));
    await once(socket, "open");
    const next = async () => {
        const { value, done } = await inbox.next();
        if (done) assert.fail(`closed: ${JSON.stringify(await closed)}`);
        assert.ok(value[1], "expected a binary message");
        return new Reader(value[0]);
    };
    return { socket, closed, next, send: (packet) => socket.send(Buffer.from(packet)) };
}

/** Joins the test's own room, and reads the first snapshot. */
async function join(t, { room = t.name.slice(0, 60), ...greeting } = {}) {
    const link = await open(t, room);
    link.send(hello({ game: "relay", ...greeting }));
    const client = {
        ...link,
        welcome: (await link.next()).welcome(),
        letters: [],
        received: greeting.received ?? 0,
        post: (...letters) => link.send(update({ letters: letters.flatMap(letter) })),
        /** Reads snapshots up to the first of which `find` gives something, and gives that. */
        async until(find) {
            for (;;) {
                const snapshot = (await link.next()).snapshot(client.last?.cast);
                assert.ok(client.last ? snapshot.tick > client.last.tick : snapshot.fresh);
                assert.equal(snapshot.tick % Math.floor(client.welcome.tickRate / 20), 0);
                client.last = snapshot;
                client.received += snapshot.letters.length;
                client.letters.push(...new Reader(snapshot.letters).letters());
                const found = find(snapshot);
                if (found) return found;
            }
        },
        of: (kind) => client.letters.filter((each) => each.kind === kind),
        hears: (kind, count = 1) => client.until(() => client.of(kind).length >= count && client.of(kind)),
    };
    await client.until(() => true);
    return Object.assign(client, { id: client.of("seat")[0]?.player });
}

const bodyOf = (id) => (snapshot) => snapshot.cast.find(({ owner, flags }) => owner === id && flags & 4);
const texts = (letters) => letters.map(({ text }) => text);

test("the document's examples are what its tables give", () => {
    const document = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");
    const examples = [...document.matchAll(/`((?:[0-9a-f]{2} ){3,}[0-9a-f]{2})`/g)];
    const [greeting, steering, snapshot, message] = examples.map(([, hex]) => [
        ...Buffer.from(hex.replaceAll(" ", ""), "hex"),
    ]);
    assert.deepEqual(hello({ game: "arena", name: "Red" }), greeting);
    assert.deepEqual(update({ inputs: [0, 1].map((i) => [127, 0, 0, i, (300 + i) * 16]) }), steering);
    assert.deepEqual(letter({ kind: "message", player: 2, name: "hi", numbers: [-3, 0.5] }), message);
    const two = new Reader([...step.add(1, {}), ...step.add(1, {})]).cast([]);
    const { tick, confirmed, cast } = new Reader(snapshot).snapshot(two);
    assert.deepEqual([tick, confirmed, cast], [300, 2, [two[0], { ...two[1], stepX: -8, x: -8 }]]);
});

test("a hello gets a welcome, a seat and the roster, and a ping gets its echo", async (t) => {
    const a = await join(t, { game: "arena", room: "den", name: "R".repeat(40) });
    const { token, identity, guestKey, ...welcome } = a.welcome;
    assert.match(`${identity} ${guestKey}`, /^guest:[0-9a-f]{32} [0-9a-f]{32}$/);
    assert.deepEqual([token.length, welcome], [16, { tickRate: 60, trusts: 0, received: 0 }]);
    assert.equal(a.letters[0].kind, "seat");
    assert.deepEqual(a.of("roster"), [
        { kind: "roster", player: a.id, name: "", text: "R".repeat(32), numbers: [0, 1, 0] },
    ]);
    a.send(update({ ping: 2 ** 32 - 1 }));
    assert.equal((await a.until(({ echo }) => echo))[0], 2 ** 32 - 1);

    const b = await join(t, { game: "arena", room: "den", name: "Blue" });
    assert.equal((await a.hears("roster", 2))[1].text, "Blue");
    b.socket.close(1000);
    assert.equal((await a.hears("left"))[0].player, b.id);
});

test("inputs move a body, and a verdict gives its exact state", async (t) => {
    const a = await join(t, { game: "arena" });
    const start = await a.until(bodyOf(a.id));
    // Each way in turn, as a wall may bar some.
    const places = new Set();
    for (const [turn, move] of [
        [127, 0],
        [-127, 0],
        [0, 127],
        [0, -127],
    ].entries()) {
        const inputs = [0, 1, 2].map((i) => [...move, 0, 0, (a.last.tick + i) * 16]);
        a.send(update({ inputs, digest: 1 }));
        const { id, numbers } = await a.until(({ confirmed, verdict }) => confirmed === 3 * (turn + 1) && verdict);
        assert.deepEqual([id, numbers[2] * 8, numbers[3] * 8], [start.id, start.width, start.height]);
        await a.until((snapshot) => {
            const { x, y } = bodyOf(a.id)(snapshot);
            return Math.abs(x - numbers[0] * 8) <= 0.5 && Math.abs(y - numbers[1] * 8) <= 0.5;
        });
        places.add(String(numbers.slice(0, 2)));
    }
    assert.ok(places.size > 1);
    a.send(update({ inputs: [[0, 0, 0, 0, a.last.tick * 16]], digest: 0 }));
    await a.until(({ confirmed }) => confirmed === 13);
    assert.equal(a.last.verdict, false);
});

test("chat, messages, values and names reach the others in order, and are confirmed", async (t) => {
    const [a, b] = [await join(t), await join(t)];
    const sent = [
        { kind: "chat", player: 0, name: "", text: "<b>你好</b>", numbers: [] },
        { kind: "message", player: b.id, name: "hi", text: "there", numbers: [-3, 0.5, 2 ** 31] },
        { kind: "value", player: 0, name: "door", text: "open", numbers: [] },
    ];
    const heard = sent.map((each) => ({ ...each, player: a.id }));
    a.post(...sent);
    await a.until(({ received }) => received === sent.flatMap(letter).length);
    assert.deepEqual(await a.hears("value"), [heard[2]]);
    assert.deepEqual(a.of("message"), []);
    await b.hears("value");
    assert.deepEqual(b.letters.slice(-3), heard);
    a.post({ kind: "rename", text: "Zoë" });
    await b.until(() => b.of("roster").some(({ player, text }) => player === a.id && text === "Zoë"));
});

test("the relay shows a client's offers to the others", async (t) => {
    const [a, b] = [await join(t), await join(t)];
    assert.equal(a.welcome.trusts, 1);
    b.send(update({ view: [0, 0, 800, 600] }));
    const began = performance.now();
    const offer = (...steps) => a.send(update({ clock: Math.floor(performance.now() - began), cast: steps.flat() }));
    const ball = {
        x: 800,
        y: 400,
        width: 256,
        height: 128,
        angle: 256,
        colour: 0xff0000ff | 0,
        value7: -5,
        kind: 3,
        text: "ball",
    };
    const holds = (actor, wanted) => Object.entries(wanted).every(([field, value]) => actor?.[field] === value);

    offer(step.add(7, ball), step.add(2, { x: 80, width: 8, height: 8 }));
    await b.until(({ cast }) => holds(cast[0], { ...ball, owner: a.id, key: 7 }) && holds(cast[1], { key: 9, x: 80 }));
    offer(step.skip(1), step.change({ x: 40, text: "moved" }));
    await b.until(({ cast }) => holds(cast[1], { x: 120, text: "moved" }));
    offer(step.remove());
    await b.until(({ cast }) => cast.length === 1 && cast[0].key === 9);
    a.send(update({ ping: 1 }));
    await a.until(({ echo }) => echo);
    assert.deepEqual(a.last.cast, []);
});

test("a token resumes its player, and letters go on from where each end says", async (t) => {
    const [a, b] = [await join(t), await join(t)];
    const chat = { kind: "chat", text: "one" };
    a.post(chat);
    await a.hears("chat");
    const resume = { credential: a.welcome.guestKey, token: a.welcome.token, received: a.received };
    a.socket.close(4000);
    await b.until(() => b.of("roster").some(({ player, numbers }) => player === a.id && numbers[1] === 0));
    b.post({ kind: "chat", text: "two" });
    await b.hears("chat", 2);

    const second = await join(t, { ...resume, attempt: 2 });
    assert.deepEqual(second.welcome, { ...a.welcome, guestKey: "", received: letter(chat).length });
    assert.deepEqual([texts(await second.hears("chat")), second.id], [["two"], undefined]);
    const third = await join(t, { ...resume, attempt: 3 });
    assert.equal((await second.closed).code, 4005);
    assert.deepEqual(texts(await third.hears("chat")), ["two"]);

    third.socket.close(1000);
    await b.hears("left");
    const stranger = await join(t, { ...resume, attempt: 4 });
    assert.notDeepEqual(stranger.welcome.token, resume.token);
    assert.deepEqual([stranger.welcome.received, stranger.letters[0].kind], [0, "seat"]);
    assert.notEqual(stranger.id, a.id);
});

const relay = hello({ game: "relay" });
for (const [what, code, ...packets] of [
    ["another version", 4001, [2]],
    ["an unknown game", 4002, hello({ game: "chess" })],
    ["a hello that is cut short", 1002, relay.slice(0, -1)],
    ["a hello that runs on", 1002, [...relay, 0, 0]],
    ["a game's name of 65 bytes", 1002, hello({ game: "g".repeat(65) })],
    ["65 inputs", 1002, relay, update({ inputs: Array(65).fill([0, 0, 0, 0, 0]) })],
    ["a number that is not finite", 1002, relay, update({ letters: letter({ kind: "message", numbers: [NaN] }) })],
    ["a letter that only a room sends", 1002, relay, update({ letters: letter({ kind: "score", numbers: [9] }) })],
    ["a change to an actor that is not there", 1002, relay, update({ clock: 0, cast: step.remove() })],
    ["an offer to the arena", 1002, hello({ game: "arena" }), update({ clock: 0, cast: step.add(1, {}) })],
])
    test(`${what} closes the connection with ${code} and a reason`, async (t) => {
        const link = await open(t);
        packets.forEach(link.send);
        const closed = await link.closed;
        assert.equal(closed.code, code);
        assert.match(closed.reason, /\w+ \w+/);
    });

test("a text message closes the connection with 1003", async (t) => {
    const link = await open(t);
    link.socket.send("hello");
    assert.equal((await link.closed).code, 1003);
});

test("a room with no seat left refuses with 4003", async (t) => {
    const greet = async () => {
        const link = await open(t, "crowd");
        link.send(hello({ game: "arena" }));
        return link;
    };
    for (let seat = 0; seat < 16; seat++) (await (await greet()).next()).welcome();
    assert.deepEqual(await (await greet()).closed, { code: 4003, reason: "the room is full: it has 16 seats" });
});
