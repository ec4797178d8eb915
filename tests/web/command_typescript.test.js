// TypeScript projects in `limner new`, `run` and `export`, and the types that an editor finds in a new project.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { afterEach, before, beforeEach, test } from "node:test";
import typescript from "typescript";
import { assertQuiet } from "./support/browser.js";
import { finish, scratchFolder, start, write } from "./support/command.js";
import { assertRefused, mustExport, useExportedPages } from "./support/export.js";
import { installPrefix } from "./support/prefix.js";
import { run } from "./support/process.js";

const { open, bothWays } = useExportedPages();
let outside, project;
before(installPrefix);
beforeEach(() => (project = path.join((outside = scratchFolder()), "Zoë's game")));
afterEach(() => fs.rmSync(outside, { recursive: true }));

async function make(t, language, template = "blank", files = {}) {
    const { status, stderr } = await finish(t, outside, ["new", project, "--lang", language, "--template", template]);
    assert.deepEqual([status, stderr], [0, ""]);
    write(project, files);
}

const headless = (t, flags = [], how = {}) =>
    finish(t, project, ["run", "--port", "0", "--", "--frames", "5", ...flags], how);

/** The project as an editor sees it, given its tsconfig.json or jsconfig.json. */
function languageService(config) {
    const { sys } = typescript;
    const host = { ...sys, onUnRecoverableConfigFileDiagnostic: assert.ifError };
    const parsed = typescript.getParsedCommandLineOfConfigFile(path.join(project, config), {}, host);
    assert.deepEqual(parsed.errors, []);
    return typescript.createLanguageService({
        ...sys,
        useCaseSensitiveFileNames: () => true,
        getCompilationSettings: () => ({ ...parsed.options, skipDefaultLibCheck: true }),
        getDefaultLibFileName: typescript.getDefaultLibFilePath,
        getScriptFileNames: () => parsed.fileNames,
        getScriptSnapshot: (file) => sys.fileExists(file) && typescript.ScriptSnapshot.fromString(sys.readFile(file)),
        getScriptVersion: () => "",
    });
}

for (const template of ["blank", "platformer", "shooter", "multiplayer"])
    test(`the ${template} template passes strict checks, plays and exports`, async (t) => {
        await make(t, "ts", template);
        const program = languageService("tsconfig.json").getProgram();
        const faults = typescript.getPreEmitDiagnostics(program);
        assert.equal(typescript.formatDiagnostics(faults, typescript.createCompilerHost({})), "");
        assert.ok(program.getCompilerOptions().strict);

        const { status, stderr } = await headless(t, ["--screenshot", "../x.png"]);
        assert.deepEqual([status, stderr], [0, "limner: playing in a browser with no window\n"]);
        assert.ok(Number(await run(outside, "identify", "-format", "%k", "x.png")) > 20, "it has many colours");

        const { stdout } = mustExport(project, "--web", "dist");
        assert.doesNotMatch(stdout, /game\.ts|tsconfig|limner-types|Left out/);
        assert.equal(/This game needs its server/.test(stdout), template === "multiplayer");
        await bothWays(t, path.join(project, "dist"), async (page) => {
            await page.locator("canvas").waitFor();
            assert.deepEqual(page.crashes, []);
        });
    });

const game = `import { Display } from "limner/engine";
import { word } from "./words";
import { count } from "./lib";
import type { Ticks } from "./types.js";

let ticks: Ticks = 0;
new Display().run(() => Object.assign(window, { word, ticks: (ticks = count(ticks)) }));
`;
const sources = {
    "game.ts": game,
    "words.ts": '\ufeffexport const word: string = "déjà";\r\n',
    "types.ts": "export type Ticks = number;",
    "lib/index.ts": 'export * from "./count.js";',
    "lib/count.ts": "export function count(ticks: number): number {\n    return ticks + 1;\n}\n",
};

test("a saved change reloads the page, and an error shows its line while the last good game goes on", async (t) => {
    await make(t, "ts", "blank", sources);
    const command = start(t, project, ["run", "--port", "0"]);
    const page = await open(t, (await command.next(/Playing at (\S+)\n/))[1]);
    await page.waitForFunction(() => (window.isSamePage = window.word === "déjà"));

    write(project, { "words.ts": '\nexport const word: = "second";' });
    assert.match(await page.getByRole("alert").textContent(), /Unexpected "="\s+words.ts:2:19/);
    await command.next(/words.ts:2:19[^]*the game goes on as it was/);
    const ticks = await page.evaluate(() => window.ticks);
    await page.waitForFunction((ticks) => window.isSamePage && window.ticks > ticks, ticks);
    await page.reload();
    await page.getByRole("alert").waitFor();
    await page.waitForFunction(() => window.word === "déjà");

    write(project, { "words.ts": 'export { word } from "./new";' });
    await page.getByRole("alert").filter({ hasText: 'Could not resolve "./new"' }).waitFor();
    write(project, { "new.ts": "class A { b?: 1 }\nexport const word = Object.keys(new A()).join();" });
    await page.waitForFunction(() => window.word === "b");
    assert.equal(await page.getByRole("alert").count(), 0);

    write(project, { "tsconfig.json": '{ "compilerOptions": { "useDefineForClassFields": false } }' });
    await page.waitForFunction(() => window.word === "");
    assertQuiet(page);
});

test("a project that starts with an error shows it, and plays once it is mended", async (t) => {
    await make(t, "ts", "blank", { ...sources, "words.ts": "\n\nlet )" });
    const failed = await headless(t);
    assert.match(failed.stderr, /words.ts:3:4[^]*does not compile/);
    assert.equal(failed.status, 1);
    assertRefused(project, ["--web", "dist"], /words.ts:3:4[^]*does not compile/);

    const command = start(t, project, ["run", "--port", "0"]);
    const page = await open(t, (await command.next(/Playing at (\S+)\n/))[1]);
    assert.match(await page.getByRole("alert").textContent(), /words.ts:3:4/);
    write(project, sources);
    await page.waitForFunction(() => window.word === "déjà");
});

test("headless, an exception names its line in the TypeScript", async (t) => {
    const thrower =
        "type Unused = 1;\n\nexport function count(ticks: number): number {\n    throw Error(`at ${ticks}`);\n}";
    await make(t, "ts", "blank", { ...sources, "lib/count.ts": thrower });
    const { status, stderr } = await headless(t);
    assert.match(stderr, /Error: at 0\n +at count \(lib\/count.ts:4:11\)\n +at .*game.ts:7:/);
    assert.equal(status, 1);
});

test("an export holds the code that is imported, but no source, whatever the target in tsconfig.json", async (t) => {
    await make(t, "ts", "blank", {
        ...sources,
        "notes.ts": "",
        "tsconfig.json": '{ "compilerOptions": { "target": "es5" } }',
    });
    assert.doesNotMatch(mustExport(project, "--web", "dist").stdout, /\.ts\b/);
    await bothWays(t, path.join(project, "dist"), (page) => page.waitForFunction(() => window.word === "déjà"));
});

test("a missing esbuild and a tag that is no module are named", async (t) => {
    await make(t, "ts");
    const { status, stderr } = await headless(t, [], { env: { PATH: "" } });
    assert.match(stderr, /need esbuild, which is not on PATH.*apt install esbuild/);
    assert.equal(status, 1);

    write(project, { "index.html": '<script src="game.ts"></script>' });
    const reason = /index.html:1: the script "game.ts" is TypeScript, so it needs a <script type="module">/;
    assertRefused(project, ["--web", "dist"], reason);
    await start(t, project, ["run", "--port", "0"]).next(reason);
});

test("in a classic script an editor completes the engine's names and Limn's, with their comments", async (t) => {
    const endings = {
        "const { Display, Image } = Limner;\nnew Display().keys.": "pressed",
        'const { Image } = Limner;\nnew Limner.Display().imageSize(new Image("a.png")).': "x",
        "new Component(9, 9).": "limner",
        "Limner.": "join",
    };
    const cases = Object.entries(endings).map(([code, name], index) => ({ file: `${index}.js`, code, name }));
    await make(t, "js", "blank", Object.fromEntries(cases.map(({ file, code }) => [file, code])));
    const service = languageService("jsconfig.json");
    for (const { file, code, name } of cases) {
        const { entries } = service.getCompletionsAtPosition(path.join(project, file), code.length);
        // In JavaScript, words that merely occur in the file are offered too, as warnings.
        assert.ok(
            entries.some((entry) => entry.name === name && entry.kind !== "warning"),
            code,
        );
    }
    const [{ file, code, name }] = cases;
    assert.notDeepEqual(
        service.getCompletionEntryDetails(path.join(project, file), code.length, name).documentation,
        [],
    );
    assert.doesNotMatch(mustExport(project, "--web", "dist").stdout, /jsconfig|limner-types/);
});

test("run brings a project's types up to date, and does not serve them", async (t) => {
    await make(t, "ts");
    const file = path.join(project, ".limner-types/limner-engine.d.mts");
    const installed = fs.readFileSync(file, "utf8");
    fs.writeFileSync(file, "// of an older Limner");
    const [, url] = await start(t, project, ["run", "--port", "0"]).next(/Playing at (\S+)\n/);
    assert.equal(fs.readFileSync(file, "utf8"), installed);
    for (const name of [".limner-types/limner-engine.d.mts", "tsconfig.json"]) assert.ok(!(await fetch(url + name)).ok);
});
