// The dungeon's co-op, played with real keys on its JavaScript room, and alone in the page.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { assertQuiet, launch, newPage, root, webBuild } from "./support/browser.js";
import { scratchFolder } from "./support/command.js";
import { startServer } from "./support/server.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function host(t, ...flags) {
    const folder = scratchFolder();
    const site = path.join(webBuild, "examples/js/dungeon");
    const server = await startServer(["--serve", site, "--database", path.join(folder, "data.sqlite"), ...flags]);
    t.after(() => server.close().then(() => fs.rmSync(folder, { recursive: true })));
    return server;
}

async function join(t, server, name) {
    const page = await newPage(t, browser, { viewport: { width: 320, height: 180 } });
    page.until = (condition) => page.waitForFunction(condition, null, { polling: 50, timeout: 180_000 });
    await page.goto(`${server.url}?name=${name}`);
    await page.evaluate(async () => {
        Object.assign(window, await import("./setup.js"), { coOp: await import("./co_op.js") });
    });
    for (const [scene, keys] of [
        ["title", ["ArrowUp", "Enter"]],
        ["co-op", ["Enter"]],
    ]) {
        await page.until(`display.scenes.current === "${scene}" && !display.scenes.changing`);
        for (const key of keys) await page.keyboard.press(key);
    }
    await page.until("coOp.client?.body");
    return page;
}

/** Swings until one enemy is slain. */
async function fight(page) {
    for (const end = Date.now() + 120_000; !(await page.evaluate("coOp.client.me.score > 0"));) {
        assert.ok(Date.now() < end, "nothing was slain");
        await page.keyboard.press("Space", { delay: 100 });
    }
}

test("two hold the hall at 150 ms, and when it falls their scores are on the leaderboard", async (t) => {
    const server = await host(t, "--rooms", path.join(root, "examples/js/dungeon/server"), "--lag", "150");
    const [ada, sam] = [await join(t, server, "Ada"), await join(t, server, "Sam")];
    await sam.keyboard.down("ArrowLeft");
    await ada.until("coOp.client.player(2)?.body?.x < 110");
    await sam.keyboard.up("ArrowLeft");
    await fight(ada);
    await ada.until("coOp.client.value('over')");
    const { scores } = await (await fetch(`${server.url}storage/leaderboard?game=siege&board=slain`)).json();
    assert.deepEqual(
        scores.map(({ name, score }) => [name, score > 0]),
        [
            ["Ada", true],
            ["Sam", false],
        ],
    );
    await ada.until("!coOp.client.value('over') && coOp.client.me.score === 0");
    for (const key of ["Escape", "ArrowUp", "Enter"]) await sam.keyboard.press(key, { delay: 100 });
    await ada.until("coOp.client.players.length === 1");
    [ada, sam].forEach(assertQuiet);
    assert.doesNotMatch(server.log(), /"error"/);
});

test("on a server that has no such room, the page runs it", async (t) => {
    const page = await join(t, await host(t), "Ada");
    assert.ok(await page.evaluate("coOp.client.isAlone"));
    await fight(page);
    assert.deepEqual(page.crashes, []);
});
