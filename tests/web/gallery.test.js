// The page that `scripts/run --gallery` serves.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Picture } from "./games/player.js";
import { assertQuiet, launch, newPage, root, webBuild } from "./support/browser.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const site = path.join(webBuild, "gallery");
const examples = path.join(root, "examples");
const wide = { viewport: { width: 1000, height: 500 } };
let browser, server;

before(async () => ([browser, server] = await Promise.all([launch(), startServer(["--serve", site])])));
after(() => Promise.all([browser.close(), server.close()]));

async function visit(t, address, options = wide) {
    const page = await newPage(t, browser, options);
    page.on("response", (response) => response.status() < 400 || page.crashes.push(`${response.url()} is missing`));
    await page.goto(new URL(address, server.url).href);
    return page;
}

/** The example's frame, once it has a canvas. */
async function gameOf(page, id) {
    const frame = await (await page.waitForSelector(`iframe[src="play/${id}/"]`)).contentFrame();
    await frame.locator("canvas").first().waitFor();
    await frame.waitForLoadState();
    return frame;
}

async function untilPlayers(count) {
    const players = async () => {
        const figures = (await (await fetch(`${server.url}metrics`)).text()).match(/(?<=^limner_players\S* )\d+/gm);
        return figures.reduce((sum, figure) => sum + Number(figure), 0);
    };
    for (const deadline = Date.now() + 60_000; (await players()) !== count; await setTimeout(50))
        assert.ok(Date.now() < deadline, `the server never had ${count} players`);
}

const shownText = (page) => page.locator("#code").textContent();
const textOf = (...names) => fs.readFileSync(path.join(examples, ...names), "utf8").trimEnd();

test("a wrong flag is refused before anything is built", async () => {
    for (const flags of [["--port"], ["--port", "70000"], ["--port", "x"], ["hello"]])
        await assert.rejects(run(root, "scripts/run", "--gallery", ...flags), { code: 2, stderr: /only --port N/ });
});

test("each example starts beside its coloured source, in place of the one before", async (t) => {
    const mains = fs
        .readdirSync(examples, { recursive: true })
        .filter((name) => /^([^/]+\/main\.cpp|js\/[^/]+\/game\.js)$/.test(name));
    const page = await visit(t, "#hello");
    await gameOf(page, "hello");
    assert.equal(await page.locator("#examples a").count(), mains.length);
    for (const main of mains) {
        const id = path.dirname(main);
        await page.locator(`#examples a[href="#${id}"]`).click();
        await gameOf(page, id);
        assert.equal(page.frames().length, 2);
        assert.equal(await shownText(page), textOf(main));
        assert.ok((await page.locator("#code .hljs-keyword").count()) > 0);
    }
    assertQuiet(page);
});

test("the multiplayer games connect, and leave when another is chosen", async (t) => {
    for (const id of ["arena", "js/snowball"]) {
        await untilPlayers(0);
        const page = await visit(t, `#${id}`);
        await untilPlayers(1);
        await page.locator('#examples a[href="#js/hello"]').click();
        await untilPlayers(0);
    }
});

test("the arena shows the rules and the room that limner-server shares", async (t) => {
    const page = await visit(t, "#arena");
    for (const name of ["rules.cpp", "room.cpp"]) {
        await page.getByRole("link", { name }).click();
        await page.getByText(`src/stock/arena/${name}`).waitFor();
        assert.equal(await shownText(page), textOf("../src/stock/arena", name));
    }
});

test("the explorer's small canvas fills its pane", async (t) => {
    const page = await visit(t, "#explorer", { viewport: { width: 700, height: 900 } });
    const canvas = (await gameOf(page, "explorer")).locator("canvas");
    for (let looks = 0; ; ++looks) {
        const picture = Picture.fromPng(await canvas.screenshot());
        const isLit = (...levels) => levels.some((level) => level > 60);
        if (picture.count(isLit) > 20_000)
            return assert.ok(picture.bounds(isLit).width > picture.width - 4 && picture.width > 600);
        assert.ok(looks < 100, "it never showed");
    }
});

test("the tools are on in both languages", async (t) => {
    for (const id of ["hello", "js/hello"]) {
        const game = await gameOf(await visit(t, `#${id}`), id);
        assert.equal(await game.locator("head meta[name=limner-tools]").count(), 1);
    }
});

test("keys reach the game while it has the focus, and then scroll nothing", async (t) => {
    const page = await visit(t, "#js/hello", { viewport: { width: 500, height: 400 } });
    const game = await gameOf(page, "js/hello");
    await game.evaluate(() => addEventListener("keyup", (event) => (window.heard ??= []).push(event.key)));
    await page.locator("#hint").waitFor({ state: "hidden" });
    await page.keyboard.down("ArrowLeft");
    await page.keyboard.press("Space");
    await game.waitForFunction("ball.x < 100");
    await page.keyboard.up("ArrowLeft");
    assert.equal(await page.evaluate("scrollY"), 0);

    await page.locator("#sheet").click();
    await page.locator("#hint").waitFor();
    await page.keyboard.press("a");
    await page.locator("#screen").click();
    await page.keyboard.press("b");
    assert.deepEqual(await game.evaluate("heard"), [" ", "ArrowLeft", "b"]);
});

test("a link leads to a line, and reading other files leaves the game running", async (t) => {
    const page = await visit(t, "#js/swarm/game.js:150");
    const game = await gameOf(page, "js/swarm");
    const [mark, number] = await Promise.all(
        ["#mark", "#numbers a >> nth=149"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(Math.abs(mark.y - number.y) < 1 && mark.y > 0 && mark.y < wide.viewport.height);

    await page.getByRole("link", { name: "index.html" }).click();
    await page.getByText("examples/js/swarm/index.html").waitFor();
    assert.equal(await shownText(page), textOf("js/swarm/index.html"));
    await page.goBack();
    await page.locator("#mark").waitFor();
    assert.ok(!game.isDetached());

    for (const [stale, shown] of [
        ["#hello/gone.cpp:3", "hello/main.cpp"],
        ["#js/hello/game.js:9999", "js/hello/game.js"],
        ["#%zz", "platformer/main.cpp"],
    ]) {
        await page.goto(server.url + stale);
        await page.getByText(`examples/${shown}`).waitFor();
        assert.ok(await page.locator("#mark").isHidden());
    }
    assertQuiet(page);
});

test("on a phone the game fits the screen, and the source is under it", async (t) => {
    const viewport = { width: 360, height: 640 };
    const page = await visit(t, "#js/hello", { viewport, isMobile: true, hasTouch: true });
    await gameOf(page, "js/hello");
    const parts = ["iframe", "#reader", "#examples [aria-current]"];
    const [game, reader, chosen] = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), viewport.width);
    assert.ok(game.width > 320 && game.y + game.height <= Math.min(viewport.height, reader.y));
    assert.ok(chosen.x >= 0 && chosen.x + chosen.width <= viewport.width);
});

test("a new folder appears by itself, and its names and text stay text", async (t) => {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner gallery "));
    t.after(() => fs.rmSync(folder, { recursive: true }));
    const name = "<i>été #1: 50%";
    const code = '// Drops <img src=x onerror="alert(1)">\n// &amp; more.\nconst end = "</script></code><b>";';
    const game = path.join(folder, "examples/js", name);
    fs.mkdirSync(game, { recursive: true });
    fs.writeFileSync(path.join(folder, "examples/gallery.json"), "{}");
    fs.writeFileSync(path.join(game, "game.js"), `\ufeff${code.replaceAll("\n", "\r\n")}\r\n`);
    fs.writeFileSync(path.join(game, "index.html"), "<link rel=icon href=data:,><canvas></canvas>");
    fs.writeFileSync(path.join(game, "<u> ?.js"), "other");
    fs.cpSync(site, path.join(folder, "site"), { recursive: true, filter: (from) => from !== path.join(site, "play") });
    await run(folder, "node", path.join(webBuild, "examples/gallery.cjs"), "examples", "examples", "site");

    const host = await startServer(["--serve", path.join(folder, "site")]);
    t.after(host.close);
    const page = await visit(t, host.url);
    await gameOf(page, `js/${encodeURIComponent(name)}`);
    assert.equal(await page.locator("h1").textContent(), name);
    assert.equal(await page.locator("#about").textContent(), 'Drops <img src=x onerror="alert(1)"> &amp; more.');
    assert.equal(await shownText(page), code);
    await page.getByRole("link", { name: "<u> ?.js" }).click();
    await page.getByText(`examples/js/${name}/<u> ?.js`).waitFor();
    assertQuiet(page);
});
