// Honest players use a real server on loopback while one address does all that its limits allow. See docs/fairness.md.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../web/support/server.js";
import { joinRoom, joinWorld } from "./honest.js";

const school = "198.51.100.1";

function makeSite() {
    const site = fs.mkdtempSync(path.join(os.tmpdir(), "limner-soak-"));
    fs.mkdirSync(path.join(site, "assets"));
    fs.writeFileSync(path.join(site, "index.html"), "<title>A game</title>");
    const lines = Array.from({ length: 200_000 }, (_, i) => `const v${i} = ${Math.sin(i)};`);
    fs.writeFileSync(path.join(site, "assets/large.js"), lines.join("\n"));
    return site;
}

/** Two strangers load the page and ask for a duel, a moment apart. Others open a room and look for it, and join one. */
async function visit(server, round) {
    const [first, second, third] = [1, 2, 3].map((host) => `2001:db8:${round.toString(16)}:${host}::1`);
    const call = async (from, target, request) => {
        const options = request && { method: "POST", body: JSON.stringify(request) };
        const answer = await fetch(server.url + target, { headers: { "X-Forwarded-For": from }, ...options });
        assert.equal(answer.status, 200, `/${target}`);
        return target ? answer.json() : answer.text();
    };
    const match = async (from, request) => {
        const { room, url } = await call(from, "match", request);
        return Object.assign(await joinRoom(url, from, request.game), { room });
    };

    await call(first, "");
    const players = [await match(first, { game: "relay", roomSize: 2 })];
    await sleep(600);
    players.push(await match(second, { game: "relay", roomSize: 2 }));
    assert.equal(players[1].room, players[0].room, "two players who asked for a duel did not meet");
    players.push(await match(third, { game: "arena", mode: `visit ${round}` }));
    const listed = (await call(third, "rooms")).map(({ room }) => room);
    for (const { room } of players) assert.ok(listed.includes(room), "a player's room is not listed");
    players.push(await joinRoom(`${server.socketUrl}/play?room=town`, third, "arena"));
    await sleep(300);
    for (const player of players) player.leave();
    await sleep(200);
    return players;
}

async function play(server, seconds, seed) {
    const room = (name) => `${server.socketUrl}/play?room=${name}`;
    const listener = Object.assign(await joinRoom(room("class"), "198.51.100.2", "relay"), { listens: true });
    const pupils = await Promise.all(Array.from({ length: 40 }, () => joinRoom(room("class"), school, "relay")));
    const staying = [listener, ...pupils, await joinWorld(`${server.socketUrl}/?room=world`, "198.51.100.3")];
    for (const name of ["town", "a", "b", "c"]) staying.push(await joinRoom(room(name), "198.51.100.4", "arena"));
    await visit(server, 0); // Node stalls as it loads fetch(), which must not be taken for the server's doing
    for (const player of staying) player.longestGap = 0;
    const greedy = fork(new URL("greedy.js", import.meta.url), [server.port, seconds, seed]);
    os.setPriority(greedy.pid, 10); // it stands for another machine, and should not take this one's cores
    try {
        for (const pupil of pupils) pupil.speaks = true;
        await once(greedy, "message");
        const ended = once(greedy, "message");
        const players = [...staying];
        let visits = 0;
        for (const end = performance.now() + 1000 * (seconds - 1); performance.now() < end;)
            players.push(...(await visit(server, ++visits)));
        const [tactics] = await ended;

        for (const pupil of pupils) pupil.speaks = false;
        const sum = (counts) => [...counts].reduce((a, b) => a + b, 0);
        const messages = sum(pupils.map(({ sent }) => sent));
        for (let tries = 0; tries < 300 && sum(listener.heard.values()) < messages; tries++) await sleep(100);
        assert.equal(sum(listener.heard.values()), messages, "some of the class's messages were lost");
        for (const player of staying) player.noteNews();
        for (const player of staying) player.leave();
        const { longestGap, socket } = players.reduce((a, b) => (b.longestGap > a.longestGap ? b : a));
        return { tactics, visits, messages, longestGap, gapAt: socket.url.replace(server.socketUrl, "").split("&")[0] };
    } finally {
        greedy.kill();
        for (const player of staying) clearInterval(player.timer);
    }
}

/** Rejects if an honest player is turned away or loses anything. Otherwise gives the figures. */
export async function soak({ seconds, seed, program }) {
    const site = makeSite();
    const server = await startServer(["--threads", "2", "--bots", "2", "--serve", site], program);
    try {
        const figures = await play(server, seconds, seed);
        const peak = /VmHWM:\s+(\d+)/.exec(fs.readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024;
        const metrics = await (await fetch(`${server.url}metrics`)).text();
        const refusals = [...metrics.matchAll(/cause="(\w+)"\} ([1-9]\d*)/g)].map(([, cause, count]) => [
            cause,
            +count,
        ]);
        const cpu = +/^process_cpu_seconds_total (.+)/m.exec(metrics)[1];
        return { ...figures, peakMegabytes: peak, cpuSeconds: cpu, refusals: Object.fromEntries(refusals) };
    } finally {
        await server.close();
        fs.rmSync(site, { recursive: true });
    }
}
