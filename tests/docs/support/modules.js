// The JavaScript modules' sources, as TypeScript sees them.
import path from "node:path";
import ts from "typescript";
import { root } from "../../web/support/browser.js";

export const modules = {
    limner: path.join(root, "js/entry/limner.ts"),
    "limner/engine": path.join(root, "js/entry/engine.ts"),
};
export const givenFile = path.join(root, "tests/docs/given.js");

const { options: projectOptions } = ts.convertCompilerOptionsFromJson(
    ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile).config.compilerOptions,
    root,
);

export function programOf(files, options = {}) {
    const paths = Object.fromEntries(Object.entries(modules).map(([name, file]) => [name, [file]]));
    const loose = { allowJs: true, noUnusedLocals: false, noUnusedParameters: false };
    return ts.createProgram(files, { ...projectOptions, ...loose, rootDir: "/", noEmit: true, paths, ...options });
}

/** Each as its `name`, and the `symbol` that declares it. */
export function exportsOf(program, file) {
    const checker = program.getTypeChecker();
    return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file))).map((symbol) => ({
        name: symbol.name,
        symbol: symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    }));
}

let program;

/** A statement that imports every value of a source. `from` is what the importer calls it. */
export function importAll(file, from) {
    program ??= programOf([...Object.values(modules), givenFile], { noLib: true });
    const values = exportsOf(program, file).filter(({ symbol }) => symbol.flags & ts.SymbolFlags.Value);
    return `import { ${values.map(({ name }) => name).join(", ")} } from ${JSON.stringify(from)};`;
}

/** What a fragment starts with, on one line: the engine's names, and those of given.js. */
export const fragmentImports = (givenPath) =>
    importAll(modules["limner/engine"], "limner/engine") + importAll(givenFile, givenPath);
