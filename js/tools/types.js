// Run by cmake/install.cmake, given the project's root and an output folder. It writes the declarations of the two
// modules, a file of what they share, and the classic script's globals.
/// <reference types="node" />
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
const [root, out] = process.argv.slice(2).map((folder) => path.resolve(folder));
/** The entry points in js/entry, by the names of their modules. */
const entries = { limner: "limner", "limner-engine": "engine" };
const unbundled = `${out}-unbundled`;
const sourceOf = (module) => path.join(root, "js/entry", `${entries[module]}.ts`);
const { config } = ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile);
const program = ts.createProgram(Object.keys(entries).map(sourceOf), {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, root).options,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true, // scripts/lint checks, and this is several times faster
    outDir: unbundled,
});
const checker = program.getTypeChecker();
/** What a module exports at run time. */
function valuesOf(module) {
    const symbol = checker.getSymbolAtLocation(program.getSourceFile(sourceOf(module)));
    return checker.getTypeOfSymbol(symbol).getProperties();
}
/** Rollup forgets which classes are exported only as types, so its list of exports is marked again. */
function withTypeOnlyExports(code, module) {
    const values = new Set(valuesOf(module).map(({ name }) => name));
    const mark = (item) => values.has(item.split(" ").at(-1)) || item.startsWith("type ") ? item : `type ${item}`;
    return code.replace(/(?<=^export \{ ).*?(?= \})/gm, (list) => list.split(", ").map(mark).join(", "));
}
/** `Limner` has the type of a whole module, which Rollup would rebuild wrongly. So it names the finished module. */
const engineAsModule = {
    name: "engine-as-module",
    resolveId: (id, importer) => id === "./names" && importer?.endsWith("limner.d.ts") ? { id: "./limner-engine.mjs", external: true } : null,
};
function globals() {
    const lines = valuesOf("limner").flatMap((symbol) => {
        const { name } = symbol;
        const isClass = checker.getTypeOfSymbol(symbol).getConstructSignatures().length > 0;
        return [`var ${name}: typeof limner.${name};`, ...(isClass ? [`type ${name} = limner.${name};`] : [])];
    });
    return `// The globals of limner.js.
import type * as limner from "./limner.mjs";

declare global {
    ${lines.join("\n    ")}
}
`;
}
async function main() {
    for (const folder of [out, unbundled])
        rmSync(folder, { recursive: true, force: true });
    const { diagnostics } = program.emit();
    if (diagnostics.length > 0)
        throw Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
    const bundle = await rollup({
        input: Object.fromEntries(Object.entries(entries).map(([module, entry]) => [module, path.join(unbundled, `js/entry/${entry}.d.ts`)])),
        plugins: [engineAsModule, dts()],
        // A declaration may name an @internal one, which tsc has left out, as long as no public name reaches it.
        shimMissingExports: true,
        onwarn({ code, message }) {
            if (code !== "SHIMMED_EXPORT" && code !== "CIRCULAR_DEPENDENCY")
                throw Error(message);
        },
    });
    const { output } = await bundle.generate({ entryFileNames: "[name].d.mts", chunkFileNames: "shared.d.mts" });
    mkdirSync(out, { recursive: true });
    for (const chunk of output) {
        if (chunk.type !== "chunk")
            continue;
        const leak = /.*_missingExportShim.*/.exec(chunk.code);
        if (leak)
            throw Error(`a public declaration names an @internal one: ${leak[0]}`);
        const code = chunk.isEntry ? withTypeOnlyExports(chunk.code, chunk.name) : chunk.code;
        writeFileSync(path.join(out, chunk.fileName), code);
    }
    writeFileSync(path.join(out, "globals.d.mts"), globals());
    rmSync(unbundled, { recursive: true });
}
void main();
