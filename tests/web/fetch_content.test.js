// A project that gets Limner by FetchContent, from a git repository that holds this checkout's files as they are now.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, webBuild } from "./support/browser.js";
import { run } from "./support/process.js";
import { startServer } from "./support/server.js";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner fetched é "));
const project = path.join(root, "tests/web/consumers/fetch");
const repository = path.join(folder, "limner.git");
const inFolder = (...names) => path.join(folder, ...names);
const readText = (...names) => fs.readFileSync(inFolder(...names), "utf8");

before(async () => {
    const git = ["env", "GIT_CONFIG_GLOBAL=/dev/null", "git", `--git-dir=${repository}`, `--work-tree=${root}`];
    await run(folder, "git", "init", "--bare", "--initial-branch=main", repository);
    await run(root, ...git, "add", "--all");
    await run(root, ...git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Limner");
});
after(() => fs.rmSync(folder, { recursive: true }));

function configure(name, objects, ...cmake) {
    const choices = [`-DLIMNER_URL=${pathToFileURL(repository)}`, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"];
    const launcher = `-DCMAKE_CXX_COMPILER_LAUNCHER=${path.join(project, "reuse")};${objects}`;
    return run(folder, ...cmake, "-G", "Ninja", "-S", project, "-B", name, launcher, ...choices);
}

/** Each has a `command`, and the `target` that it is for. */
function compilations(name) {
    return JSON.parse(readText(name, "compile_commands.json")).map(({ command }) => ({
        command,
        target: /CMakeFiles\/(\w+)\.dir/.exec(command)[1],
    }));
}

function assertHasOnlyLayers(name, own) {
    const targets = new Set(compilations(name).map(({ target }) => target));
    const isLayer = (target) => /^limner_/.test(target) && fs.existsSync(path.join(root, "src", target.slice(7)));
    const others = [...targets].filter((target) => !isLayer(target) || /_(cli|stock|script)$/.test(target));
    assert.deepEqual(others.sort(), own);
}

describe("on the desktop", () => {
    const desktopBuild = path.join(root, "build/test");
    before(async () => {
        await configure("desktop", desktopBuild, "cmake");
        await run(folder, "cmake", "--build", "desktop");
    });

    test("the game builds under its own strict warnings, and runs", async () => {
        assert.equal(await run(folder, "desktop/game/game", "--headless", "--frames=60"), "landed at 48,180\n");
    });

    test("only the library is there, and nothing is installed", async () => {
        assertHasOnlyLayers("desktop", ["game", "game_server", "limner_process", "unrelated"]);
        await run(folder, "cmake", "--install", "desktop", "--prefix", "prefix");
        assert.ok(!fs.existsSync(inFolder("prefix")));
        assert.doesNotMatch(readText("desktop/CMakeCache.txt"), /^(GTest|rapidcheck|CPACK_)/m);
    });

    test("the project keeps its flags and build type, while Limner is optimised in few units", () => {
        const commandsOf = (name) => compilations("desktop").flatMap((of) => (of.target === name ? of.command : []));
        const flagsOf = (name) => commandsOf(name)[0].match(/(?<= )-(O|W|w|f|D|std)\S*/g);
        const own = ["-Werror", "-Wconversion", "-Wshadow", "-Wfloat-equal"];
        assert.deepEqual(flagsOf("unrelated"), own);
        assert.deepEqual(flagsOf("game").sort(), [...own, "-ffp-contract=off", "-std=gnu++20"].sort());
        assert.doesNotMatch(commandsOf("game")[0], /Unity/);
        assert.match(readText("desktop/CMakeCache.txt"), /^CMAKE_BUILD_TYPE:STRING=$/m);
        for (const command of commandsOf("limner_world")) assert.match(command, / -O3 .*Unity/);
    });

    test("the server's layer is built only for a project's own server", async () => {
        assert.ok(!fs.existsSync(inFolder("desktop/_deps/limner-build/src/liblimner_server.a")));
        await run(folder, "cmake", "--build", "desktop", "--target", "game_server");
        const server = await startServer([], inFolder("desktop/game_server"));
        assert.equal((await fetch(server.url)).status, 200);
        assert.equal(await server.close(), 0);
    });

    test("without hiredis the game builds, and a server says what it lacks", async () => {
        // pkg-config takes the first file of a name, and this one cannot be met.
        fs.mkdirSync(inFolder("pkgconfig"));
        fs.writeFileSync(inFolder("pkgconfig/hiredis.pc"), "Name: a\nDescription: a\nVersion: 1\nRequires: absent\n");
        await run(folder, "env", `PKG_CONFIG_PATH=${inFolder("pkgconfig")}`, "cmake", "-U", "*Stores*", "desktop");
        await run(folder, "cmake", "--build", "desktop");
        await assert.rejects(run(folder, "cmake", "--build", "desktop", "--target", "game_server"), {
            stdout: /^error: limner::server needs hiredis.*libhiredis-dev/m,
        });
    });
});

test("under emcmake the library needs no npm, and a page says how to get what it needs", async () => {
    await configure("web", webBuild, "emcmake", "cmake");
    assertHasOnlyLayers("web", ["game", "unrelated"]);
    await run(folder, "cmake", "--build", "web", "--target", "limner_app");
    await assert.rejects(run(folder, "cmake", "--build", "web"), {
        stdout: /^error: a game's page needs .* npm ci --prefix '.*limner-src'/m,
    });

    fs.symlinkSync(path.join(root, "node_modules"), inFolder("web/_deps/limner-src/node_modules"));
    await run(folder, "cmake", "--build", "web");
    assert.ok(WebAssembly.validate(fs.readFileSync(inFolder("web/game/game.wasm"))));
    assert.match(readText("web/game/page.js"), /game\.wasm/);
});
