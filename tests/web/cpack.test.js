// The .deb and the tarball that scripts/package makes.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { root } from "./support/browser.js";
import { run } from "./support/process.js";

const script = path.join(root, "scripts/package");
const project = path.join(root, "tests/web/consumers/cmake");
const { version } = JSON.parse(fs.readFileSync(path.join(root, "package.json")));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner packages "));
/** Where the .deb and the tarball are unpacked. */
const [system, unpacked] = ["system", "déballé ici"].map((name) => path.join(folder, name));
let deb, tarball;

const lines = (text) => text.trimEnd().split("\n");
const filesIn = async (top) => lines(await run(top, "find", ".", "-type", "f", "-printf", "%P\n")).sort();
const field = async (name) => (await run(folder, "dpkg-deb", "--field", deb, name)).trim();

before(async () => {
    [deb, tarball] = lines(await run(folder, script, "my packages", "test"));
    fs.mkdirSync(unpacked);
    await run(unpacked, "tar", "--extract", "--strip-components=1", "--file", tarball);
    await run(folder, "dpkg-deb", "--extract", deb, system);
});
after(() => fs.rmSync(folder, { recursive: true }));

test("wrong arguments get the usage", async () => {
    for (const wrong of [["--help"], [""], ["out", "web"], ["out", "test", "more"]])
        await assert.rejects(run(folder, script, ...wrong), { code: 2, stderr: /^usage: scripts\/package/ });
});

test("both hold the same files, for the desktop and the browser", async () => {
    assert.deepEqual(
        fs.readdirSync(path.join(folder, "my packages")).sort(),
        [tarball, deb].map((file) => path.basename(file)),
    );
    const files = await filesIn(unpacked);
    assert.deepEqual(
        await filesIn(system),
        files.map((file) => `usr/${file}`),
    );
    const wanted = `bin/limner bin/limner-server include/limner/limner.hpp lib/cmake/limner/limner-config.cmake
        lib/limner/desktop/liblimner_app.a lib/limner/web/liblimner_app.a share/limner/limner.js
        share/limner/types/limner.d.mts share/limner/page/page.js share/doc/limner/installing.md`;
    assert.deepEqual(
        wanted.split(/\s+/).filter((file) => !files.includes(file)),
        [],
    );
    assert.match(fs.readFileSync(path.join(unpacked, "share/doc/limner/copyright"), "utf8"), /Limner authors.*CLI11/s);
});

test("every file is root's, and all can read it", async () => {
    const listings = [await run(folder, "tar", "-tvf", tarball), await run(folder, "dpkg-deb", "--contents", deb)];
    for (const line of listings.flatMap(lines)) assert.match(line, /^([d-]rwxr-xr-x|-rw-r--r--) root\/root /);
});

test("the programs are stripped, and no file names the checkout", async () => {
    for (const program of await filesIn(path.join(unpacked, "bin")))
        assert.match(await run(unpacked, "file", `bin/${program}`), /, stripped$/m);
    const inCheckout = ["src", "include", "build", "cmake", "examples", "js"].map((name) => path.join(root, name, "/"));
    for (const file of await filesIn(unpacked)) {
        const bytes = fs.readFileSync(path.join(unpacked, file));
        assert.ok(!inCheckout.some((name) => bytes.includes(name)), file);
    }
});

test("the .deb has no scripts, so removing it leaves nothing", async () => {
    await run(folder, "dpkg-deb", "--control", deb, "control");
    assert.deepEqual(await filesIn(path.join(folder, "control")), ["control", "md5sums"]);
    assert.equal(await field("Version"), version);
    assert.match(await field("Recommends"), /\bemscripten\b/);
});

test("a project builds from the tarball, with only libraries that the .deb depends on", async () => {
    assert.equal(await run(folder, path.join(unpacked, "bin/limner"), "--version"), `limner ${version}\n`);
    await run(folder, "cmake", "-G", "Ninja", "-S", project, "-B", "desktop", `-DCMAKE_PREFIX_PATH=${unpacked}`);
    await run(folder, "cmake", "--build", "desktop");
    assert.equal(await run(folder, "desktop/game/game", "--headless", "--frames=60"), "landed at 48,180\n");

    const cache = fs.readFileSync(path.join(folder, "desktop/CMakeCache.txt"), "utf8");
    const libraries = cache.match(/(?<=^(pkgcfg_lib_\w+|OPENSSL_\w+_LIBRARY):FILEPATH=)\/.*/gm);
    const owners = lines(await run(folder, "dpkg-query", "--search", ...libraries)).map((line) => line.split(":")[0]);
    const depends = (await field("Depends")).split(", ").map((entry) => entry.split(" ")[0]);
    assert.ok(owners.includes("libsdl2-dev"));
    assert.deepEqual(
        [...owners, "g++", "cmake", "ninja-build", "libc6"].filter((name) => !depends.includes(name)),
        [],
    );
});

test("under /usr, it is found through the link /lib, and a page is not given the system's headers", async () => {
    fs.symlinkSync("usr/lib", path.join(system, "lib"));
    fs.writeFileSync(path.join(system, "usr/include/cstdio"), "#error this is the desktop's");
    const found = `-Dlimner_DIR=${system}/lib/cmake/limner`;
    await run(folder, "emcmake", "cmake", "-G", "Ninja", "-S", project, "-B", "web", found);
    await run(folder, "cmake", "--build", "web");
    assert.ok(WebAssembly.validate(fs.readFileSync(path.join(folder, "web/game/game.wasm"))));
});
