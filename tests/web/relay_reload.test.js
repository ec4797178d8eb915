// Limner.join() in pages that are reloaded, duplicated, or restored from the back-forward cache.
/* global room, rooms */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet, launch, newPage } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { server, browser } = useRelay();

/** Joins a room for each of the options, and gives who the page is in each. */
async function join(page, ...options) {
    await page.evaluate((options) => {
        new Display().start(60, 40);
        window.rooms = options.map((each) => Limner.join(each));
        window.room = rooms[0];
    }, options);
    await until(page, () => rooms.every(({ status }) => status === "connected"));
    return page.evaluate(() => rooms.map(({ id, code, identity, me }) => ({ room: id, code, identity, ...me })));
}

async function open(t, path = "", from = browser()) {
    const page = await newPage(t, from);
    await page.goto(server().url + path);
    return page;
}

test("each client of a page gets its own seat again, in a named, a matched and a private room", async (t) => {
    const page = await open(t);
    const options = [{ room: "two" }, { room: "two" }, { match: { mode: "again" } }, { match: { private: true } }];
    const before = await join(page, ...options);
    for (let reloads = 0; reloads < 2; ++reloads) {
        await page.reload();
        assert.deepEqual(await join(page, ...options), before);
    }
    assert.deepEqual(await page.evaluate("rooms.map((each) => each.players.length)"), [2, 2, 1, 1]);
    assertQuiet(page);
});

test("a duplicated tab, another game on the origin, and a page that has left are new players", async (t) => {
    const page = await open(t);
    const idOf = async (page) => (await join(page, { room: "copies" }))[0].id;
    assert.equal(await idOf(page), 1);
    await page.reload();
    assert.equal(await idOf(page), 1);

    // A window that a page opens gets a copy of its sessionStorage, as a duplicated tab does.
    const [copy] = await Promise.all([page.waitForEvent("popup"), page.evaluate("void open(location.href)")]);
    await copy.waitForLoadState();
    assert.equal(await idOf(copy), 2);
    await until(page, () => room.players.length === 2 && room.players.every(({ connected }) => connected));

    await page.goto(`${server().url}other.html`);
    assert.equal(await idOf(page), 3);
    await page.goto(server().url);
    assert.equal(await idOf(page), 1);
    await page.evaluate("room.leave()");
    await page.reload();
    assert.equal(await idOf(page), 4);
    assertQuiet(page);
});

test("a page whose storage is blocked joins as a new player, quietly", async (t) => {
    const page = await open(t);
    await page.addInitScript(() => Object.defineProperty(window, "sessionStorage", { get: () => window.none.denied }));
    for (const id of [1, 2]) {
        await page.reload();
        assert.equal((await join(page, { room: "blocked" }))[0].id, id);
    }
    assertQuiet(page);
});

test("a page that comes back from the back-forward cache resumes", async (t) => {
    const caching = await launch([], {
        executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", // the headless shell has no such cache
        ignoreDefaultArgs: ["--disable-back-forward-cache"],
    });
    const [page, witness] = [await open(t, "", caching), await open(t)];
    t.after(() => caching.close());
    await join(page, { room: "cached" });
    await join(witness, { room: "cached" });
    await page.evaluate(() => room.on("missed", () => room.set("heard by", room.me.id)) && undefined);

    await page.goto(`${server().url}other.html`);
    await until(witness, () => !room.players[0].connected);
    await witness.evaluate(() => room.send("missed"));
    await page.evaluate(() => history.back());
    await until(witness, () => room.get("heard by") === 1 && room.players[0].connected);
});
