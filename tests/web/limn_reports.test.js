// However much a game reports, its errors still show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { usePages } from "./support/limn.js";

const { open } = usePages(["--js-flags=--wasm-max-mem-pages=256"]);
const count = (page, pattern) => page.messages.filter((line) => pattern.test(line)).length;

test("a flood is cut short and counted, and hides no other report or exception", async (t) => {
    const page = await open(
        t,
        `const display = new Display();
        display.start();
        const box = new Component(9, 9, "red");
        const made = (c = new Component()) => (display.add(c), c);
        function update() {
            if (display.frameNo === 1) {
                for (let i = 0; i < 1000; ++i) box.color = "rgb(" + i + ",0)";
                box.color = "blu";
                for (let i = 0; i < 300; ++i) Limner.tween(made(), { x: i }, 1, { onDone() { throw Error("noise " + i); } });
            }
            if (display.frameNo === 4) missingFunction();
            if (display.frameNo === 5) throw "plain text";
        }`,
    );
    await page.waitForFunction(() => display.frameNo > 6);
    await page.evaluate(() => dispatchEvent(new Event("pagehide")));
    assert.deepEqual(
        [/"blu"/, /missingFunction/, /plain text/].map((pattern) => count(page, pattern)),
        [1, 1, 1],
    );
    const skipped = (noun) => Number(RegExp(`skipped (\\d+) more ${noun}`).exec(page.messages.join())[1]);
    const [colours, noise] = [count(page, /^limner: (?!skipped).*"rgb/), count(page, /^Error: noise/)];
    assert.ok(colours < 60 && noise < 60);
    assert.deepEqual([colours + skipped("reports"), noise + skipped("exceptions")], [1000, 300]);
});

test("running out of memory is an error in words", async (t) => {
    const page = await open(
        t,
        `const display = new Display();
        display.start();
        function update() {
            display.stop();
            for (;;) display.add(new Component(9, 9, "red"));
        }`,
    );
    await page.waitForFunction(() => display.frameNo > 0);
    assert.match(page.messages[0], /^Error: out of memory/);
});
