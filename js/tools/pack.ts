// Run by cmake/script.cmake: writes limner.js, given the packer, the core, the rest of the script and where it goes.
/// <reference types="node" />
import { readFileSync, writeFileSync } from "node:fs";
import { mark, mostBytes, openPacker, spellSize, unpack } from "../limn/unpack";

/** The module with what `sizeOf` gives in place of each function's size, and where its functions end. */
function withSizes(module: Buffer, sizeOf: (size: number) => number[]): [Buffer, number] {
    const codeSection = 10;
    let at = 8;
    const takeNumber = (): number => {
        const byte = module[at++];
        return byte < 128 ? byte : (byte & 127) + 128 * takeNumber();
    };
    const takeSized = (): Buffer => {
        const size = takeNumber();
        return module.subarray(at, (at += size));
    };
    while (module[at++] !== codeSection) takeSized();
    const head = module.subarray(0, at);
    takeNumber();
    const bodies = Array.from({ length: takeNumber() }, takeSized);
    const functions = Buffer.concat([
        Buffer.from(spellSize(bodies.length)),
        ...bodies.flatMap((body) => [Buffer.from(sizeOf(body.length)), body]),
    ]);
    const front = Buffer.concat([head, Buffer.from(spellSize(functions.length)), functions]);
    return [Buffer.concat([front, module.subarray(at)]), front.length];
}

const [packerPath, corePath, scriptPath, outputPath] = process.argv.slice(2);
const packer = readFileSync(packerPath);
// C++ keeps a mangled name for each polymorphic type, and tells types apart by its address alone.
const typeNames = /(?<=\0)(NSt3__2|N6limner|Z+N|N10__cxxabi)\w[\w$]+(?=\0)/g;
const linked = Buffer.from(
    readFileSync(corePath, "latin1").replace(typeNames, (name) => "\0".repeat(name.length)),
    "latin1",
);
const [core, end] = withSizes(linked, () => mark);
if (core.length > mostBytes) throw Error(`${corePath} is past the packer's limit of ${mostBytes} bytes`);

const [code, plain, packed] = openPacker(packer);
plain.set(core);
let packedSize = 0;
for (let at = 0; at < core.length; ++at) packedSize = code(at, true);
// The coder holds up to four bytes back, which noise pushes out.
for (let at = core.length, wanted = packedSize + 4; packedSize < wanted; ++at) {
    plain[at] = at * 157;
    packedSize = code(at, true);
}

const base64 = Buffer.from(packed.subarray(0, packedSize)).toString("base64");
const [expected] = withSizes(linked, spellSize);
if (!expected.equals(unpack([...packer], base64, core.length, end)))
    throw Error(`${corePath} did not unpack as it was`);
// The packed core comes last. Amid the script, it would share more of gzip's blocks with it, which costs 1.6 kB.
const packedCore = JSON.stringify([[...packer], base64, core.length, end]);
writeFileSync(outputPath, `(function(packedCore){'use strict';\n${readFileSync(scriptPath)}})(${packedCore});\n`);
