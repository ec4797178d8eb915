// What a game reads of data that a stranger has sent.
/* global room, added, got */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertQuiet } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { enter } = useRelay();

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
