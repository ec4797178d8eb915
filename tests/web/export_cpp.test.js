// `limner export` of a C++ project: its page, its folder for the desktop, and its server's.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";
import { root } from "./support/browser.js";
import * as exporting from "./support/export.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const { assertRefused, awkward, awkwardName, filesIn, fixture, mustExport, putFiles, tryExport } = exporting;
const makeProject = exporting.useProjects();
const { open, bothWays } = exporting.useExportedPages();
const name = `Jeu d'été <b> &amp; "co"`;

const map = JSON.parse(fixture("games/assets/mes cartes/été.tmj"));
map.layers.push({ type: "objectgroup", name: "o", objects: [{ id: 1, name: "start", type: awkward, x: 8, y: 0 }] });
const files = {
    "CMakeLists.txt": fs.readFileSync(path.join(root, "templates/cpp/blank/CMakeLists.txt")),
    "main.cpp": fixture("exported/cpp/main.cpp"),
    "server/src/main.cc": fixture("exported/cpp/server/main.cpp"),
    [`assets/${awkwardName}/été.tmj`]: JSON.stringify(map),
    "assets/sets/a.tsx": fixture("games/assets/sets/a.tsx"),
    "assets/sets/quarts@2x 100%.png": fixture("games/assets/sets/quarts@2x 100%.png"),
    "assets/tone.wav": fixture("games/assets/tone.wav"),
    "assets/empty.txt": "",
    "assets/monsters.def": "slime",
};

/** Where the loader finds each library of a program or a library. */
async function librariesOf(file) {
    const lines = (await run("/", "ldd", file)).matchAll(/^\t(\S+) => (.+) \(0x/gm);
    return new Map(Array.from(lines, ([, library, place]) => [library, place]));
}

const printed = (page, line) =>
    page.messages.includes(line) || page.waitForEvent("console", (it) => it.text().endsWith(line));

describe("exported three ways at once, and then moved", () => {
    let project, web, desktop, deploy, listing;
    before(() => {
        project = makeProject(files, name);
        listing = mustExport(project, "--web", "out/web", "--desktop", "out/desktop", "--deploy", "out/deploy").stdout;
        const moved = path.join(project, "../moved: ici");
        fs.cpSync(path.join(project, "out"), moved, { recursive: true });
        [web, desktop, deploy] = ["web", "desktop", "deploy"].map((kind) => path.join(moved, kind));
    });

    test("the page plays alone, and awkward titles, names and contents stay text", (t) =>
        bothWays(t, web, async (page) => {
            await page.locator("canvas").waitFor();
            assert.deepEqual([...page.crashes, ...page.messages], [awkward]);
            assert.equal(await page.title(), `</script> "it's" <!--`);
            assert.equal(await page.locator("#keys div").count(), 2);
            const html = fs.readFileSync(path.join(web, "index.html"), "utf8");
            assert.equal(
                await page.evaluate((it) => new DOMParser().parseFromString(it, "text/html").title, html),
                name,
            );
        }));

    test("the module is compressed, and the players have nothing of the server", async () => {
        const module = fs.statSync(path.join(project, "build/limner-web/game/game.wasm")).size;
        assert.ok(fs.statSync(path.join(web, "index.html")).size < module);
        assert.deepEqual(fs.readdirSync(web).sort(), [".limner-export", `${name}.zip`, "index.html"]);
        assert.deepEqual(
            Object.keys(filesIn(desktop)).filter((file) => /server|\.cpp$/.test(file)),
            ["limner-server.txt"],
        );
    });

    test("with no --server, the desktop's game has none", async () => {
        const output = await run("/", path.join(desktop, name), "--headless", "--online", "--frames=2");
        assert.match(output, /this copy of the game has no server/);
    });

    test("the desktop's game runs from anywhere, and shows text with no font installed", async () => {
        const work = putFiles(path.join(project, "../work"), { "fonts.conf": "<fontconfig/>" });
        const game = ["env", "FONTCONFIG_FILE=" + path.join(work, "fonts.conf"), path.join(desktop, name)];
        const both = ["sh", "-c", '"$@" 2>&1', "sh"];
        assert.equal(
            await run(work, ...both, ...game, "--headless", "--frames=2", "--screenshot=a.png"),
            `${awkward}\n`,
        );
        const count = async (crop) =>
            Number(await run(work, "convert", "a.png", "-crop", crop, "-format", "%k", "info:"));
        assert.ok((await count("220x80+100+0")) > 20, "the text is drawn");
        assert.ok((await count("8x8+0+0")) >= 4, "the tiles are drawn");
    });

    test("each library comes from lib/, or with one that the folder says it needs", async () => {
        const needs = fs.readFileSync(path.join(desktop, "requirements.txt"), "utf8");
        assert.match(needs, /glibc 2\.\d+ or newer/);
        assert.match(listing, /glibc 2\.\d+ or newer/);
        const libraries = await librariesOf(path.join(desktop, name));
        const assumed = new Set(needs.split("\n").filter((line) => libraries.has(line)));
        for (const library of [...assumed])
            for (const further of (await librariesOf(libraries.get(library))).keys()) assumed.add(further);
        const strays = [...libraries].filter(([library, place]) => !place.startsWith(desktop) && !assumed.has(library));
        assert.deepEqual(strays, []);

        const carried = fs.readdirSync(path.join(desktop, "lib"));
        for (const library of [/^libhwy/, /^libSDL2-/, /^libsndfile/, /^libSDL2_image/])
            assert.ok(
                carried.some((file) => library.test(file)),
                `${library}`,
            );
        assert.deepEqual(
            carried.filter((file) => /^(libc\.|libm\.|ld-|libstdc|libGL|libEGL|libdrm|libgbm)/.test(file)),
            [],
        );
    });

    test("it has the assets, and no library that would bind its author to publish the source", () => {
        assert.equal(fs.readFileSync(path.join(desktop, "assets/monsters.def"), "utf8"), "slime");
        const named =
            fs.readdirSync(path.join(desktop, "lib")) + fs.readFileSync(path.join(desktop, "requirements.txt"));
        assert.doesNotMatch(named, /libdb-|libjack|libreadline/);
        assert.doesNotMatch(fs.readFileSync(path.join(desktop, "licenses/libraries.txt"), "utf8"), /jbig/);
    });

    test("the program is stripped, and everything in lib/ has its licence", async () => {
        assert.doesNotMatch(await run("/", "readelf", "--sections", path.join(desktop, name)), /\.symtab|\.debug/);
        const licences = filesIn(path.join(desktop, "licenses"));
        for (const file of fs.readdirSync(path.join(desktop, "lib"))) {
            if (licences["stand-ins.txt"]?.split("\n").includes(file)) continue;
            const line = licences["libraries.txt"].split("\n").find((it) => it.startsWith(`${file}: `));
            assert.match(licences[line.split(": ")[1]], /copyright/i);
        }
        for (const file of ["limner/LICENSE", "limner/Apache-2.0.txt", "common-licenses/LGPL-2.1"])
            assert.ok(licences[file], file);
    });

    test("the server that serves the page is the one that it joins", async (t) => {
        const server = await startServer(["--serve", web], path.join(deploy, "server"));
        t.after(() => server.close());
        await printed(await open(t, `${server.url}?online`), "joined");
        assert.match(listing, /out\/deploy\/server --host 0\.0\.0\.0 --serve out\/web\n/);
    });

    test("--server names where the page on disk and the desktop's game join", async (t) => {
        const server = await startServer([], path.join(deploy, "server"));
        t.after(() => server.close());
        mustExport(project, "--web", "../named web", "--desktop", "../named", "--server", server.url);
        await printed(await open(t, `file://${path.join(project, "../named web/index.html")}?online`), "joined");
        const output = await run("/", "timeout", "60", path.join(project, "../named", name), "--headless", "--online");
        assert.match(output, /joined/);
    });

    test("code that does not build leaves every earlier export whole, and makes no folder", () => {
        const earlier = filesIn(path.join(project, "out"));
        putFiles(project, { "broken.cpp": "#error not yet", "assets/new.txt": "new" });
        assertRefused(project, ["--web", "out/web", "--desktop", "out/desktop", "--deploy", "a/b"], /not yet/);
        assert.deepEqual(filesIn(path.join(project, "out")), earlier);
        assert.ok(!fs.existsSync(path.join(project, "a")));
    });
});

test("a missing Emscripten is named", () => {
    const { status, stderr } = tryExport(makeProject(files), ["--web", "out"], { PATH: "/nowhere" });
    assert.match(stderr, /emscripten/i);
    assert.equal(status, 1);
});
