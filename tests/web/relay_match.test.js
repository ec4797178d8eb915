// Matchmaking, sign-in and TLS in Limner.join(), from pages on another origin than the server's.
/* global room */
import assert from "node:assert/strict";
import { createHash, createHmac, X509Certificate } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { assertQuiet, launch, newPage, serve, webBuild } from "./support/browser.js";
import { run } from "./support/process.js";
import { until } from "./support/relay.js";
import { startServer } from "./support/server.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner match "));
const file = (name) => path.join(folder, name);
const secret = "s".repeat(32);
let browser, site, open, guarded;

before(async () => {
    for (const name of ["limner.js"]) fs.copyFileSync(path.join(webBuild, name), file(name));
    const scripts = '<script src="limner.js"></script>';
    fs.writeFileSync(file("index.html"), `<!doctype html><link rel="icon" href="data:,"><body>${scripts}`);
    fs.writeFileSync(file("secret"), secret);
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1";
    await run(folder, "openssl", ...request.split(" "), "-keyout", "key.pem", "-out", "cert.pem");
    const { publicKey } = new X509Certificate(fs.readFileSync(file("cert.pem")));
    const pin = createHash("sha256").update(publicKey.export({ type: "spki", format: "der" }));
    [browser, site, open, guarded] = await Promise.all([
        launch([`--ignore-certificate-errors-spki-list=${pin.digest("base64")}`]),
        serve(folder),
        startServer(),
        startServer(["--jwt-key", file("secret"), "--cert", file("cert.pem"), "--key", file("key.pem")]),
    ]);
});
after(async () => {
    await Promise.all([browser, site, open, guarded].map((each) => each?.close()));
    fs.rmSync(folder, { recursive: true });
});

function tokenFor(claims) {
    const parts = [{ alg: "HS256" }, { exp: Date.now() / 1000 + 3600, ...claims }];
    const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

/** Loads the game afresh, and gives how its room stands once it has connected or closed. */
async function visit(page, options, query = "") {
    await page.goto(site.url + query);
    await page.evaluate(
        (options) => {
            new Display().start(60, 40);
            window.room = Limner.join(options);
        },
        { server: open.socketUrl, ...options },
    );
    await until(page, () => room.status !== "connecting");
    return page.evaluate(() => {
        const { status, problem, id, code, identity, players } = room;
        return { status, problem, id, code, identity, names: players.map(({ name }) => name) };
    });
}

const pages = (t, count) => Promise.all(Array.from({ length: count }, () => newPage(t, browser)));

test("the matchmaker fills a room before it opens another, and rooms() lists them to join", async (t) => {
    const [a, b, c] = await pages(t, 3);
    const match = { roomSize: 2, mode: "duel" };
    const ann = await visit(a, { name: "Ann", match });
    const bob = await visit(b, { name: "Bob", match });
    const cat = await visit(c, { name: "Cat", match });
    assert.deepEqual([bob.id, bob.code, bob.names, cat.names], [ann.id, "", ["Ann", "Bob"], ["Cat"]]);

    const listed = await b.evaluate((server) => Limner.rooms({ server }), open.socketUrl);
    assert.deepEqual(
        listed.find((each) => each.room === cat.id),
        { room: cat.id, game: "relay", mode: "duel", players: 1, roomSize: 2 },
    );
    assert.deepEqual((await visit(b, { name: "Bob", match: { room: cat.id } })).names, ["Cat", "Bob"]);
    [a, b, c].forEach(assertQuiet);
});

test("a private room is found by its code, in the options or in a link, and by no other", async (t) => {
    const [a, b] = await pages(t, 2);
    const { id, code } = await visit(a, { match: { private: true } });
    assert.match(code, /^\w{4,8}$/);
    assert.equal((await visit(b, { match: { code } })).id, id);
    assert.equal((await visit(b, { room: "lobby" }, `?code=${code}`)).id, id);
    assert.ok(!(await b.evaluate((server) => Limner.rooms({ server }), open.socketUrl)).some((r) => r.room === id));

    const guess = await visit(b, { match: { code: (code[0] === "B" ? "C" : "B") + code.slice(1) } });
    assert.equal(guess.status, "closed");
    assert.match(guess.problem, /code/);
});

test("a guest is the same on its next visit, however the server is spelt, and plays without storage too", async (t) => {
    const [a, b] = await pages(t, 2);
    const { identity } = await visit(a, { room: "guests" });
    assert.match(identity, /^guest:/);
    assert.equal((await visit(a, { match: {}, server: open.url })).identity, identity);
    assert.deepEqual(await a.evaluate("Object.keys(localStorage)"), [`limner guest ${open.socketUrl}/match`]);

    await b.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => window.none.denied }));
    const stranger = await visit(b, { room: "guests" });
    assert.equal(stranger.status, "connected");
    assert.notEqual(stranger.identity, identity);
    [a, b].forEach(assertQuiet);
});

test("over wss: a token signs the player in, is not kept, and goes to no server that a link names", async (t) => {
    const [page] = await pages(t, 1);
    const options = { server: `wss://127.0.0.1:${guarded.port}`, match: {} };
    assert.match((await visit(page, options)).problem, /needs a token/);
    assert.match((await visit(page, { ...options, token: tokenFor({ sub: "7", exp: 1 }) })).problem, /has expired/);

    const token = tokenFor({ sub: "7", name: "Ann" });
    const ann = await visit(page, { ...options, token }, `?server=${open.socketUrl}`);
    assert.deepEqual([ann.status, ann.identity, ann.names], ["connected", "7", ["Ann"]]);
    assert.match(page.messages.at(-1), /server is ignored/);
    assert.equal(await page.evaluate("localStorage.length"), 0);
});

test("a plain fetch() of /match gives an address to join, with a token too, and /rooms lists it", async (t) => {
    const [page] = await pages(t, 1);
    await page.goto(site.url);
    for (const [server, token] of [[open], [guarded, tokenFor({ sub: "8" })]]) {
        const [answer, listed] = await page.evaluate(
            async ([url, token]) => {
                const headers = {
                    "Content-Type": "application/json",
                    ...(token && { Authorization: `Bearer ${token}` }),
                };
                const body = JSON.stringify({ game: "relay", roomSize: 3 });
                const answer = await (await fetch(`${url}match`, { method: "POST", headers, body })).json();
                return [answer, await (await fetch(`${url}rooms`, { headers })).text()];
            },
            [server.url, token],
        );
        assert.ok(listed.includes(answer.room), listed);
        assert.equal((await visit(page, { server: answer.url, token })).status, "connected");
    }
    assertQuiet(page);
});

test("rooms() rejects with the cause, and a wrong option is named without its secret", async (t) => {
    const [page] = await pages(t, 1);
    await page.goto(site.url);
    await assert.rejects(page.evaluate("Limner.rooms({ server: 'ftp://here' })"), /cannot be used/);
    await visit(page, { match: { size: 4, roomSize: "many" }, token: ["SECRET"] });
    const messages = page.messages.join("\n");
    assert.match(messages, /"size"; expected one of the options mode, roomSize/);
    assert.match(messages, /roomSize was given "many"/);
    assert.match(messages, /token was given a value of type object/);
    assert.doesNotMatch(messages, /SECRET/);
});
