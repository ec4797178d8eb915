// `limner-server --serve` on the folders that people really have, in a browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { assertQuiet } from "./support/browser.js";
import { fixture, mustExport, useExportedPages, useProjects } from "./support/export.js";
import { prefix } from "./support/prefix.js";
import { run } from "./support/process.js";
import { startServer, stockServer } from "./support/server.js";

const makeProject = useProjects();
const { open, bothWays } = useExportedPages();
const tile = fixture("games/assets/sets/quarts@2x 100%.png");
const icon = '<!doctype html><link rel="icon" href="data:,">';

async function serve(t, folder, program = path.join(prefix, "bin/limner-server")) {
    const server = await startServer(["--serve", folder], program);
    t.after(server.close);
    return server;
}

async function assertTitle(page, title) {
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), title);
    assertQuiet(page);
}

test("a Limn folder that builds its names plays with no engine of its own, served and exported", async (t) => {
    const project = makeProject({
        "index.html": `${icon}<body><script src="epic.js"></script><script src="game.js"></script>`,
        "game.js": `const display = new Display(), n = 1;
            const sizeOf = async (path) => (await (await fetch(path)).blob()).size;
            Promise.all(["img/" + n + ".png", \`tile\${n}.png\`, \`levels/\${n}.txt\`].map(sizeOf))
                .then((sizes) => (document.title = sizes));`,
        "img/1.png": tile,
        "tile1.png": tile,
        "levels/1.txt": "###",
        "photo.png": tile,
    });
    const title = `${tile.length},${tile.length},3`;
    for (const program of [undefined, stockServer]) {
        const server = await serve(t, project, program);
        await assertTitle(await open(t, server.url), title);
        assert.equal((await fetch(`${server.url}photo.png`)).status, 404);
        assert.equal((await fetch(`${server.url}limner-engine.mjs`)).headers.get("Content-Encoding"), "gzip");
        assert.match(server.log(), /Left out: \\"photo.png\\"/);
    }
    assert.match(mustExport(project, "--web", "out").stdout, /^Left out: "photo.png"\./m);
    await bothWays(t, path.join(project, "out"), (page) => assertTitle(page, title));
});

for (const [assetsDir, base] of [
    ["assets", "/"],
    ["static", "./"],
])
    test(`Vite's dist/ plays with its chunks in ${assetsDir}/, though git ignores it`, async (t) => {
        const project = makeProject({
            ".gitignore": "dist\n",
            "index.html": `${icon}<script type="module" src="main.js"></script>`,
            "main.js": "import(`./levels/${location.hash.length}.js`)",
            "levels/0.js": `import "./0.css"; import hero from "../hero.png";
                const sizeOf = async (path) => (await (await fetch(path)).blob()).size;
                const sizes = await Promise.all([hero, "/words/" + location.hash.length + ".txt"].map(sizeOf));
                document.title = [sizes, getComputedStyle(document.body).color];`,
            "levels/0.css": "body { color: red; background: url(../sky.png) }",
            "levels/1.js": "console.log(1)",
            "hero.png": tile,
            "sky.png": fixture("../../templates/assets/blank/coin.png"),
            "public/words/0.txt": "word",
        });
        await run(project, "git", "init", "--quiet");
        const options = { assetsDir, assetsInlineLimit: 0, target: "es2022" };
        await build({ root: project, base, configFile: false, logLevel: "silent", build: options });
        const server = await serve(t, path.join(project, "dist"));
        await assertTitle(await open(t, server.url), `${tile.length},4,rgb(255, 0, 0)`);
        assert.equal(server.log(), "");
    });

test("the id that an export makes is kept, and is in the page however that is given", async (t) => {
    const project = makeProject({
        "index.html": `${icon}<script>document.title = document.querySelector("meta[name=limner-id]").content</script>`,
    });
    mustExport(project, "--web", "out");
    const line = fs.readFileSync(path.join(project, ".limner-id"), "utf8");
    assert.match(line, /^[a-z0-9]{20}\n$/);
    fs.writeFileSync(path.join(project, ".limner-id"), `\ufeff${line.trim()}\r\n`);
    mustExport(project, "--web", "out");
    for (const folder of [project, path.join(project, "out")])
        await assertTitle(await open(t, (await serve(t, folder)).url), line.trim());

    fs.writeFileSync(path.join(project, ".limner-id"), "<<<<<<< HEAD");
    assert.match(mustExport(project, "--web", "out").stderr, /".limner-id" is not one line.*no lasting id/);
    assert.equal(fs.readFileSync(path.join(project, ".limner-id"), "utf8"), "<<<<<<< HEAD");
});

test("games with no id that are served at one address in turn keep their own saves", async (t) => {
    const game = (title) =>
        makeProject({ "index.html": `${icon}<title>${title}</title><script src="limner.js"></script>` });
    const [snake, pong] = [game("Snake"), game("Pong")];
    let page, port;
    async function addToBest(folder, points) {
        const server = await startServer(
            ["--serve", folder, "--port", `${port ?? 0}`],
            path.join(prefix, "bin/limner-server"),
        );
        t.after(server.close);
        port = server.port;
        if (page) await page.reload();
        page ??= await open(t, server.url);
        const best = await page.evaluate(
            `Limner.save.set("best", Limner.save.number("best") + ${points}), Limner.save.number("best")`,
        );
        await server.close();
        return best;
    }
    assert.deepEqual([await addToBest(snake, 900), await addToBest(pong, 7), await addToBest(snake, 1)], [900, 7, 901]);
    fs.writeFileSync(path.join(snake, ".limner-id"), "k3y");
    assert.equal(await addToBest(snake, 1), 902);
});

test("a page that names the scripts of an older Limner plays, and the log says what to change", async (t) => {
    const project = makeProject({
        "index.html": `${icon}<script src="limner-dev.js"></script><script src="limner-net.js"></script>
            <script>document.title = typeof Limner.join</script>`,
    });
    const server = await serve(t, project);
    const page = await open(t, server.url);
    assert.deepEqual([await page.title(), page.crashes], ["function", []]);
    assert.match(server.log(), /names limner-net.js, but limner.js now has multiplayer. Remove that <script> tag/);
});

test("the author of a TypeScript project is told to serve its export", async (t) => {
    const project = makeProject({ "index.html": '<script type="module" src="game.ts"></script>', "game.ts": "" });
    const server = await serve(t, project);
    await fetch(server.url);
    assert.match(server.log(), /no browser runs TypeScript. Serve what `limner export --web` makes/);
});
