// Lasting data on real servers, in SQLite and in PostgreSQL.
/* global Limner */
import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./support/browser.js";
import { makeRedis, until, untilDirectoryIs, startMatchmaker } from "./support/cluster.js";
import { makePostgres } from "./support/postgres.js";
import { hostRooms, inRealTime, makeProject, openPage } from "./support/rooms.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A room that runs a client's code, so that each test can say what it stores. */
const files = {
    "server/bank.js": `export default class extends Limner.net.Room {
        async receive(from, { type, text }) {
            const answer = await (0, eval)(text)(this.storage, from).then((value) => ({ value }), ({ message }) => ({ error: message }));
            this.send(from, { type, text: JSON.stringify(answer) });
        }
    }`,
};

/** Gives a function that runs `code(storage, player)` in a new client's room, and gives its value or error. */
async function enter(page, server, name = "a", options = {}) {
    const joining = JSON.stringify({ game: "bank", server: server.socketUrl, name, ...options });
    await page.evaluate(`void (window.${name} = connect(${joining}))`);
    let calls = 0;
    return async (code) => {
        const type = String(++calls);
        await page.evaluate(`${name}.send(${JSON.stringify({ type, text: String(code) })})`);
        const answer = await page.until(`${name}.messages.find(({ type }) => type === "${type}")?.text`);
        const { value, error } = JSON.parse(await answer.jsonValue());
        return error ? Error(error) : value;
    };
}

async function read(server, what, query) {
    const response = await fetch(`${server.url}storage/${what}?${new URLSearchParams({ game: "bank", ...query })}`);
    return response.ok ? response.json() : response.status;
}

async function databaseFlags(t, kind) {
    if (kind === "SQLite") return [];
    const postgres = await makePostgres(t);
    await postgres.start();
    return ["--database", postgres.url];
}

for (const kind of ["SQLite", "PostgreSQL"]) {
    test(`in ${kind} a confirmed write survives kill -9, text stays text, and only what is public is read`, async (t) => {
        const [project, flags] = [makeProject(t, files), await databaseFlags(t, kind)];
        const first = await hostRooms(t, project, flags);
        const page = await openPage(t, browser, first);
        const odd = `'); DROP TABLE x; -- "é" $1 ? % \\ 🙂`;
        const text = JSON.stringify(odd);
        const failure = await (
            await enter(page, first)
        )(`async (storage) => {
            await storage.set(${text}, { note: ${text} }, { isPublic: true });
            await storage.set("secret", 1);
            await storage.set("hat", "red", { identity: ${text}, isPublic: true });
            await storage.submit(${text}, { identity: ${text}, name: "O'Hara; --" }, 5);
        }`);
        assert.equal(failure, undefined);
        first.signal("SIGKILL");

        const second = await hostRooms(t, project, flags);
        const run = await enter(page, second, "b");
        assert.deepEqual(
            await run(`(storage) => Promise.all([storage.get(${text}), storage.get("secret"), storage.get("hat")])`),
            [{ note: odd }, 1, null],
        );
        assert.deepEqual(await page.evaluate(`Promise.all([b.readStored(${text}), b.readStored("secret")])`), [
            { note: odd },
            undefined,
        ]);
        assert.deepEqual(await read(second, "value", { key: "hat", identity: odd }), { value: '"red"' });
        assert.equal(await read(second, "value", { key: "secret" }), 404);
        assert.deepEqual(await read(second, "leaderboard", { board: odd }), {
            total: 1,
            scores: [{ rank: 1, name: "O'Hara; --", score: 5 }],
        });
    });

    test(`in ${kind} ranks and neighbours agree with a sorted list, whatever the scores`, async (t) => {
        const server = await hostRooms(t, makeProject(t, files), await databaseFlags(t, kind));
        const run = await enter(await openPage(t, browser, server), server);
        const faults = await run(async (storage) => {
            const [random, faults] = [new Limner.Random(19), []];
            const kinds = [
                () => random.integer(-3, 3),
                () => random.range(-1e9, 1e9),
                () => 2 ** random.integer(-60, 60),
                () => 1000 + random.integer(0, 300),
            ];
            const keeps = { best: Math.max, latest: (_, score) => score, total: (a, b) => a + b };
            for (const [keep, lowestFirst, period] of [
                ["best", false, "allTime"],
                ["latest", true, "weekly"],
                ["total", false, "allTime"],
            ]) {
                const scores = new Map();
                const rankOf = (score) =>
                    1 + [...scores.values()].filter((each) => (lowestFirst ? each < score : each > score)).length;
                for (let i = 0; i < 100; ++i) {
                    const [identity, score] = [`p${random.integer(0, 40)}`, kinds[random.integer(0, 3)]()];
                    scores.set(identity, scores.has(identity) ? keeps[keep](scores.get(identity), score) : score);
                    const { own } = await storage.submit(keep, { identity, name: identity }, score, {
                        keep,
                        lowestFirst,
                        period,
                    });
                    const near = await storage.ranking(keep, { period, identity, around: i % 2 === 0, count: 5 });
                    const isRight = ({ identity, rank, score }) =>
                        score === scores.get(identity) && rank === rankOf(score);
                    const isListed = i % 2 === 0 ? near.scores.some(({ isOwn }) => isOwn) : near.scores[0].rank === 1;
                    const isWhole = near.total === scores.size && near.scores.length === Math.min(5, scores.size);
                    if (![own, ...near.scores].every(isRight) || !isListed || !isWhole) faults.push([keep, i]);
                }
            }
            return faults;
        });
        assert.deepEqual(faults, []);
    });
}

test("with three servers, PostgreSQL and Redis, 1,000 racing increments sum exactly", async (t) => {
    const [project, redis, database] = [makeProject(t, files), makeRedis(t), await databaseFlags(t, "PostgreSQL")];
    await redis.start();
    const servers = await Promise.all(
        [1, 2, 3].map(() => startMatchmaker(t, [...project.flags, ...database, "--redis", redis.url])),
    );
    await untilDirectoryIs(true, servers);
    const page = await openPage(t, browser, servers[0]);
    const runs = [];
    for (let n = 0; n < 5; ++n) runs.push(await enter(page, servers[n % 3], `c${n}`, { room: String(n) }));
    const race = async (storage) => {
        for (let i = 0; i < 10; ++i) {
            const adds = Array.from({ length: 20 }, () => storage.add("sum", 1));
            await Promise.all([...adds, storage.update("list", (list = []) => [...list, i])]);
        }
    };
    assert.deepEqual(await Promise.all(runs.map((run) => run(race))), Array(5).fill(undefined));
    assert.deepEqual(
        await runs[0](async (storage) => [await storage.get("sum"), (await storage.get("list")).length]),
        [1000, 50],
    );
    const metrics = await Promise.all(servers.map(async ({ url }) => (await fetch(`${url}metrics`)).text()));
    assert.equal(metrics.filter((text) => /^limner_rooms\S* [1-9]/m.test(text)).length, 3);
});

test("while the database is away a match goes on, and writes fail clearly until it is back", async (t) => {
    const postgres = await makePostgres(t);
    await postgres.start();
    const server = await hostRooms(t, makeProject(t, files), ["--database", postgres.url]);
    const page = await openPage(t, browser, server);
    const run = await enter(page, server);
    const add = (storage) => storage.add("n", 1);
    assert.equal(await run(add), 1);
    await page.evaluate("void (a.onStatus = () => void (window.wasCutOff = true))");
    await postgres.stop();
    assert.match((await run(add)).message, /"n".*database/);
    assert.equal(await read(server, "value", { key: "n" }), 503);
    await postgres.start();
    assert.equal(await until("it is back", () => run(add).then((sum) => Number.isFinite(sum) && sum)), 2);
    assert.equal(await page.evaluate("window.wasCutOff"), undefined);

    await postgres.query("update limner_schema set version = 99");
    await server.close();
    const newer = await hostRooms(t, makeProject(t, files), ["--database", postgres.url]).catch((error) => error);
    assert.match(newer.message ?? (await (await enter(page, newer, "b"))(add)).message, /99/);
});

test("a database or recordings among the served files are refused", async (t) => {
    const project = makeProject(t, files);
    for (const flag of ["--database", "--recordings"])
        await assert.rejects(
            hostRooms(t, project, [flag, path.join(project.folder, "assets/data")]),
            /among the files that --serve gives out/,
        );
});

test(
    "what leave() saves is kept when the server stops, and after it has awaited something else",
    inRealTime(async (t) => {
        const saving = `export default class extends Limner.net.Room {
        async leave({ name }) {
            await new Promise((resume) => setTimeout(resume, 200));
            await this.storage.update(name, (count = 0) => count + 1, { isPublic: true });
        }
    }`;
        const project = makeProject(t, { "server/bank.js": saving });
        const first = await hostRooms(t, project, ["--threads", "2"]);
        const page = await openPage(t, browser, first);
        await page.evaluate(
            `void (window.all = [..."abcdef"].map((name) => connect({ game: "bank", room: name, name })))`,
        );
        await page.until("all.every((client) => client.me)");
        await page.evaluate("all[0].leave()");
        await until("the first is saved", async () => (await read(first, "value", { key: "a" })).value);
        await first.close();
        const second = await hostRooms(t, project);
        for (const key of "abcdef") assert.deepEqual(await read(second, "value", { key }), { value: "1" });
    }),
);

test("an update that throws changes nothing, and what JSON would lose is refused", async (t) => {
    const server = await hostRooms(t, makeProject(t, files));
    const run = await enter(await openPage(t, browser, server), server);
    await run((storage) => storage.set("secret", 1));
    assert.match((await run((storage) => storage.update("secret", () => null.x, { isPublic: true }))).message, /null/);
    assert.equal(await read(server, "value", { key: "secret" }), 404);
    assert.match((await run(async (storage) => storage.set("secret", { bag: new Set([1]) }))).message, /an array/);
    assert.equal(await run((storage) => storage.get("secret")), 1);
});
