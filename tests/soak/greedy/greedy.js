// One address does all that its limits allow, on every route of a server on loopback. main.js runs it as a process of
// its own, and it ends after so many seconds, with a count of each tactic's connections.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { hello, letter, step, update, whole } from "../../web/support/protocol.js";
import { dial, frame, requestHead, upgrade } from "./link.js";

const address = "192.0.2.1";
const [port, seconds, seed] = process.argv.slice(2).map(Number);

let state = seed;
const below = (count) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % count;
const pick = (list) => list[below(list.length)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const repeated = (count, bytes) => Buffer.concat(times(count, () => bytes));

/** Writes what `next` gives so many times a second, until the socket closes. Half of the sockets read nothing. */
async function keepSending(socket, rate, next) {
    if (below(2)) socket.pause();
    for (let turn = 0; !socket.destroyed; turn++) {
        if (socket.writableLength < 1 << 18) socket.write(next(turn));
        await sleep(1000 / rate);
    }
}

async function play(game, target) {
    const socket = await upgrade(port, address, target);
    socket?.write(Buffer.concat([frame(hello({ game, name: "greedy" })), frame(update({ ping: 0 }))]));
    return socket;
}

/** Twenty of its relay's seats are beside the class. To take more would only fill the room, as a larger class may. */
let besideClass = 0;
async function inRelay(rate, next) {
    const joinsClass = besideClass < 20 && ++besideClass;
    const socket = await play("relay", `/play?room=${joinsClass ? "class" : `own${below(6)}`}`);
    if (socket) await keepSending(socket, rate, next);
    if (joinsClass) setTimeout(() => besideClass--, socket ? 31_000 : 0); // when its seat has lapsed
}

const offer = (turn, rate, cast) => frame(Buffer.concat([Buffer.from([32, ...whole((1000 * turn) / rate)]), cast]));
const castOf = (each) => Buffer.from(times(256, each).flat());
const wordy = castOf(() => step.add(1, { width: 80, height: 80, text: "a".repeat(512) }));
const reworded = times(2, (i) => castOf(() => step.change({ text: "bc"[i].repeat(512) })));
const plain = castOf((i) => step.add(1, { width: 80, height: 80, stepX: 2 ** 30, x: i }));
const post = (...letters) => frame(update({ letters: letters.flatMap(letter) }));
const bulk = "x".repeat(8000);
const mail = [
    ...times(4, (player) => post(...times(2, () => ({ kind: "message", player, name: "bulk", text: bulk })))),
    ...times(64, (key) => post(...times(2, (i) => ({ kind: "value", name: `${i} ${key}`, text: bulk })))),
    post(...times(500, () => ({ kind: "message" }))),
    post({ kind: "chat", text: "é".repeat(256) }, { kind: "rename", text: "é".repeat(32) }),
];
const inputs = repeated(50, frame(update({ inputs: times(64, (i) => [127, 127, i, 1, 0]) })));
const json = [
    repeated(25, frame('{"type":"move","x":1234.5678901234,"y":1234.5678901234}')),
    repeated(2, frame('{"type":"shoot","x":1234.5,"y":0.123456789,"angle":1.5707963267948966}')),
    frame(JSON.stringify({ type: "chat", message: "é".repeat(256) })),
    repeated(20, frame('{"type":"what"}')),
];

function asks(request) {
    const body = JSON.stringify(request);
    return requestHead("POST /match", address, `Content-Length: ${body.length}\r\n`) + body;
}

let presentInTown = 0;

/** Each holds one connection, and returns when that has ended. */
const tactics = {
    "shares long texts": () => inRelay(3, (turn) => offer(turn, 0.5, turn ? reworded[turn % 2] : wordy)),
    "shares what jumps in and out of sight": () =>
        inRelay(50, (turn) => offer(turn, 50, turn ? Buffer.alloc(0) : plain)),
    "replaces what it shares": () =>
        inRelay(4, (turn) => offer(turn, 4, turn ? Buffer.concat([Buffer.alloc(256, 3), plain]) : plain)),
    "sends messages and values": () => inRelay(4, () => pick(below(2) ? mail : mail.slice(-2))),
    async "steers in a room of its own"() {
        const socket = await play("arena", `/play?room=${below(1e6)}`);
        if (socket) await keepSending(socket, 10, () => inputs);
    },
    async "drops its seat"() {
        if (presentInTown >= 12) return; // the seats that it keeps must give way, but those that it fills need not
        presentInTown++;
        const socket = await play("arena", "/play?room=town");
        await sleep(300);
        socket?.destroy();
        await sleep(300);
        presentInTown--;
        await sleep(5000);
    },
    async "never ends its message"() {
        const socket = await play("relay", `/play?room=own${below(6)}`);
        const long = frame(Buffer.alloc(250_000));
        if (socket) await keepSending(socket, 1, (turn) => (turn ? Buffer.alloc(1) : long.subarray(0, 240_000)));
    },
    async "floods the JSON world"() {
        const socket = await upgrade(port, address, "/?room=world");
        if (socket) await keepSending(socket, 10, () => Buffer.concat([json[0], pick(json)]));
    },
    async "opens listed rooms"() {
        const socket = dial(port);
        socket.write(asks({ game: "arena", mode: `${below(1e6)}` }));
        const [answer] = await Promise.race([once(socket, "data"), once(socket, "close")]).catch(() => []);
        socket.destroy();
        const seat = /\/play[^"]+/.exec(answer)?.[0];
        const seated = seat && (await play("arena", seat));
        if (seated) await keepSending(seated, 1, () => frame(update({ ping: 0 })));
    },
    "holds seats": () => keepSending(dial(port), 2, () => asks({ game: "relay", roomSize: 2 })),
    async "asks the matchmaker by WebSocket"() {
        const socket = await upgrade(port, address, "/match");
        if (socket) await keepSending(socket, 1, () => frame([1, 1, 0, 0, 0, 0, 0, 0, 0]));
    },
    async "downloads and lists"() {
        const path = pick(["/assets/large.js", "/assets/large.js", "/rooms", "/metrics", `/none${below(1e6)}`]);
        const requests = requestHead(`GET ${path}`, address, pick(["", "Accept-Encoding: gzip\r\n"])).repeat(20);
        await keepSending(dial(port).resume(), 5, () => requests);
    },
};

const names = Object.keys(tactics);
const counts = Object.fromEntries(names.map((name) => [name, 0]));
// The seed favours two tactics, which then have most of the connections.
const mix = [...names, ...times(2, () => pick(names)).flatMap((name) => times(8, () => name))];
for (let slot = 0; slot < 400; slot++) {
    (async () => {
        for (let name = mix[slot % mix.length]; ; name = pick(mix)) {
            counts[name]++;
            await tactics[name]();
            await sleep(1000 + below(4000));
        }
    })();
}
await sleep(1000);
process.send("under way");
await sleep(1000 * (seconds - 1));
process.send(counts, () => process.exit());
