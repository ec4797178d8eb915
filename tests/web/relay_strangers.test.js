// The games on the relay, with a stranger in the room who sets, sends and shares whatever it likes.
/* global room, added, got */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet, newPage } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { enter, server, browser } = useRelay();
/** LIMNER_FUZZ_SEEDS=200 tries that many. */
const seeds = Number(process.env.LIMNER_FUZZ_SEEDS ?? 3);

/** Runs in the stranger's page. For 60 ticks it sends the game's own data with parts replaced, or any text at all. */
function pester({ seed, values, messages, kinds }) {
    const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    const pick = (list) => list[Math.floor(random() * list.length)];
    const numbers = [0, 1, 2, -1, 0.5, 2 ** 31, -(2 ** 31), 1e308, -1e308];
    const junk = [
        ...numbers,
        undefined,
        null,
        true,
        "",
        "text",
        "x".repeat(99),
        [],
        [[]],
        {},
        { toString: 1, valueOf: 1 },
    ];
    const spoilt = (data) => {
        if (random() < 0.3) return pick(junk);
        if (typeof data !== "object") return pick([data, ...numbers]);
        return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, spoilt(value)]));
    };
    const texts = ["{oops", "1e999", '{"__proto__":null}', "[".repeat(200) + "]".repeat(200)];
    const anything = (data) => (random() < 0.1 ? { raw: pick(texts) } : spoilt(data));
    const { stringify, parse } = JSON;
    Object.assign(JSON, { stringify: (value) => value?.raw ?? stringify(value), parse: () => 0 });

    return new Promise((resolve) => {
        let ticks = 0;
        display.onUpdate = () => {
            for (const [key, data] of Object.entries(values)) room.set(key, anything(data));
            for (const [type, data] of Object.entries(messages)) room.send(type, anything(data));
            const c = added(pick(numbers), pick(numbers), "black", pick(numbers), pick(numbers));
            Object.assign(c.limner, { scale: pick(numbers), layer: pick(numbers), life: 20 });
            const shared = room.share(c);
            Object.assign(shared, { kind: pick([...kinds, "odd", 7]), data: anything({ a: 1 }), everywhere: true });
            if (++ticks < 60) return;
            display.onUpdate = null;
            Object.assign(JSON, { stringify, parse });
            resolve();
        };
    });
}

/** Gives the game's page once the stranger has done its worst, left `lastValues` behind, and gone. */
async function playWithStranger(t, path, lastValues, game) {
    const page = await newPage(t, browser(), { viewport: { width: 200, height: 140 } });
    await page.goto(server().url + path);
    await until(page, "room.status === 'connected'");
    const stranger = await enter(t, "Stranger", { room: await page.evaluate("room.id") });
    for (let seed = 1; seed <= seeds; ++seed) await stranger.evaluate(pester, { seed: seed * 7919, ...game });
    await stranger.evaluate((kind) => void room.share(added(9000, 9000, "black", 123, 0), kind), game.kinds[0]);
    await until(page, "room.seen().some((c) => c.x === 123)");
    assert.ok(await page.evaluate("room.seen().every((c) => c.width < 50 && c.limner.scale === 1)"));

    await stranger.evaluate((values) => Object.entries(values).forEach((entry) => room.set(...entry)), lastValues);
    await until(page, () => room.get("done"));
    await stranger.evaluate("room.leave()");
    await until(page, () => room.players.length === 1 && room.seen().length === 0);
    return page;
}

/** Scores that leave no room in a value for one more. */
const crowded = Object.fromEntries(Array.from({ length: 810 }, (_, i) => [10_000 + i, 1]));

test("the multiplayer template survives a stranger, and a coin can then be taken", async (t) => {
    const race = { x: 1e308, y: -1e308, scores: { ...crowded, 1: -1e308, bug: -1e308 } };
    const page = await playWithStranger(
        t,
        "race/",
        { race, done: true },
        {
            values: { race: { x: 5, y: 5, bugX: 5, bugY: 5, scores: { 1: 1, 2: 2, bug: 3 } } },
            messages: {},
            kinds: ["slime"],
        },
    );
    await until(page, "move.teleport(hero, coin.x, coin.y), room.get('race').scores[1] > 0");
    assertQuiet(page);
});

test("snowball survives a stranger, and the crown can then be taken", async (t) => {
    const values = { crown: { wearer: 2, x: 5, y: 5 }, seconds: { 1: 1, 2: 2 }, winner: { name: "Ann", round: 1 } };
    const page = await playWithStranger(
        t,
        "snowball/",
        { crown: { x: 1e308, y: -1e308 }, seconds: { ...crowded, 1: -1e308 }, done: true },
        { values, messages: { hit: { victim: 1, angle: 1 } }, kinds: ["penguin", "ball"] },
    );
    await until(page, "king() || move.teleport(hero, crown.x, crown.y), getSeconds()[room.me.id] > 0");
    assertQuiet(page);
});

test("an example gives a value, a message and a component's data its types", async (t) => {
    const [red, blue] = [await enter(t, "Red"), await enter(t, "Blue")];
    const example = { n: 1, text: "a", on: false, list: [{ x: 0 }], free: {}, any: null };
    const cases = [
        [5, example],
        [[], example],
        [{ n: "2", text: 2, on: 1, list: {}, free: [] }, example],
        [
            { n: 2, text: "b", on: true, list: [{ x: 3, y: 4 }, null], free: { k: [] }, any: "c", extra: 1 },
            { n: 2, text: "b", on: true, list: [{ x: 3 }, { x: 0 }], free: { k: [] }, any: "c" },
        ],
    ];
    await blue.evaluate((example) => {
        window.got = [];
        room.on("m", (data) => got.push(data), example);
    }, example);
    for (const [n, [sent, expected]] of cases.entries()) {
        await red.evaluate(
            ([n, sent]) => (room.set("v", sent), room.send("m", sent), void (room.share(added(1, 1), n).data = sent)),
            [n, sent],
        );
        await until(blue, (n) => got.length > n && room.seen(n).length > 0, n);
        const read = ([n, example]) => [got[n], room.get("v", example), room.shared(room.seen(n)[0], example).data];
        assert.deepEqual(await blue.evaluate(read, [n, example]), [expected, expected, expected]);
    }
    assert.equal(await blue.evaluate("room.get('unset', 7)"), 7);
    assertQuiet(blue);
});
