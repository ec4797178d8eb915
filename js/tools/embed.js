// Writes the core as the text that js/browser/boot.ts imports. cmake/script.cmake runs it:
//   node embed.cjs CORE.wasm CORE.txt
/// <reference types="node" />
import { readFileSync, writeFileSync } from "node:fs";
import { toText } from "../browser/core_text";
const [from, to] = process.argv.slice(2);
writeFileSync(to, toText(readFileSync(from)));
