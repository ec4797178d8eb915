// Where samples are tried: an installed Limner, its server on loopback, and a folder for each sample.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { root } from "../../web/support/browser.js";
import { run } from "../../web/support/process.js";
import { startServer } from "../../web/support/server.js";
import { textOf } from "./pages.js";

/** What a sample gets for a file that it names, by the extension. The map, the sheet and the font all show "tiles.png". */
const standIns = {
    png: "examples/platformer/tiles.png",
    wav: "examples/platformer/jump.wav",
    ogg: "tests/audio/tones.ogg",
    ttf: "examples/explorer/glimmer.ttf",
    tmx: "tests/docs/stand_ins/map.tmx",
    ldtk: "tests/formats/world.ldtk",
    json: "tests/docs/stand_ins/sheet.json",
    fnt: "tests/docs/stand_ins/font.fnt",
    txt: "tests/docs/stand_ins/text.txt",
};

export function write(file, content) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
}

/** Gives `ok`, `stdout` and `stderr`, however the program ends. */
export function attempt(program, args, options = {}) {
    return new Promise((resolve) =>
        execFile(program, args, { timeout: 300_000, maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) => {
            const ending = error ? `${path.basename(program)} ended with ${error.signal ?? error.code}` : "";
            resolve({ ok: !error, stdout, stderr: stderr || ending });
        }),
    );
}

function furnish(folder, { project, text }) {
    for (const [name, content] of project)
        write(path.join(folder, name), Array.isArray(content) ? textOf(content) : fs.readFileSync(content));
    if (![...project.values()].every(Array.isArray)) return; // it has assets of its own, and must name those

    const sources = [text, ...[...project.values()].map(textOf)].join("");
    for (const [, name, extension] of sources.matchAll(/["' ](\w[\w/-]*\.(\w+))["'#]/g)) {
        if (!Object.hasOwn(standIns, extension) || project.has(name)) continue;
        write(path.join(folder, name), fs.readFileSync(path.join(root, standIns[extension])));
        fs.copyFileSync(path.join(root, standIns.png), path.join(folder, path.dirname(name), "tiles.png"));
    }
}

/** Without a `prefix`, it installs what scripts/test has built. */
export async function openBench(prefix) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "limner-manual-"));
    if (!prefix) {
        prefix = path.join(folder, "prefix");
        for (const build of ["test", "web"])
            await run(root, "cmake", "--install", `build/${build}`, "--prefix", prefix);
    }
    const server = await startServer(["--serve", folder], path.join(prefix, "bin/limner-server"));
    let count = 0;
    return {
        folder,
        prefix,
        server,
        /** A new folder that holds a sample's project and the files that it names. */
        folderFor(sample) {
            const made = path.join(folder, `sample${++count}`);
            fs.mkdirSync(made);
            furnish(made, sample);
            return made;
        },
        async close() {
            await server.close();
            fs.rmSync(folder, { recursive: true });
        },
    };
}
