// TypeScript samples are type-checked. So is JavaScript, since a short run reaches few of a sample's branches.
import path from "node:path";
import ts from "typescript";
import { root } from "../../web/support/browser.js";
import { write } from "./bench.js";
import { problem } from "./pages.js";
import { given, isForNode, isFragment, isModule } from "./scripts.js";

export const modules = {
    limner: path.join(root, "js/limn/index.ts"),
    "limner/dev": path.join(root, "js/dev/index.ts"),
    "limner/net": path.join(root, "js/net/index.ts"),
};
const { options: projectOptions } = ts.convertCompilerOptionsFromJson(
    ts.readConfigFile(path.join(root, "tsconfig.json"), ts.sys.readFile).config.compilerOptions,
    root,
);
const noSuchProperty = 2339;
/** An unknown name or property, each with or without a guess at the right one; too many arguments. */
const wrongName = [2304, 2552, noSuchProperty, 2551, 2554];

export function programOf(files, options = {}) {
    const paths = Object.fromEntries(Object.entries(modules).map(([name, file]) => [name, [file]]));
    const unused = { noUnusedLocals: false, noUnusedParameters: false };
    return ts.createProgram(files, { ...projectOptions, ...unused, rootDir: "/", noEmit: true, paths, ...options });
}

/** What the classic scripts give a page, as one line of a module. */
const globals =
    `import { AnimatedSprite, Camera, Component, Display, fake, Limner as engine, Mouse, mouse, move, Particle,
    ParticleSystem, Sound, SoundManager, Sprite, state, Tctxt, Tile, TileMap } from "limner";
    import { join, rooms } from "limner/net"; const Limner = { ...engine, join, rooms };
    const soundManager = new SoundManager();`.replaceAll("\n", "");

/** What stands before a sample's first line, and after its last. */
function surroundings(sample) {
    if (sample.language === "ts" || isModule(sample)) return ["", "export {};"];
    const engine = sample.marks.script ? globals.replace('"limner"', '"limner/dev"') : globals;
    return [`${engine}\n${isFragment(sample) ? given : ""}{\n`, "}"];
}

/** A whole game may be as loose as JavaScript is, and give a component fields of its own. */
function matters({ code, start, length, file }, sample) {
    if (sample.language === "ts" || isFragment(sample)) return true;
    const isOwnField = () => new RegExp(`[.{ ]${file.text.substr(start, length)}( =|:) `).test(sample.text);
    return wrongName.includes(code) && !(code === noSuchProperty && isOwnField());
}

export function checkTypes(samples, bench) {
    // One script of several does not see the others' names.
    const isAlone = ({ file, project }) => !file || [...project.keys()].filter((it) => it.endsWith(".js")).length < 2;
    const checked = samples.filter((sample) => !isForNode(sample) && isAlone(sample));
    const files = checked.map((sample, index) => {
        const file = path.join(bench.folder, `types${index}.${sample.language}`);
        const [before, after] = surroundings(sample);
        write(file, before + sample.text.replace('"./limner.mjs"', '"limner"') + after);
        return file;
    });
    const program = programOf(files, { allowJs: true, checkJs: true, noImplicitAny: false, noImplicitOverride: false });
    // A script that is wrong about null fails as it runs.
    const isAboutNull = ({ messageText }) =>
        /'(null|undefined)'/.test(ts.flattenDiagnosticMessageText(messageText, ""));

    return checked.flatMap((sample, index) => {
        const file = program.getSourceFile(files[index]);
        const skipped = surroundings(sample)[0].split("\n").length - 1;
        return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
            .filter((found) => matters(found, sample) && (sample.language === "ts" || !isAboutNull(found)))
            .map(({ start, messageText }) => {
                const line = sample.lines[file.getLineAndCharacterOfPosition(start).line - skipped];
                return problem(line ?? sample, ts.flattenDiagnosticMessageText(messageText, "\n"));
            });
    });
}
