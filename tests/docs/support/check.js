// Every check of a page's samples and links.
import { openBench } from "./bench.js";
import { checkCMake } from "./cmake.js";
import { checkCpp } from "./cpp.js";
import { checkLinks } from "./links.js";
import { problem, readPage } from "./pages.js";
import { samplesOf } from "./samples.js";
import { checkScripts } from "./scripts.js";
import { checkShell } from "./shell.js";
import { checkTypes } from "./types.js";

function checkJson(sample) {
    try {
        JSON.parse(sample.text);
        return [];
    } catch (error) {
        return [problem(sample, error.message)];
    }
}

/** Gives the problems of the pages at these paths. `prefix` names an installed Limner to use in place of the build. */
export async function checkPages(paths, prefix) {
    const pages = paths.map((page) => readPage(page));
    const read = pages.map(samplesOf);
    const of = (...languages) => read.flatMap(({ samples }) => samples.filter((it) => languages.includes(it.language)));
    const bench = await openBench(prefix);
    try {
        return [
            ...read.flatMap(({ problems }) => problems),
            ...pages.flatMap(checkLinks),
            ...of("json").flatMap(checkJson),
            ...(await checkShell(of("sh"), bench)),
            ...(await checkCpp(of("cpp"), bench)),
            ...(await checkCMake(of("cmake"), bench)),
            ...checkTypes(of("js", "ts"), bench),
            ...(await checkScripts(of("js", "html"), bench)),
        ];
    } finally {
        await bench.close();
    }
}
