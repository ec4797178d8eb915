// The generator, on a copy of the headers with a line added.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { root, webBuild } from "./support/browser.js";

/** Adds `members` to Camera, and gives the generator's errors and what it wrote. */
function generate(t, members) {
    const copy = fs.mkdtempSync(path.join(os.tmpdir(), "limner bindgen "));
    t.after(() => fs.rmSync(copy, { recursive: true }));
    for (const name of ["include", "src/script/bound", "js/api/shims.ts", "js/api/net_shims.ts"])
        fs.cpSync(path.join(root, name), path.join(copy, name), { recursive: true });
    const read = (name) => fs.readFileSync(path.join(copy, name), "utf8");
    const header = "include/limner/camera.hpp";
    fs.writeFileSync(path.join(copy, header), read(header).replace(/class Camera \{\npublic:\n/, `$&${members}\n\n`));
    const command = [path.join(webBuild, "src/bindgen.cjs"), copy, copy, "em++", `-I${copy}/include`];
    const { status, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
    return { status, stderr, read };
}

test("a new field or method reaches JavaScript and the cheat sheet, with its comment", (t) => {
    const { status, stderr, read } = generate(
        t,
        `double drift = 0; ///< Pixels a tick.
        /// Looks at a place.
        bool glance(Point at, int ticks = 5);
        /// C++ only: JavaScript has no pointers.
        void poke(char** bytes);`,
    );
    assert.equal(status, 0, stderr);
    const typescript = read("js/api/generated/bindings.ts");
    assert.match(typescript, /Pixels a tick\. \*\/\s*get drift\(\): number/);
    assert.match(typescript, /Looks at a place\. \*\/\s*glance\(at: PointInit, ticks\?: number\): boolean/);
    assert.doesNotMatch(typescript, /poke/);
    assert.match(read("bindings.cpp"), /glance/);
    assert.match(read("cheat-sheet.md"), /glance[^]*poke.*JavaScript has no pointers/);
});

for (const member of ["void poke(char** bytes);", "void poke(Point&& at);"])
    test(`${member} is neither bound nor marked, and stops the build`, (t) => {
        const { status, stderr } = generate(t, member);
        assert.equal(status, 1);
        assert.match(stderr, /Camera::poke: .*C\+\+ only/);
    });
