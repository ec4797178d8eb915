// Run by cmake/script.cmake: writes the module "limner-core", given the packer, the core and where it goes.
/// <reference types="node" />
import { readFileSync, writeFileSync } from "node:fs";
import { mostBytes, openPacker, unpack } from "../limn/unpack";

const [packerPath, corePath, outputPath] = process.argv.slice(2);
const packer = readFileSync(packerPath);
// C++ keeps a mangled name for each polymorphic type, and tells types apart by its address alone.
const typeNames = /(?<=\0)(NSt3__2|N6limner|Z+N|N10__cxxabi)\w[\w$]+(?=\0)/g;
const core = Buffer.from(
    readFileSync(corePath, "latin1").replace(typeNames, (name) => "\0".repeat(name.length)),
    "latin1",
);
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
if (!core.equals(unpack([...packer], base64, core.length))) throw Error(`${corePath} did not unpack as it was`);
writeFileSync(
    outputPath,
    `import { unpack } from "limner-unpack";\nexport default unpack([${[...packer]}], "${base64}", ${core.length});\n`,
);
