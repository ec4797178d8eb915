// TypeScript samples are type-checked. So is JavaScript, since a short run reaches few of a sample's branches.
import path from "node:path";
import ts from "typescript";
import { write } from "./bench.js";
import { fragmentImports, givenFile, importAll, modules, programOf } from "./modules.js";
import { problem } from "./pages.js";
import { isForNode, isFragment, isModule } from "./scripts.js";

const noSuchProperty = 2339;
/** An unknown name or property, each with or without a guess at the right one; too many arguments. */
const wrongName = [2304, 2552, noSuchProperty, 2551, 2554];

/** What stands before a sample's first line, and after its last. A script has only `Limner`, unless it is Limn's. */
function surroundings(sample) {
    if (sample.language === "ts" || isModule(sample)) return ["", "export {};"];
    if (isFragment(sample)) return [`${fragmentImports(givenFile)}{\n`, "}"];
    return [`${sample.marks.limn ? importAll(modules.limner, "limner") : 'import { Limner } from "limner";'}{\n`, "}"];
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
        write(
            file,
            before +
                sample.text.replace('"./limner.mjs"', '"limner"').replace('"./limner-engine.mjs"', '"limner/engine"') +
                after,
        );
        return file;
    });
    const program = programOf(files, { checkJs: true, noImplicitAny: false, noImplicitOverride: false });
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
