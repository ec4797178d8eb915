// Generates the JavaScript binding from the public headers. cmake/script.cmake runs it:
//   node bindgen.cjs SOURCE_FOLDER OUTPUT_FOLDER COMPILER [FLAG]...
// It writes bindings.cpp and cheat-sheet.md in OUTPUT_FOLDER, and the TypeScript in js/api/generated.
/// <reference types="node" />
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Api } from "./api";
import { CallTable } from "./calls";
import { Compiler } from "./compiler";
import { readDeclarations } from "./declarations";
import { CppEmitter } from "./emit_cpp";
import { emitCheatSheet } from "./emit_sheet";
import { TsEmitter } from "./emit_ts";

function write(file: string, text: string): void {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
}

function headersIn(folder: string): string[] {
    const names = readdirSync(folder, { recursive: true }) as string[];
    return names.filter((name) => name.endsWith(".hpp")).map((name) => path.join(folder, name));
}

function generate(source: string, output: string, command: string[]): void {
    // Those of src/script/bound are what js/ needs beyond the API.
    const headers = ["include/limner", "src/script/bound"].flatMap((each) => headersIn(path.join(source, each)).sort());
    const compiler = new Compiler(command, headers);
    const root = readDeclarations(compiler, (header) => headers.includes(path.resolve(header)));
    const api = new Api(root, compiler);

    const shims = ["shims.ts", "net_shims.ts"]
        .map((file) => readFileSync(path.join(source, "js/api", file), "utf8"))
        .join("");
    const shimmed = Array.from(shims.matchAll(/^export interface (\w+)Shims/gm), ([, name]) => name);
    const table = new CallTable(api);
    const typescript = new TsEmitter(api, table, shimmed);
    write(path.join(source, "js/api/generated/bindings.ts"), typescript.emit());
    write(path.join(source, "js/api/generated/index.ts"), typescript.emitIndex());
    write(path.join(output, "bindings.cpp"), new CppEmitter(api).emit(table.calls, [...headers, "marshal.hpp"]));
    write(path.join(output, "cheat-sheet.md"), emitCheatSheet(api, root));
}

const [source, output, ...command] = process.argv.slice(2);
try {
    generate(path.resolve(source), output, command);
} catch (error) {
    console.error(`bindgen: error: ${(error as Error).message}`);
    process.exitCode = 1;
}
