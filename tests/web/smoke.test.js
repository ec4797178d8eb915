// A C++ game's page and a multiplayer room in a few pages, which is as many as Firefox and WebKit can afford in CI.
/* global room, added */
import assert from "node:assert/strict";
import { test } from "node:test";
import { probe, stateAfter, useBrowser } from "./games/player.js";
import { assertQuiet } from "./support/browser.js";
import { until, useRelay } from "./support/relay.js";

const { play } = useBrowser();
const { enter } = useRelay();

for (const renderer of ["gl", "cpu"])
    test(`a C++ game draws by ${renderer}, and reads the keyboard and the mouse`, async (t) => {
        const page = await play(t, `${probe}?renderer=${renderer}`);
        await page.keyboard.press("z");
        await page.keyboard.down("-");
        await page.mouse.click(200, 100);
        const state = await stateAfter(page);
        await page.keyboard.up("-");
        const { presses, minus, clicks, mouseX, mouseY } = state;
        assert.deepEqual([state.renderer, presses, minus, clicks, mouseX, mouseY], [renderer, 1, 1, 1, 200, 100]);
        assert.equal((await page.picture()).count("#ff0000"), 100);
        assertQuiet(page);
    });

test("two players join a room, and one sees what the other shares", async (t) => {
    const [red, blue] = [await enter(t, "Red"), await enter(t, "Blue")];
    await red.evaluate(() => void room.share(added(10, 10, "red", 40, 50), "hero"));
    await until(blue, () => room.seen("hero").length === 1);
    const seen = await blue.evaluate(() => [room.players.map(({ name }) => name), room.seen("hero")[0].x]);
    assert.deepEqual(seen, [["Red", "Blue"], 40]);
    [red, blue].forEach(assertQuiet);
});
