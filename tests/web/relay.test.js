// Limner.join() as games use it: what one page shares, sets and sends reaches another.
/* global room, log, added, hero, got */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { enter, server } = useRelay();
const pair = async (t) => [await enter(t, "Red"), await enter(t, "Blue")];
const logged = (page, line) => until(page, (line) => log.includes(line), line);

test("players meet, chat and rename, and the next is host when the first leaves", async (t) => {
    const [red, blue] = await pair(t);
    await logged(red, "Blue joined");
    assert.deepEqual(await blue.evaluate("log"), ["Red joined", "connected"]);
    const roster = "[room.players.map(({ name }) => name), room.players.indexOf(room.me), room.isHost]";
    assert.deepEqual(await red.evaluate(roster), [["Red", "Blue"], 0, true]);
    assert.deepEqual(await blue.evaluate(roster), [["Red", "Blue"], 1, false]);

    await blue.evaluate("window.first = room.players[0]");
    await red.evaluate(() => (room.rename("Röd 🐧"), room.chat("<b>hello</b>\nthere")));
    for (const page of [red, blue]) await logged(page, "Röd 🐧: <b>hello</b> there");
    assert.ok(await blue.evaluate("first === room.players[0] && first.name === 'Röd 🐧'"));
    await until(blue, () => room.ping > 0);

    await red.evaluate(() => (room.chat("bye"), room.leave()));
    await logged(blue, "Röd 🐧 left");
    await logged(red, "closed");
    assert.ok(await blue.evaluate("log.includes('Röd 🐧: bye')"));
    assert.deepEqual(await blue.evaluate(roster), [["Blue"], 0, true]);
    assert.equal(await red.evaluate("room.chat('unheard'), room.leave(), room.problem"), "you have left");
    [red, blue].forEach(assertQuiet);
});

test("a shared component appears with its looks and data, follows them, and goes when destroyed", async (t) => {
    const [red, blue] = await pair(t);
    await red.evaluate(() => {
        window.hero = new Component(20, 30, "rgb(255 0 0)", 40.5, 50, "circle");
        room.share(hero, "hero", { health: 3 }).values[7] = -9;
        Object.assign(hero.limner, { alpha: 0.5, layer: 2, solid: "oneWay", flipX: true });
        setTimeout(() => display.add(hero), 100);
    });
    await logged(blue, "hero appeared");
    const looks = await blue.evaluate(() => {
        const { x, y, width, height, color, type, limner } = (window.hero = room.seen("hero")[0]);
        const { owner, id, data, values } = room.shared(hero);
        const { alpha, layer, solid, flipX } = limner;
        return [x, y, width, height, color, type, alpha, layer, solid, flipX, owner.name, id, data, values[7]];
    });
    // prettier-ignore
    assert.deepEqual(looks, [40.5, 50, 20, 30, "rgba(255, 0, 0, 1)", "circle", 0.5, 2, "oneWay", true, "Red", 1, { health: 3 }, -9]);
    await until(blue, () => display.context.getImageData(50, 65, 1, 1).data[0] === 255);
    assert.deepEqual(await red.evaluate("[room.seen().length, room.shared(hero).owner === room.me]"), [0, true]);

    await blue.evaluate("hero.limner.alpha = 1");
    await red.evaluate(() => ((hero.width = 25), --room.shared(hero).data.health));
    await until(blue, () => hero.width === 25 && room.shared(hero).data.health === 2);
    assert.equal(await blue.evaluate("hero.limner.alpha"), 1, "the game's own change lasts");

    await red.evaluate("hero.destroy()");
    await logged(blue, "hero vanished");
    assert.deepEqual(await blue.evaluate("[hero.limner.added, room.seen(), room.shared(hero)]"), [
        false,
        [],
        undefined,
    ]);
    [red, blue].forEach(assertQuiet);
});

test("motion is shown between snapshots, and a teleport is not, however short", async (t) => {
    const [red, blue] = await pair(t);
    await red.evaluate(() => void room.share((window.hero = added(10, 10, "red")), "hero"));
    await logged(blue, "hero appeared");
    await blue.evaluate(() => {
        window.got = [];
        display.onUpdate = () => got.push([room.seen()[0].x, room.seen()[0].y]);
    });
    await red.evaluate(() => {
        display.onUpdate = () => {
            hero.speedX = 0.5;
            if (display.frameNo % 12 === 0) move.teleport(hero, hero.x % 200, 16 - hero.y);
        };
    });
    // Snapshots alone would give a run of equal places.
    const glides = (_, at) => [1, 2, 3, 4, 5, 6].every((i) => got[at + i]?.[0] > got[at + i - 1]?.[0]);
    await until(blue, `got.some(${glides}) && got.filter(([, y], at) => at && y !== got[at - 1][1]).length > 4`);
    assert.deepEqual(await blue.evaluate("[...new Set(got.map(([, y]) => y))]"), [0, 16]);
});

test("only what is near the camera is seen, unless it is for everywhere", async (t) => {
    const [red, blue] = await pair(t);
    await red.evaluate(() => {
        room.share(added(10, 10, "red", 20_000, 0), "far");
        room.share(added(10, 10, "red", 40_000, 0), "beacon").everywhere = true;
    });
    await logged(blue, "beacon appeared");
    await until(blue, "room.seen('far').length === 0"); // a room shows all until it has heard of the camera
    await blue.evaluate("display.camera.x = 19_900");
    await until(blue, "room.seen('far').length === 1");
});

test("make() gives sprites, and without it a peer's picture is not fetched", async (t) => {
    const [red, blue] = await pair(t);
    const requests = [];
    blue.on("request", (request) => requests.push(request.url()));
    await blue.evaluate(() => {
        const picture = (window.got = display.canvas.toDataURL());
        room.make = ({ kind }) => kind === "sprite" && new Sprite(picture, 8, 8);
    });
    await red.evaluate(() => {
        for (const kind of ["sprite", "plain"]) room.share(added(16, 16, "theirs.png", 5, 5, "image"), kind);
    });
    await logged(blue, "plain appeared");
    assert.ok(await blue.evaluate("(hero = room.seen('sprite')[0]) instanceof Sprite && hero.color === got"));
    assert.deepEqual(await blue.evaluate("[hero.x, hero.width, room.seen('plain')[0].type]"), [5, 16, "rect"]);
    assert.deepEqual(
        requests.filter((url) => !url.startsWith("data:")),
        [],
    );
    assertQuiet(blue);
});

test("values and typed messages arrive, and a late joiner finds the room as it is", async (t) => {
    const [red, blue] = await pair(t);
    const listen = () => void room.on("hit", (...told) => log.push(JSON.stringify([told[0], told[1].name, told[2]])));
    await Promise.all([red, blue].map((page) => page.evaluate(listen)));
    const own = await red.evaluate(() => {
        room.share(added(10, 10, "red"), 7, { big: true });
        for (const [key, value] of Object.entries({ round: 2, map: { rows: [[1]] }, gone: null })) room.set(key, value);
        room.set("gone", undefined);
        room.send("unheard");
        room.send("hit", { by: 3 });
        return room.get("round");
    });
    assert.equal(own, 2);
    await logged(blue, '[{"by":3},"Red",[]]');
    assert.deepEqual(await blue.evaluate("log.filter((line) => / = /.test(line)).slice(0, 2)"), [
        "round = 2",
        'map = {"rows":[[1]]}',
    ]);

    const green = await enter(t, "Green");
    await green.evaluate(listen);
    await logged(green, "7 appeared");
    const state = "[['round', 'map', 'gone'].map((key) => room.get(key)), room.shared(room.seen(7)[0]).data]";
    assert.deepEqual(await green.evaluate(state), [[2, { rows: [[1]] }, undefined], { big: true }]);

    await green.evaluate(() => (room.send("hit", "psst", { to: room.players[0], numbers: [0.1] }), room.send("hit")));
    for (const page of [red, blue]) await logged(page, '[null,"Green",[]]');
    const heard = "log.filter((line) => line[0] === '[')";
    assert.deepEqual(await red.evaluate(heard), ['["psst","Green",[0.1]]', '[null,"Green",[]]']);
    assert.deepEqual(await blue.evaluate(heard), ['[{"by":3},"Red",[]]', '[null,"Green",[]]']);
    [red, blue, green].forEach(assertQuiet);
});

test("the page's address overrides the options, on disk too", async (t) => {
    const query = `?server=${server().socketUrl}&room=named&name=Ann&lag=150&other=1`;
    const ann = await enter(t, "Red", { query, fromDisk: true });
    const bob = await enter(t, "Bob", { room: "named" });
    assert.deepEqual(await bob.evaluate("log"), ["Ann joined", "connected"]);
    await until(ann, () => room.ping >= 100);
    assertQuiet(ann);
});

test("a page may be in two rooms, and one that it leaves takes its components along", async (t) => {
    const red = await enter(t, "Red", { room: "twice" });
    await red.evaluate(() => {
        window.got = Limner.join({ room: "twice", name: "Twin", scene: "other" });
        room.share(added(10, 10, "red"), "hero");
    });
    await until(red, () => got.seen().length === 1);
    assert.deepEqual(await red.evaluate("comm.map(({ scene }) => scene)"), [0, "other"]);
    await red.evaluate("got.leave()");
    await logged(red, "Twin left");
    await until(red, () => got.status === "closed" && comm.length === 1);
    assertQuiet(red);
});
