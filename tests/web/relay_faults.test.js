// Limner.join() in careless games, and among careless peers.
/* global room, log, added, hero, got */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { enter } = useRelay();
const pair = async (t) => [await enter(t, "Red"), await enter(t, "Blue")];
const logged = (page, line) => until(page, (line) => log.includes(line), line);
const twoTicks = async (page) => until(page, `display.frameNo > ${(await page.evaluate("display.frameNo")) + 2}`);

async function assertStillPlays(from, to) {
    await from.evaluate(() => room.chat("still here"));
    await until(to, () => log.some((line) => line.endsWith(": still here")));
    assert.deepEqual([...from.crashes, ...to.crashes], []);
}

test("each wrong argument gives one message that names it, and the game goes on", async (t) => {
    const [red, blue] = await pair(t);
    await red.evaluate(() => {
        window.hero = added(10, 10, "red");
        window.got = {};
        got.itself = got;
    });
    await blue.evaluate(() => void room.on("m", () => log.push("a refused message came")));
    const mistakes = {
        "room.share('hero')": 'room.share() was given "hero"; expected a Component',
        "room.share(hero, {})": "a string or a whole number for its kind",
        "room.share(hero, 'hero', 5)": "room.share() was given 5; expected an object for its data",
        "room.share(hero, 'hero', got)": "a shared component's data was given a plain object",
        "room.share(hero, 'hero', { long: 'x'.repeat(600) })": "over 512 bytes",
        "room.shared(null)": "room.shared() was given null",
        "room.set(1, 2)": "room.set() was given 1; expected a string",
        "room.set('a', () => 1)": "room.set() was given a plain function; expected what JSON can hold",
        "room.set('a', JSON.parse('['.repeat(65) + ']'.repeat(65)))": "nested at most 64 deep",
        "room.set('a', 'x'.repeat(1e7))": "8192 bytes",
        "room.set('k'.repeat(65), 1)": "64 bytes",
        "room.get()": "room.get() was given undefined",
        "room.send({ type: 'm' })": "room.send() was given a plain object; expected a string",
        "room.send('m', 1n)": "room.send() was given 1; expected what JSON can hold",
        "room.send('m', 1, room.me)": "options such as { to: player }",
        "room.send('m', 1, { to: room.players[9] })": "a player or its id for `to`",
        "room.send('m', 1, { numbers: ['many'] })": 'room.send() was given "many"; expected a number',
        "room.send('m', 1, { numbers: Array(1e6).fill(1) })": "256",
        "room.on('m')": "room.on() was given undefined; expected a function",
        "room.chat(Symbol())": "room.chat() was given Symbol()",
        "room.rename(null)": "room.rename() was given null",
        "room.controls.x = 'left'": 'room.controls was given "left"',
        "room.onChat = 5, room.chat('x')": "room.onChat was given 5; expected a function",
        "Limner.join('lobby').leave()": 'Limner.join() was given "lobby"; expected an object',
        "Limner.join({ nmae: 'Red' }).leave()": '"nmae"; expected one of the options game, room, name',
        "Limner.join({ room: 5 }).leave()": "Limner.join()'s room was given 5",
        "Limner.join({ lag: 'slow' }).leave()": `Limner.join()'s lag was given "slow"`,
        "Limner.join({ lag: 1e6 }).leave()": "expected 0 to 2000 milliseconds",
    };
    for (const [code, message] of Object.entries(mistakes)) {
        const told = red.waitForEvent("console");
        await red.evaluate(`${code}; ${code}; 0`);
        await told;
        await twoTicks(red);
        assert.equal(red.messages.length, 1, `${code}: ${red.messages}`);
        assert.ok(red.messages[0].includes(message), `${code}: ${red.messages}`);
        red.messages.length = 0;
    }
    await assertStillPlays(red, blue);
    assert.ok(await blue.evaluate("!log.includes('a refused message came') && room.get('a') === undefined"));
});

test("no value in any argument or shared field harms either end", async (t) => {
    const [red, blue] = await pair(t);
    await red.evaluate(() => {
        const trap = new Proxy({}, { get: () => room.get("inside") });
        // prettier-ignore
        window.got = [undefined, null, NaN, Infinity, -1e300, 2 ** 31, -1, 0.5, "", "\0\ud800", Symbol(), 1n, [], {}, trap, room.me];
        for (const method of ["share", "shared", "seen", "set", "get", "send", "on"])
            for (const a of [...got, "text", added(1, 1)])
                for (const b of got) for (const c of [undefined, b, { to: b, numbers: [b] }]) room[method](a, b, c);
        for (const value of got) {
            const c = added(10, 10, "red", 0, 0, "circle");
            Object.assign(room.share(c), { kind: value, data: value, values: value });
            Object.assign(c, { x: value, width: value, angle: value, radius: value, color: value });
            if (typeof value === "number") Object.assign(c.limner, { alpha: value, scale: value, layer: value });
            const huge = added(value, value, "blue", 0, 0, "circle");
            Object.assign(room.share(huge, "huge"), { everywhere: true, values: [value] });
        }
        room.controls = null;
    });
    await until(blue, () => room.seen("huge").length === 16);
    await assertStillPlays(red, blue);
    assert.deepEqual(
        blue.messages.filter((text) => !text.includes("two million pixels across")),
        [],
    );
});

test("more components than the limit are reported, and wait their turn", async (t) => {
    const [red, blue] = await pair(t);
    await red.evaluate(() => {
        window.got = Array.from({ length: 257 }, () => added(1, 1));
        got.forEach((c, i) => room.share(c, i));
    });
    await until(blue, () => room.seen().length === 256);
    assert.match(red.messages.join(), /256 components at once/);
    await red.evaluate("got[0].destroy()");
    await logged(blue, "256 appeared");
});

test("a peer's text that is no sound JSON, is too deep or names __proto__ does no harm", async (t) => {
    const [red, blue] = await pair(t);
    await blue.evaluate(() => {
        window.got = [];
        room.on("__proto__", (data) => got.push(data));
    });
    const deep = "[".repeat(4000) + "]".repeat(4000);
    const polluting = '{"__proto__":{"admin":true},"a":[{"__proto__":null,"b":1e999}]}';
    await red.evaluate(
        (texts) => {
            // This peer sends whatever it likes.
            const { stringify } = JSON;
            JSON.stringify = (value) => value?.raw ?? stringify(value);
            JSON.parse = () => 0;
            for (const raw of texts) room.send("__proto__", { raw });
            room.set("__proto__", { raw: texts[2] });
            for (const raw of [texts[0], "[5,6]", '["odd",[1]]', "null", texts[2]]) room.share(added(1, 1), 0, { raw });
        },
        ["{oops", deep, polluting],
    );
    await until(blue, () => got.length === 3 && room.seen().length === 5);
    const tamed = '{"a":[{"b":null}]}';
    assert.deepEqual(await blue.evaluate("[got[0], got[1], JSON.stringify(got[2])]"), ["{oops", deep, tamed]);
    assert.ok(await blue.evaluate("!Object.assign({}, got[2], room.get('__proto__')).admin && got[2].a[0].b === null"));
    assert.deepEqual(
        await blue.evaluate("room.seen().map((c) => room.shared(c).kind + JSON.stringify(room.shared(c).data))"),
        ["0{}", "0{}", "odd{}", "0{}", `0${tamed}`],
    );
    assertQuiet(blue);
});

test("a handler that throws, or a make() that gives nonsense, loses no later event", async (t) => {
    const [red, blue] = await pair(t);
    await blue.evaluate(() => {
        const fail = () => {
            throw Error("the game's own fault");
        };
        room.on("m", fail);
        room.on("m", (number) => log.push(`message ${number}`));
        const stop = room.on("m", () => (log.push("once"), stop()));
        room.share((window.hero = added(1, 1)), "own");
        room.onValue = fail;
        room.make = ({ kind }) => [fail, () => "a string", () => hero][kind]();
    });
    await red.evaluate(() => {
        for (const number of [0, 1, 2])
            (room.set("round", number), room.send("m", number), room.share(added(1, 1), number));
    });
    await logged(blue, "2 appeared");
    await logged(blue, "message 2");
    assert.deepEqual(await blue.evaluate("log.filter((line) => /^(message|once)/.test(line))"), [
        "message 0",
        "once",
        "message 1",
        "message 2",
    ]);
    assert.ok(
        await blue.evaluate("room.get('round') === 2 && room.seen().length === 3 && !room.seen().includes(hero)"),
    );
    for (const part of ["the game's own fault", 'was given "a string"', "shared already"])
        assert.ok(blue.messages.join().includes(part), part);
    await assertStillPlays(red, blue);
});

test("a game may leave from inside a handler, and join again and again", async (t) => {
    const [red, blue] = await pair(t);
    await blue.evaluate(() => void (room.onAppear = (c) => (c.destroy(), room.leave())));
    await red.evaluate(() => [1, 2].forEach(() => room.share(added(1, 1))));
    await logged(red, "Blue left");
    await until(blue, () => room.status === "closed" && comm.length === 0);
    await blue.evaluate(async () => {
        for (let i = 0; i < 5; ++i) {
            const next = Limner.join({ room: "again" });
            await new Promise(
                (resolve) => (next.onStatus = (status) => (status === "closed" ? resolve() : next.leave())),
            );
        }
    });
    assertQuiet(blue);
});
