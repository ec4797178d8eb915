// Three limner-servers on a real Redis, and players for them.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import WebSocket from "ws";
import { bytes, hello, integer, Reader, update, whole } from "./protocol.js";
import { startServer } from "./server.js";

process.setMaxListeners(100); // startServer() listens for the exit, and many run at once

export const password = "open-sesame";

/** Gives the first thing that `find` gives which is not false. */
export async function until(what, find) {
    for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(100)) {
        const found = await find();
        if (found) return found;
    }
    assert.fail(`waited in vain until ${what}`);
}

/** Asks again after a 503, as a client does. A server that was slow to reach Redis gives those for a while. */
export const patiently = (ask) =>
    until("the answer is not 503", () => ask().then((answer) => answer.status !== 503 && answer));

/** A Redis that saves nothing, on a Unix socket of its own, so that it can come back at the same address. */
export function makeRedis(t) {
    const folder = mkdtempSync(path.join(tmpdir(), "limner-redis-"));
    const socket = path.join(folder, "socket");
    let child;
    const redis = {
        socket,
        url: `redis://:${password}@${encodeURIComponent(socket)}`,
        async call(...words) {
            const env = { ...process.env, REDISCLI_AUTH: password };
            return (await promisify(execFile)("redis-cli", ["-s", socket, ...words], { env })).stdout.trim();
        },
        async start() {
            const flags = ["--port", "0", "--unixsocket", socket, "--save", "", "--requirepass", password];
            // Redis 8 does not start in a locale that is not installed.
            const env = { ...process.env, LC_ALL: "C" };
            child = spawn("redis-server", flags, { cwd: folder, env, stdio: "ignore" });
            await once(child, "spawn");
            await until("Redis is up", async () => (await redis.call("PING").catch(String)) === "PONG");
        },
        signal: (name) => child.kill(name),
        async kill() {
            if (child?.kill("SIGKILL")) await once(child, "exit");
        },
    };
    t.after(() => redis.kill().then(() => rmSync(folder, { recursive: true })));
    return redis;
}

/** What startServer() gives, and the matchmaker's calls. */
export async function startMatchmaker(t, flags) {
    const server = await startServer(["--threads", "2", ...flags]);
    t.after(() => (server.signal("SIGKILL"), server.close()));
    return Object.assign(server, {
        async match(body, { query = "", headers } = {}) {
            const request = { method: "POST", headers, body: JSON.stringify(body) };
            const response = await fetch(`${server.url}match${query}`, request);
            return { status: response.status, ...(await response.json()) };
        },
        /** The players of each listed room, by its id. */
        async rooms() {
            const rooms = await (await fetch(`${server.url}rooms`)).json();
            return Object.fromEntries(rooms.map(({ room, players }) => [room, players]));
        },
        async metric(name) {
            const text = await (await fetch(`${server.url}metrics`)).text();
            return Number(new RegExp(`^limner_${name} (\\S+)$`, "m").exec(text)[1]);
        },
        /** Asks as Limner's own clients do. */
        async inquire({ credential = "", game = "relay", resume = "", roomSize = 0 }) {
            const texts = [credential, game, "", "", "", resume].flatMap(bytes);
            const { reply } = await knock(t, `${server.socketUrl}/match`, [
                1,
                ...whole(0),
                ...texts,
                ...integer(roomSize),
            ]);
            const status = reply.integer();
            const [error, room, url] = reply.list(3, "bytes").map(String);
            return { status, error, room, url };
        },
        owns: ({ url }) => url.startsWith(`${server.socketUrl}/`),
    });
}

export const startThree = (t, url, flags = []) =>
    Promise.all([1, 2, 3].map(() => startMatchmaker(t, ["--redis", url, ...flags])));

export async function untilDirectoryIs(up, servers) {
    for (const server of servers)
        await until(
            `a server's directory is ${up ? "up" : "away"}`,
            async () => (await server.metric("directory_up")) === +up,
        );
}

export async function startCluster(t, flags) {
    const redis = makeRedis(t);
    await redis.start();
    const servers = await startThree(t, redis.url, flags);
    await untilDirectoryIs(true, servers);
    return { redis, servers };
}

/** Opens a WebSocket and sends any packet. Gives the first `reply`, or the HTTP status or close code as `refusal`. */
export function knock(t, url, packet) {
    const socket = new WebSocket(url);
    t.after(() => socket.terminate());
    return new Promise((resolve, reject) => {
        socket.on("error", reject);
        socket.on("open", () => packet && socket.send(Buffer.from(packet)));
        socket.on("unexpected-response", (_, response) => resolve({ refusal: response.statusCode }));
        socket.on("close", (refusal) => resolve({ refusal }));
        socket.once("message", (data) => resolve({ socket, reply: new Reader(data) }));
    });
}

/** Takes the seat of an answer, in the relay. `plays()` resolves at its next snapshot, and fails if it has been closed. */
export async function sit(t, { url, error }, greeting = {}) {
    assert.ok(url, error);
    const { socket, reply, refusal } = await knock(t, url, hello({ game: "relay", ...greeting }));
    if (refusal) return { refusal };
    socket.send(Buffer.from(update({ ping: 1 })));
    let snapshots = 0;
    socket.on("message", () => ++snapshots);
    const isOpen = () => socket.readyState === WebSocket.OPEN;
    const plays = async (seen = snapshots) => {
        await until("a snapshot comes", () => snapshots > seen || !isOpen());
        assert.ok(isOpen(), "a player was cut off");
    };
    return { ...reply.welcome(), socket, isOpen, plays };
}

export async function join(t, server, body = {}) {
    const answer = await server.match({ game: "relay", ...body });
    const player = await sit(t, answer, { credential: body.token });
    assert.equal(player.refusal, undefined);
    return { ...answer, ...player };
}
