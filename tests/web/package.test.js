// The npm package, as a project that depends on it sees it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import typescript from "typescript";
import { build, createServer } from "vite";
import { launch, newPage, root, serve, webBuild } from "./support/browser.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const project = fs.mkdtempSync(path.join(os.tmpdir(), "limner package "));
const installed = path.join(project, "node_modules/limner");
const vite = { root: project, configFile: false, logLevel: "silent" };
let browser;

before(async () => {
    fs.cpSync(path.join(root, "tests/web/consumers/vite"), project, { recursive: true });
    const [{ filename }] = JSON.parse(await run(root, "npm", "pack", "--json", "--pack-destination", project));
    await run(project, "npm", "install", "--offline", "--no-audit", `./${filename}`);
    browser = await launch();
});
after(async () => {
    await browser?.close();
    fs.rmSync(project, { recursive: true });
});

async function assertPlays(t, url) {
    const page = await newPage(t, browser);
    await page.goto(url);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "landed at 250 after 1 hit");
    assert.equal(await page.evaluate("typeof Component"), "undefined");
    assert.deepEqual([...page.crashes, ...page.messages.filter((text) => !text.startsWith("[vite] connect"))], []);
    return page;
}

async function assertShares(t, url) {
    const relay = await startServer();
    t.after(relay.close);
    const page = await newPage(t, browser);
    await page.goto(`${url}net.html?server=${relay.socketUrl}`);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "Red's hero at 30 with 3, true");
    assert.deepEqual(page.crashes, []);
}

/** The project, checked in full, with the package's declarations. */
function compile(options) {
    const config = { strict: true, skipLibCheck: false, types: [], lib: ["es2022", "dom"], ...options };
    const { options: parsed } = typescript.convertCompilerOptionsFromJson(config, project);
    return typescript.createProgram(
        ["game.ts", "net.ts", "tools.ts"].map((name) => path.join(project, name)),
        { ...parsed, skipDefaultLibCheck: true },
    );
}

test("it holds the classic script and the licences, and brings no other package", () => {
    const classic = createRequire(path.join(project, "game.ts")).resolve("limner/limner.js");
    assert.ok(fs.readFileSync(classic).equals(fs.readFileSync(path.join(webBuild, "limner.js"))));
    assert.deepEqual(fs.readdirSync(installed).sort(), ["LICENSE", "README.md", "dist", "licenses", "package.json"]);
    assert.deepEqual(fs.readdirSync(path.dirname(installed)).sort(), [".package-lock.json", "limner"]);
});

for (const [module, moduleResolution] of [
    ["es2022", "bundler"],
    ["nodenext", "nodenext"],
])
    test(`a strict project type-checks under ${moduleResolution} resolution`, () => {
        const faults = typescript.getPreEmitDiagnostics(compile({ module, moduleResolution }));
        assert.equal(typescript.formatDiagnostics(faults, typescript.createCompilerHost({})), "");
    });

test("Vite builds games that play, and the modules' names are those declared", async (t) => {
    const input = ["index.html", "net.html", "tools.html"].map((name) => path.join(project, name));
    await build({ ...vite, build: { rollupOptions: { input } } });
    const server = await serve(path.join(project, "dist"));
    t.after(server.close);
    const page = await assertPlays(t, server.url);
    await assertShares(t, server.url);
    const tested = await newPage(t, browser);
    await tested.goto(`${server.url}tools.html`);
    await tested.waitForFunction(() => document.title === "at 40, and true");

    const program = compile({ module: "nodenext" });
    const checker = program.getTypeChecker();
    for (const [file, loaded] of Object.entries({ "game.ts": page, "tools.ts": tested })) {
        const { statements } = program.getSourceFile(path.join(project, file));
        const everything = statements[0].importClause.namedBindings.name;
        const declared = checker.getTypeAtLocation(everything).getProperties();
        assert.deepEqual(declared.map(({ name }) => name).sort(), await loaded.evaluate("exported.sort()"));
    }
});

test("Vite's development server plays them too", async (t) => {
    const server = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0, hmr: false, watch: null } });
    t.after(() => server.close());
    await server.listen();
    await assertPlays(t, server.resolvedUrls.local[0]);
    await assertShares(t, server.resolvedUrls.local[0]);
});
