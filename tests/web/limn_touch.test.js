import assert from "node:assert/strict";
import { test } from "node:test";
import { ticks, usePages } from "./support/limn.js";

const { open } = usePages();

test("a finger that slides goes on pressing, on a canvas whose style the game has replaced", async (t) => {
    const game = `const display = new Display();
        display.start(400, 400);
        display.canvas.style.cssText = "margin-bottom: 2000px";`;
    const page = await open(t, game, { hasTouch: true });
    const devTools = await page.context().newCDPSession(page); // Playwright can only tap
    async function touch(type, ...touchPoints) {
        await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
        await ticks(page, 3);
        return page.evaluate("[display.x, display.y, scrollY]");
    }
    await touch("touchStart", { x: 100, y: 300 });
    for (const y of [270, 200, 100]) assert.deepEqual(await touch("touchMove", { x: 100, y }), [100, y, 0]);
    assert.deepEqual(await touch("touchEnd"), [false, false, 0]);
});
