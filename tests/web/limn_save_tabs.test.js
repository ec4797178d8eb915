// Saves across tabs, games, uploads and versions of the engine.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { assertQuiet, launch, newPage, root, serve } from "./support/browser.js";
import { scratchFolder, write } from "./support/command.js";
import { script } from "./support/limn.js";

/** What limner.js stored when a save was one item. */
const oldItems = JSON.parse(fs.readFileSync(path.join(root, "tests/saves/version-1-local-storage.json"), "utf8"));
const folder = scratchFolder();
let browser, server;
before(async () => {
    write(folder, { "limner.js": fs.readFileSync(script), "empty.html": "" });
    [browser, server] = await Promise.all([launch(), serve(folder)]);
});
after(async () => {
    await Promise.all([browser.close(), server.close()]);
    fs.rmSync(folder, { recursive: true });
});

/** Puts a game in a folder of the site, and goes there. */
async function visit(page, name, { title, id, code = "", ending = "" } = {}) {
    const head = `${title ? `<title>${title}</title>` : ""}${id ? `<meta name="limner-id" content="${id}">` : ""}`;
    const html = `<meta charset="utf-8">${head}<script src="/limner.js"></script><script>${code}</script>`;
    write(folder, { [`${name}/index.html`]: html });
    await page.goto(`${server.url}${name}/${ending}`);
    return page;
}

const anotherTab = async (page, ...game) => visit(await page.context().newPage(), ...game);
const saveOf = (page) =>
    page.evaluate(() => Object.fromEntries(Limner.save.keys().map((key) => [key, Limner.save.text(key)])));
const set = (page, values) =>
    page.evaluate((values) => Object.entries(values).forEach((pair) => Limner.save.set(...pair)), values);
const sees = (page, key, text) => page.waitForFunction(([k, text]) => Limner.save.text(k) === text, [key, text]);

async function withOldSaves(t) {
    const page = await newPage(t, browser);
    await page.goto(`${server.url}empty.html`);
    await page.evaluate((items) => void Object.assign(localStorage, items), oldItems);
    return page;
}

test("two tabs see each other's writes and removals, and a value that one had before is stored again", async (t) => {
    const a = await visit(await newPage(t, browser), "game");
    await set(a, { best: 5, level: 1 });
    const b = await anotherTab(a, "game");
    await sees(b, "level", "1");
    await set(b, { level: 7, best: 1000 });
    await sees(a, "best", "1000");
    await set(a, { level: 1 });
    await sees(b, "level", "1");
    await b.evaluate(() => Limner.save.remove("level"));
    await sees(a, "level", "");
    assert.deepEqual(await saveOf(a), { best: "1000" });
    assertQuiet(a);
});

test("no key is lost when two tabs write at once, from the very first write", async (t) => {
    const a = await visit(await newPage(t, browser), "game");
    const b = await anotherTab(a, "game");
    const writeKeys = async (name) => {
        for (let i = 0; i < 100; ++i) {
            for (const part of ["x", "y/é🎲"]) Limner.save.set(name + i + part, i);
            await new Promise((resume) => setTimeout(resume));
        }
    };
    await Promise.all([a.evaluate(writeKeys, "a"), b.evaluate(writeKeys, "b")]);
    for (const page of [a, b, await anotherTab(a, "game")])
        await page.waitForFunction(() => Limner.save.keys().length === 400);
});

test("changing a key writes its item alone", async (t) => {
    const page = await visit(await newPage(t, browser), "game", { id: "abc" });
    await set(page, { world: "x".repeat(200_000), score: 1 });
    const written = await page.evaluate(() => {
        const sizes = [];
        Storage.prototype.setItem = (name, item) => sizes.push([name, item.length]);
        Limner.save.set("score", 2);
        Limner.save.flush();
        return sizes;
    });
    assert.deepEqual(written, [["limner/abc/save:score", 9]]);
});

test("a frame's changes are all there or none is, wherever the tab is killed", async (t) => {
    const page = await visit(await newPage(t, browser), "game");
    for (let calls = 0; calls <= 5; ++calls) {
        await set(page, { a: "old", gone: "old", z: "old" });
        await page.evaluate((left) => {
            for (const name of ["setItem", "removeItem"]) {
                const real = Storage.prototype[name];
                Storage.prototype[name] = (...values) => left-- > 0 && real.apply(localStorage, values);
            }
            Limner.save.set("a", "new");
            Limner.save.remove("gone");
            Limner.save.set("z", "new");
        }, calls);
        await page.reload();
        assert.deepEqual(await saveOf(page), calls ? { a: "new", z: "new" } : { a: "old", gone: "old", z: "old" });
    }
});

test("when the site's storage is full, none of a frame's changes is stored, and they go with the next", async (t) => {
    const page = await visit(await newPage(t, browser), "game");
    await set(page, { a: "old", z: "old" });
    await page.evaluate(() => {
        for (let size = 2 ** 23; size >= 2 ** 10; size /= 2) {
            try {
                localStorage[`filler ${size}`] = "x".repeat(size);
            } catch {
                // A smaller one may fit.
            }
        }
    });
    await set(page, { a: "new", z: "n".repeat(5000) });
    assert.deepEqual(await saveOf(await anotherTab(page, "game")), { a: "old", z: "old" });
    assert.match(page.messages.join("\n"), /^limner: cannot write the save .*quota/);

    await page.evaluate(() => localStorage.clear()); // and so all of it is written again
    await set(page, { b: 1 });
    await page.reload();
    assert.deepEqual(await saveOf(page), { a: "new", b: "1", z: "n".repeat(5000) });
});

test("games with no id go by their paths, and never by their titles", async (t) => {
    const page = await newPage(t, browser);
    await set(await visit(page, "snake", { title: "Document" }), { best: 900 });
    assert.deepEqual(await saveOf(await visit(page, "tetris", { title: "Document" })), {});
    assert.deepEqual(await saveOf(await visit(page, "snake", { title: "2", ending: "index.html" })), { best: "900" });
});

test("a page's limner-id takes over the save of its path, outlasts an upload, and yields to the code's", async (t) => {
    const page = await newPage(t, browser);
    await set(await visit(page, "upload1"), { best: 900 });
    assert.deepEqual(await saveOf(await visit(page, "upload1", { id: "abc" })), { best: "900" });
    assert.deepEqual(await saveOf(await visit(page, "upload2", { id: "abc", title: "New" })), { best: "900" });
    assert.deepEqual(await saveOf(await visit(page, "upload2", { id: "abc", code: "Limner.id = 'own'" })), {});
});

test("an old save under a title is copied, and a clear neither brings it back nor takes it from another game", async (t) => {
    const page = await withOldSaves(t);
    const whole = { "a/b:c": "true", best: "1200", name: "Zoë 🎲" };
    const title = "Old Café";
    assert.deepEqual(await saveOf(await visit(page, "snake", { title })), whole);
    assert.deepEqual(await saveOf(await visit(page, "snake", { title: "A new title" })), whole);
    await visit(page, "tetris", { title, code: "Limner.save.clear()" });
    assert.deepEqual(await saveOf(await visit(page, "tetris", { title })), {});
    assert.deepEqual(await saveOf(await visit(page, "pong", { title, id: "abc" })), whole);
    assert.deepEqual(await saveOf(await visit(page, "pong", { title, code: "Limner.id += ' slot 2'" })), { best: "2" });
    assert.deepEqual(await saveOf(await visit(page, "own", { title, id: "xyz", code: "Limner.id = 'xyz'" })), {});
    assertQuiet(page);
});

test("old saves under a path and under an id open whole, and keep their keys through a change", async (t) => {
    const page = await withOldSaves(t);
    assert.deepEqual(await saveOf(await visit(page, "untitled", { id: "abc" })), { best: "4" });
    await visit(page, "game", { code: "Limner.id = 'own id'" });
    assert.deepEqual(await saveOf(page), { best: "3", gone: "1", name: "Al" });
    await page.evaluate(() => (Limner.save.set("best", 9), Limner.save.remove("gone")));
    await page.reload();
    assert.deepEqual(await saveOf(page), { best: "9", name: "Al" });
    assertQuiet(page);
});
