// scripts/install, and separate CMake projects that build against what it installs.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { launch, newPage, root, serve, webBuild } from "./support/browser.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const install = path.join(root, "scripts/install");
const skip = !fs.existsSync(path.join(root, "build/test/bin/limner")) && "run scripts/test --desktop first";

test("without a prefix it prints its usage", async () => {
    await assert.rejects(run(root, install), { code: 2, stderr: /^usage: scripts\/install PREFIX/ });
});

describe("installed under a relative prefix with spaces, and then moved", { skip }, () => {
    let folder, prefix;
    before(async () => {
        folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner install "));
        prefix = path.join(folder, "moved prefix");
        await run(folder, install, "first prefix", "test");
        fs.renameSync(path.join(folder, "first prefix"), prefix);
        fs.cpSync(path.join(root, "tests/web/consumers/cmake"), path.join(folder, "my game"), { recursive: true });
    });
    after(() => fs.rmSync(folder, { recursive: true }));

    /** Gives the folder that limner_game() fills. */
    async function buildGame(name, ...configure) {
        await run(folder, ...configure, "-G", "Ninja", "-S", "my game", "-B", name);
        await run(folder, "cmake", "--build", name);
        return path.join(folder, name, "game");
    }

    test("the command runs, and has the npm package's version", async () => {
        const { version } = JSON.parse(fs.readFileSync(path.join(root, "package.json")));
        assert.equal(await run(folder, path.join(prefix, "bin/limner"), "--version"), `limner ${version}\n`);
    });

    test("the scripts and their types are in share/limner", () => {
        for (const name of ["limner.js", "limner.mjs", "limner-engine.mjs", "types/limner-engine.d.mts"]) {
            const script = fs.readFileSync(path.join(prefix, "share/limner", name));
            assert.ok(script.equals(fs.readFileSync(path.join(webBuild, name))), name);
        }
    });

    test("the CMake package names no path in the source tree", () => {
        const cmake = path.join(prefix, "lib/cmake/limner");
        const naming = fs.readdirSync(cmake).filter((name) => fs.readFileSync(path.join(cmake, name)).includes(root));
        assert.deepEqual(naming, []);
    });

    test("a project builds and runs on the desktop", async () => {
        const game = await buildGame("desktop", "cmake", `-DCMAKE_PREFIX_PATH=${prefix}`);
        assert.equal(await run(folder, path.join(game, "game"), "--headless", "--frames=60"), "landed at 48,180\n");
    });

    test("limner-server is in bin", async () => {
        const server = await startServer([], path.join(prefix, "bin/limner-server"));
        assert.equal((await fetch(server.url)).status, 200);
        assert.equal(await server.close(), 0);
    });

    test("a project builds its own server where there is no SDL", async () => {
        const known = path.join(folder, "pkgconfig");
        fs.mkdirSync(known);
        const names = new Set(["expat", "zlib", "libzstd", "hiredis", "gumbo", "libgit2", "sqlite3", "libpq", "libuv"]);
        for (const name of names) {
            const needs = await run(folder, "pkg-config", "--print-requires", "--print-requires-private", name);
            for (const need of needs.match(/^\S+/gm) ?? []) names.add(need);
            const file = (await run(folder, "pkg-config", "--path", name)).trim();
            fs.copyFileSync(file, path.join(known, path.basename(file)));
        }
        const source = path.join(root, "tests/web/consumers/server");
        const configure = ["cmake", "-G", "Ninja", "-S", source, "-B", "server", `-DCMAKE_PREFIX_PATH=${prefix}`];
        await run(folder, "env", `PKG_CONFIG_LIBDIR=${known}`, "PKG_CONFIG_PATH=", ...configure);
        await run(folder, "cmake", "--build", "server");

        const site = fs.mkdtempSync(path.join(folder, "site"));
        const server = await startServer(["--serve", site], path.join(folder, "server/game_server"));
        assert.equal((await fetch(`${server.url}limner.js`, { method: "HEAD" })).status, 200);
        assert.equal(await server.close(), 0);
        assert.equal(server.log(), "players start at 48,16\n");
    });

    test("the desktop's project builds into a page that plays", async (t) => {
        const game = await buildGame("web", "emcmake", "cmake", `-Dlimner_DIR=${prefix}/lib/cmake/limner`);
        const [browser, server] = await Promise.all([launch(), serve(game)]);
        const page = await newPage(t, browser);
        t.after(() => Promise.all([browser.close(), server.close()]));
        await Promise.all([page.waitForEvent("console", (message) => message.type() === "log"), page.goto(server.url)]);
        assert.deepEqual([...page.crashes, ...page.messages], ["landed at 48,180"]);
    });
});
