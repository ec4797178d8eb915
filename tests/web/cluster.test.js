// Three limner-servers on a real Redis, under faults. Each test has a cluster of its own, and they all wait at once.
import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import { describe, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import {
    join,
    knock,
    makeRedis,
    password,
    patiently,
    sit,
    startCluster,
    startThree,
    until,
    untilDirectoryIs,
} from "./support/cluster.js";

const four = { game: "relay", roomSize: 4 };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const allPlay = (players) => Promise.all(players.map((player) => player.plays()));
/** Each hash of the directory also holds a placeholder. */
const entriesIn = async (redis, key) => Number(await redis.call("HLEN", `limner:${key}`)) - 1;

function tally(values) {
    const counts = {};
    for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
    return counts;
}

async function untilAllList(servers, rooms) {
    for (const server of servers)
        await until(`${JSON.stringify(rooms)} is listed`, async () => isDeepStrictEqual(await server.rooms(), rooms));
}

/** A player in a room of its own on each. Of servers that are loaded alike, the one that is asked takes the room. */
async function oneOnEach(t, servers, body) {
    const players = [];
    for (const [i, server] of servers.entries()) {
        players.push(await join(t, server, { mode: `on ${i}`, ...body }));
        assert.ok(server.owns(players[i]));
    }
    return players;
}

const base64 = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

function token(claims, alg, signature) {
    const text = `${base64({ alg, typ: "JWT" })}.${base64({ exp: Date.now() / 1000 + 3600, ...claims })}`;
    return `${text}.${signature(Buffer.from(text)).toString("base64url")}`;
}

describe("a cluster", { concurrency: true }, () => {
    test("seats 50 who ask at once in 13 rooms of 4, and exactly 4 of 50 who want one room", async (t) => {
        const { servers } = await startCluster(t);
        const players = await times(50, (i) => join(t, servers[i % 3], four));
        const rooms = tally(players.map(({ room }) => room));
        assert.deepEqual(tally(Object.values(rooms)), { 2: 1, 4: 12 });
        assert.ok(servers.every((server) => players.some(server.owns)));
        await untilAllList(servers, rooms);

        const host = await join(t, servers[0], { ...four, private: true });
        const answers = await times(49, (i) => servers[i % 3].match({ code: host.code }));
        assert.deepEqual(tally(answers.map(({ status }) => status)), { 200: 3, 409: 46 });

        for (const { socket } of players) socket.close(1000);
        await untilAllList(servers, {});
    });

    test("has exactly one room after a server stalls while it is to make one, and wakes", async (t) => {
        const { redis, servers } = await startCluster(t);
        const [a, b, idle] = servers;
        await oneOnEach(t, [a, b], { private: true });
        idle.signal("SIGSTOP");
        await until("it has stopped", () => /\) T /.test(readFileSync(`/proc/${idle.pid}/stat`, "utf8")));

        const [first, second] = await Promise.all([join(t, a, four), join(t, b, four)]);
        await until("the stall is logged", () => (a.log() + b.log()).includes(`${idle.socketUrl} does not answer`));
        assert.equal(second.room, first.room);

        idle.signal("SIGCONT");
        await until("it has heard of the strike", async () => (await entriesIn(redis, "intact")) === 3);
        assert.equal((await join(t, idle, four)).room, first.room);
        await untilAllList(servers, { [first.room]: 3 });
        assert.equal(await idle.metric("match_rooms"), 0);
    });

    test("drops a killed server's rooms within 10 seconds and matches its players again, unfelt elsewhere", async (t) => {
        const { redis, servers } = await startCluster(t);
        const [lost, ...others] = await oneOnEach(t, servers, {});
        const [victim, ...alive] = servers;
        const resume = () => alive[0].inquire({ resume: lost.room });
        assert.equal((await resume()).url, `${victim.socketUrl}/play?room=${lost.room}`);

        victim.signal("SIGKILL");
        assert.equal(await victim.close(), null, "it was not killed");
        const killed = performance.now();
        await until("its room has left", async () => {
            const asked = performance.now(); // so that a slow answer is not held against it
            if (!(lost.room in (await alive[0].rooms()))) return true;
            assert.ok(asked - killed < 10_000);
        });
        assert.equal(lost.isOpen(), false);
        await untilAllList(alive, Object.fromEntries(others.map(({ room }) => [room, 1])));
        assert.equal(await entriesIn(redis, "servers"), 2);
        assert.equal(await entriesIn(redis, "rooms"), 2);

        const again = await patiently(resume);
        assert.ok(alive.some((server) => server.owns(again)));
        await allPlay([await sit(t, again), ...others]);
    });

    test("plays on when Redis restarts empty, and rebuilds its rooms and codes", async (t) => {
        const { redis, servers } = await startCluster(t);
        const players = await oneOnEach(t, servers, {});
        const host = await join(t, servers[0], { private: true });
        await redis.call("SET", "witness", "1");
        await redis.kill();
        await untilDirectoryIs(false, servers);
        await redis.start();
        assert.equal(await redis.call("EXISTS", "witness"), "0", "it was not emptied");

        await untilAllList(servers, Object.fromEntries(players.map(({ room }) => [room, 1])));
        assert.equal((await join(t, servers[1], { code: host.code })).room, host.room);
        assert.equal((await join(t, servers[1], { mode: "on 2" })).room, players[2].room);
        await allPlay([host, ...players]);
    });

    test("starts with no Redis, and answers from each server's own rooms while it is absent or hangs", async (t) => {
        const redis = makeRedis(t);
        const tcp = net.createServer({ noDelay: true }, (near) => {
            const far = net.connect(redis.socket).on("error", () => near.destroy());
            near.on("error", () => far.destroy());
            near.pipe(far).pipe(near);
        });
        await once(tcp.listen(0, "127.0.0.1"), "listening");
        t.after(() => tcp.close());
        const servers = await startThree(t, `redis://:${password}@127.0.0.1:${tcp.address().port}/1`);
        const players = await oneOnEach(t, servers, {});
        const rooms = (count) => Object.fromEntries(players.map(({ room }) => [room, count]));
        await untilDirectoryIs(false, servers);
        await redis.start();
        await untilAllList(servers, rooms(1));

        // Redis is let go only after the answers, so none of them can have waited for it.
        redis.signal("SIGSTOP");
        const more = await times(3, (i) => join(t, servers[i], { mode: `on ${i}` }));
        await untilDirectoryIs(false, servers);
        assert.equal((await servers[0].inquire({ resume: players[1].room })).status, 503);
        redis.signal("SIGCONT");

        await untilAllList(servers, rooms(2));
        await allPlay([...players, ...more]);
        for (const server of servers) {
            assert.match(server.log(), /directory is back[^]*Redis does not answer/);
            assert.ok(!server.log().includes(password));
        }
    });

    test("lets nobody in by a bad token, a used seat, a guessed code or another's resume token", async (t) => {
        const redis = makeRedis(t);
        await redis.start();
        const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
        const pem = publicKey.export({ type: "spki", format: "pem" });
        writeFileSync(`${redis.socket}.pem`, pem);
        const servers = await startThree(t, redis.url, ["--jwt-key", `${redis.socket}.pem`]);
        await untilDirectoryIs(true, servers);
        const [a, b] = servers;
        const signed = (claims) => token(claims, "RS256", (text) => sign("sha256", text, privateKey));
        const [red, blue] = [signed({ sub: "red" }), signed({ sub: "blue" })];
        const bad = {
            absent: "",
            expired: signed({ sub: "red", exp: Date.now() / 1000 - 60 }),
            altered: red.replace(red.split(".")[1], blue.split(".")[1]),
            unsigned: token({ sub: "red" }, "none", () => Buffer.alloc(0)),
            "wrong algorithm": token({ sub: "red" }, "HS256", (text) =>
                createHmac("sha256", pem).update(text).digest(),
            ),
        };

        /** How each way in answers. A seat is got with a good token, so that only the hello's is on trial. */
        const doors = async (credential) => [
            (await a.match({ ...four, token: credential })).status,
            (await a.match(four, { headers: { authorization: `Bearer ${credential}` } })).status,
            (await a.match(four, { query: `?token=${credential}` })).status,
            (await a.inquire({ credential })).status,
            (await sit(t, await a.match({ ...four, token: red }), { credential })).refusal,
            (await sit(t, { url: `${a.socketUrl}/play?room=den` }, { credential })).refusal,
            (await knock(t, `${a.socketUrl}/?token=${credential}`)).refusal,
        ];
        assert.deepEqual(await doors(red), [200, 200, 200, 200, undefined, undefined, undefined]);
        for (const [kind, credential] of Object.entries(bad))
            assert.deepEqual(await doors(credential), [401, 401, 401, 401, 4006, 4006, 401], kind);

        const host = await join(t, a, { private: true, token: red });
        const seatless = { url: host.url.replace(/&seat=.*/, "") };
        const refusal = async (answer, greeting) => (await sit(t, answer, greeting)).refusal;
        assert.equal(await refusal(host, { credential: red }), 403, "a used seat");
        assert.equal(await refusal(seatless, { credential: blue }), 4007, "the room's id");
        assert.equal((await patiently(() => b.match({ ...four, room: host.room, token: blue }))).status, 404);
        assert.equal(await refusal(seatless, { credential: blue, token: host.token, attempt: 2 }), 4006, "a resume");
        const reds = await b.match({ code: host.code, token: red });
        assert.equal(await refusal(reds, { credential: blue }), 4006, "another's seat");

        const statuses = [];
        while (statuses.at(-1) !== 429 && statuses.length < 1000)
            statuses.push((await b.match({ code: `AAAA${1000 + statuses.length}`, token: blue })).status);
        assert.deepEqual(Object.keys(tally(statuses)), ["404", "429"]);

        await host.plays();
        assert.equal(await refusal(seatless, { credential: red, token: host.token, attempt: 2 }), undefined);
        const logs = servers.map((server) => server.log()).join();
        for (const secret of [red.split(".")[2], host.code, host.url.split("seat=")[1]])
            assert.ok(!logs.includes(secret));
    });
});
