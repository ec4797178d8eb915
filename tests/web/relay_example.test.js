// The game on `relay`: snowball, played by two pages with real keys, after a reload, and with a stranger in the room.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet, newPage } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { enter, server, browser } = useRelay();

async function visit(t, path) {
    const page = await newPage(t, browser(), { viewport: { width: 240, height: 200 } });
    page.on("response", (response) => response.status() < 400 || page.crashes.push(`${response.url()} is missing`));
    await page.goto(`${server().url}${path}/?room=${encodeURIComponent(t.name.slice(0, 40))}`);
    await until(page, "client.status === 'connected'");
    return page;
}

async function open(t, name) {
    const page = await visit(t, "snowball");
    await page.evaluate("nameField.edit()");
    await page.locator("input").pressSequentially(`${name}\n`);
    await until(page, `client.me.name === "${name}"`);
    return page;
}

async function holding(page, key, play) {
    await page.keyboard.down(key);
    await play();
    await page.keyboard.up(key);
}

test("in snowball one takes the crown, another knocks it off, and a round is won", async (t) => {
    const [ada, sam] = [await open(t, "Ada"), await open(t, "Sam")];
    await sam.evaluate("move.teleport(hero, 100, 300)");
    await ada.evaluate("move.teleport(hero, crown.x, 300)");
    await holding(ada, "ArrowUp", () => until(sam, "king()?.owner.name === 'Ada' && king().y < 45"));
    await until(sam, "secondsOf(king().owner.id) > 0");

    // Ada's score is held at 0, or on a slow machine the round might end meanwhile.
    await ada.evaluate("window.holdBack = display.every(100, () => setValue('seconds', {}))");
    await holding(sam, "w", () => until(sam, "hero.y < 45"));
    await holding(sam, "d", () => until(sam, "hero.angle === 0"));
    await sam.evaluate("move.teleport(hero, 150, 40), hero.stopMove()");
    await ada.evaluate("void (client.onMessage = (message) => (splat(message), (window.knock = hero.speedX)))");
    await holding(sam, "Space", () => until(ada, "window.knock > 5"));
    await until(sam, "textIn('crown', 'x') || king()");

    await ada.evaluate("display.cancel(holdBack)");
    await sam.evaluate("void display.every(100, () => round() || setValue('seconds', { [client.me.id]: GOAL - 1 }))");
    await sam.evaluate("setValue('crown', { wearer: client.me.id })");
    await until(ada, "textIn('winner', 'name') === 'Sam' && secondsOf(client.me.id) === 0");
    [ada, sam].forEach(assertQuiet);
});

test("in snowball a reload keeps the name that was typed and the score", async (t) => {
    const [ada, sam] = [await open(t, "Ada"), await open(t, "Sam")];
    await ada.evaluate("move.teleport(hero, crown.x, crown.y)");
    await until(ada, "secondsOf(client.me.id) > 0");
    const [id, seconds] = await ada.evaluate("dropCrown(), play = () => {}, [client.me.id, secondsOf(client.me.id)]");

    await ada.reload();
    await until(ada, "client.status === 'connected'");
    assert.ok(
        await ada.evaluate(`client.me.id === ${id} && client.me.name === "Ada" && secondsOf(${id}) >= ${seconds}`),
    );
    await until(sam, "penguins.count === 2 && client.players.every((player) => player.connected)");
    assert.equal(await sam.evaluate("client.players.length"), 2);
    [ada, sam].forEach(assertQuiet);
});

test("in snowball the menu mutes, while the game goes on", async (t) => {
    const page = await visit(t, "snowball");
    await page.evaluate("move.teleport(hero, crown.x, crown.y)");
    await until(page, "king() === hero");
    for (const key of ["Escape", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await until(page, "sounds.muted");
    await until(page, `secondsOf(client.me.id) > ${await page.evaluate("secondsOf(client.me.id)")}`);
    assertQuiet(page);
});

/** Runs in the stranger's page. For 60 ticks it sets the game's own fields to anything, and sends and shares anything. */
function pester({ seed, values }) {
    const random = new Limner.Random(seed);
    const pick = (list) => list[random.integer(0, list.length - 1)];
    const numbers = [0, 1, 2, -1, 0.5, 2 ** 31, -(2 ** 31), 1e308, -1e308];
    const junk = [...numbers, "", "NaN", "Infinity", "1e999", "%", "%ff", "%0a%00", "&=&", "{}", "x".repeat(99)];
    const { display, room, added } = window;
    const client = room.limner;

    return new Promise((resolve) => {
        let ticks = 0;
        display.onUpdate = () => {
            for (const [key, fields] of Object.entries(values)) {
                const text = fields.map((field) => `${field}=${pick(junk)}`).join("&");
                client.set(key, random.chance(0.2) ? String(pick(junk)) : text);
            }
            const sent = [pick([1, ...numbers]), pick(numbers)].slice(0, random.integer(0, 2));
            client.send({ type: pick(["hit", "hit", "odd"]), numbers: sent });
            const c = added(pick(numbers), pick(numbers), "black", pick(numbers), pick(numbers));
            c.angle = pick(numbers);
            Object.assign(c.limner, { scale: pick(numbers), layer: pick(numbers), life: 20 });
            room.share(c, pick([0, 1, 7, -1])).everywhere = true;
            if (++ticks < 60) return;
            display.onUpdate = null;
            resolve();
        };
    });
}

/** Gives the game's page once a stranger has pestered it, left `lastValues` behind, and gone. */
async function playWithStranger(t, path, values, lastValues) {
    const page = await visit(t, path);
    const stranger = await enter(t, "Stranger", { room: await page.evaluate("client.room") });
    const seeds = Number(process.env.LIMNER_FUZZ_SEEDS ?? 3);
    for (let seed = 1; seed <= seeds; ++seed) await stranger.evaluate(pester, { seed, values });
    await stranger.evaluate('void room.share(added(9000, 9000, "black", 123, 0))');
    await until(page, "[...client.seen].some((c) => c.x === 123)");
    assert.ok(await page.evaluate("[...client.seen].every((c) => c.width < 50 && c.scale === 1)"));

    const setAll = (entries) => entries.forEach((entry) => window.room.limner.set(...entry));
    await stranger.evaluate(setAll, Object.entries({ ...lastValues, done: "yes" }));
    await until(page, "client.value('done')");
    await stranger.evaluate("room.leave()");
    await until(page, "client.players.length === 1 && client.seen.empty");
    return page;
}

/** Scores that leave no room in a value for one more. */
const crowded = (text) => text.padEnd(8190, "&99=1");

test("snowball survives a stranger, and the crown can then be taken", async (t) => {
    const values = { crown: ["wearer", "x", "y"], seconds: [1, 2], winner: ["name", "round"] };
    const last = { crown: "x=99999999999&y=-99999999999", seconds: crowded("1=-99999999999") };
    const page = await playWithStranger(t, "snowball", values, last);
    await until(page, "king() || move.teleport(hero, crown.x, crown.y), secondsOf(1) > 0");
    assertQuiet(page);
});
