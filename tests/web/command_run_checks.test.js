// What makes a headless run fail, and the id that a C++ project's build gives its game.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { finish, scratchFolder, write } from "./support/command.js";
import { installPrefix, prefix } from "./support/prefix.js";
import { run } from "./support/process.js";

const folder = scratchFolder();
before(installPrefix);
after(() => fs.rmSync(folder, { recursive: true }));

describe("a JavaScript game", () => {
    const project = path.join(folder, "page");
    function play(t, game, ...flags) {
        const html = `<link rel="icon" href="data:,"><body><script src="limner.js"></script><script src="game.js"></script>`;
        write(project, { "index.html": html, "game.js": `const display = new Display();\n${game}` });
        return finish(t, project, ["run", "--port", "0", "--", "--frames", "5", ...flags]);
    }

    test("fails for whatever it throws, after any number of reports", async (t) => {
        const game = `display.start();
            for (let i = 0; i < 300; ++i) new Component(9, 9, "rgb(" + i + ",0)");
            function update() { throw "a plain text"; }`;
        const { status, stderr } = await play(t, game);
        assert.equal(status, 1);
        assert.match(stderr, /a plain text[^]*skipped \d+ more reports/);
    });

    test("fails if one of its scripts does not load", async (t) => {
        const game = `display.start();
            document.body.append(Object.assign(document.createElement("script"), { src: "gone.js" }));`;
        const { status, stderr } = await play(t, game);
        assert.equal(status, 1);
        assert.match(stderr, /cannot load a script.*gone\.js/);
    });

    test("fails if it never starts", async (t) => {
        const { status, stderr } = await play(t, "onclick = () => display.start();");
        assert.equal(status, 1);
        assert.match(stderr, /the game never started/);
    });

    test("does not play if its screenshot would overwrite what is no PNG", async (t) => {
        const { status, stdout, stderr } = await play(t, "console.log('ran');", "--screenshot", "game.js");
        assert.deepEqual([status, stdout], [2, ""]);
        assert.match(stderr, /"game.js", which is not a PNG/);
        assert.match(fs.readFileSync(path.join(project, "game.js"), "utf8"), /^const display/);
    });
});

describe("a C++ game", () => {
    const project = path.join(folder, "program [1]");
    const data = path.join(folder, "data");
    const build = () => run(project, "cmake", "--build", "build");
    const play = (t, program, ...flags) =>
        finish(t, project, ["--headless", "--frames", "1", ...flags], {
            program: path.join(project, program),
            env: { XDG_DATA_HOME: data },
        });

    before(async () => {
        write(project, {
            "CMakeLists.txt": `cmake_minimum_required(VERSION 3.25)
                project(game CXX)
                find_package(limner REQUIRED)
                add_library(code OBJECT main.cpp)
                target_link_libraries(code PUBLIC limner::limner)
                foreach(target game other)
                    add_executable(\${target} $<TARGET_OBJECTS:code>)
                    limner_game(\${target})
                endforeach()`,
            "main.cpp": `#include <limner/display.hpp>
                #include <cstdio>
                int main(int argc, char** argv) {
                    limner::Display display({.title = "Same"}, argc, argv);
                    if (const int status = display.option("--leave", -1, 0, 9, ""); status >= 0) return status;
                    const bool hoards = display.flag("--hoard", "");
                    return display.run([&](double) {
                        if (hoards) std::puts(new char[1ULL << 60]);
                        display.save.set("runs", display.save.number("runs") + 1);
                        std::puts(display.save.text("runs").c_str());
                    });
                }`,
        });
        await run(project, "cmake", "-G", "Ninja", "-B", "build", `-DCMAKE_PREFIX_PATH=${prefix}`);
        await build();
    });

    test("fails if it never starts, and keeps a status of its own", async (t) => {
        const { status, stderr } = await play(t, "build/game/game", "--leave", "0");
        assert.match(stderr, /the game never started/);
        const others = [await play(t, "build/game/game", "--leave", "3"), await play(t, "build/game/game", "--help")];
        assert.deepEqual([status, ...others.map((each) => each.status)], [1, 3, 0]);
    });

    test("says so if it runs out of memory", async (t) => {
        const { status, stderr } = await play(t, "build/game/game", "--hoard");
        assert.match(stderr, /^limner: out of memory/);
        assert.equal(status, 1);
    });

    test("has a save by its path, and then by .limner-id wherever it is", async (t) => {
        const runs = async (program) => Number((await play(t, program)).stdout);
        const runsOfCopy = (name) => {
            fs.cpSync(path.join(project, "build/game"), path.join(project, name), { recursive: true });
            return runs(`${name}/game`);
        };
        assert.deepEqual([await runs("build/game/game"), await runsOfCopy("first")], [1, 1]);

        write(project, { ".limner-id": "\ufeffabc123\r\n" });
        await build();
        const counts = [await runs("build/game/game"), await runsOfCopy("second"), await runs("build/other/other")];
        assert.deepEqual(counts, [2, 3, 1]);
        assert.ok(fs.existsSync(path.join(data, "limner/abc123/save")));

        write(project, { ".limner-id": 'a"; b' });
        await assert.rejects(build(), /lower-case letters/);
    });
});
