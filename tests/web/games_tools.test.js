// A C++ game's saves, recordings and overlay in the browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { probe, useBrowser } from "./games/player.js";
import { assertQuiet, root } from "./support/browser.js";
import { run } from "./support/process.js";

const { play } = useBrowser();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner réplays "));
after(() => fs.rmSync(folder, { recursive: true }));
const viewport = { width: 640, height: 400 };

async function reload(page) {
    await page.reload();
    await page.locator("#progress").waitFor({ state: "hidden" });
    return page.title();
}

test("a save is there after a reload at once, and a damaged one is reported and kept", async (t) => {
    const page = await play(t, `${probe}?scene=visits`, { realTime: true });
    assert.equal(await reload(page), "2");
    assert.equal(await reload(page), "3");
    assertQuiet(page);

    const name = `limner/@/${probe}/save:visits`;
    const cut = await page.evaluate((name) => (localStorage[name] = localStorage[name].slice(0, -3)), name);
    assert.equal(await reload(page), "1");
    assert.match(page.messages.join("\n"), /cannot load the save .*"visits" is damaged[^]*kept as .*damaged-1/);
    assert.equal(await page.evaluate((name) => localStorage[name], name.replace(":visits", ".damaged-1")), cut);
    assert.equal(await reload(page), "2");
});

test("where storage is refused, the game says so and plays", async (t) => {
    const refuse = () =>
        Object.defineProperty(window, "localStorage", {
            get() {
                throw Error("Access is denied");
            },
        });
    const page = await play(t, `${probe}?scene=visits`, { prepare: (page) => page.addInitScript(refuse) });
    assert.equal(await page.showFrames(3), "1");
    assert.match(page.messages.join("\n"), /cannot load the save .*denied[^]*cannot write the save .*denied/);
});

for (const [example, flags] of [["hello"], ["sprites", "&count=300&spin"], ["shooter"]]) {
    test(`${example}, recorded in the browser, replays on the desktop`, async (t) => {
        const page = await play(t, `examples/${example}/?record=run${flags ?? ""}`, { viewport });
        await page.keyboard.press("Enter");
        for (const key of ["ArrowRight", "Space", "ArrowLeft"]) {
            await page.keyboard.down(key);
            await page.mouse.click(101, 307);
            await page.showFrames(5, 200);
        }
        const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button").last().click()]);
        assert.equal(download.suggestedFilename(), "run.replay");
        await download.saveAs(path.join(folder, "run.replay"));
        assertQuiet(page);

        const game = path.join(root, "build/test/examples", example, example);
        const replay = 'SDL_AUDIODRIVER=dummy "$0" --headless --replay run.replay 2>&1';
        assert.match(await run(folder, "sh", "-c", replay, game), /^limner: replayed 181 of 181 ticks, each as/);
    });
}

for (const example of ["explorer", "platformer", "shooter"]) {
    test(`${example}'s play-through, recorded on the desktop, replays in the browser`, async (t) => {
        async function prepare(page) {
            const file = path.join(root, `tests/examples/playthroughs/${example}.replay`);
            await page.route("**/assets/all.replay", (route) => route.fulfill({ path: file }));
            await page.route("**/game.json", async (route) => {
                const json = await (await route.fetch()).json();
                json.assets["all.replay"] = 1;
                await route.fulfill({ json });
            });
        }
        const page = await play(t, `examples/${example}/?headless&replay=all.replay`, { prepare });
        await page.showFrames(20_000);
        await page.getByText("The game has ended.").waitFor();
        assert.match(page.messages.join("\n"), /^limner: replayed (\d{4,}) of \1 ticks, each as it was recorded$/);
    });
}

test("with the tools on, F3 shows the overlay and not the browser's search, and F8 holds the game", async (t) => {
    const addTag = async (route) => {
        const response = await route.fetch();
        const body = (await response.text()).replace("<title>", '<meta name="limner-tools">$&');
        await route.fulfill({ response, body });
    };
    const page = await play(t, "examples/hello/", { viewport, prepare: (page) => page.route("**/hello/", addTag) });
    await page.evaluate(() => addEventListener("keydown", (event) => (window.taken = event.defaultPrevented)));
    const before = await page.picture();
    await page.keyboard.press("F3");
    assert.ok(await page.evaluate(() => window.taken));
    await page.keyboard.press("F8");
    await page.showFrames(20);
    const paused = await page.picture();
    assert.ok(paused.differenceFrom(before, 8) > 0.03);
    assert.ok(Math.abs(paused.bounds("#ffd700").y - before.bounds("#ffd700").y) <= 2);
    assertQuiet(page);
});
