// From a page's blocks and marks to the samples that are checked. docs/contributing.md says what each mark means.
import fs from "node:fs";
import path from "node:path";
import { root } from "../../web/support/browser.js";
import { linesOf, problem, textOf } from "./pages.js";

const markNames = ["given", "file", "before", "after", "replace", "through", "copy", "from", "limn", "compile only"];
const languages = ["cpp", "js", "html", "ts", "sh", "cmake", "json", "glsl"];
const sourceFile = /\.([ch]pp|js|html)$/;
const looksLikeCode = /[;{]$|^(#include|scripts\/|limner [a-z]+ |limner-server -)/;

/** Thrown for a mark that cannot be followed. */
class Mistake extends Error {}

function inRepository(name) {
    const file = path.join(root, name);
    if (!fs.existsSync(file)) throw new Mistake(`there is no ${name}`);
    return file;
}

/** A project maps each path to the lines of a source, or to the repository's file that stands there. */
function copyInto(project, from, to = ".") {
    const file = inRepository(from);
    if (fs.statSync(file).isDirectory())
        for (const name of fs.readdirSync(file)) copyInto(project, path.join(from, name), path.join(to, name));
    else if (!sourceFile.test(to)) project.set(to, file);
    else project.set(to, linesOf(fs.readFileSync(file, "utf8").replace(/@(TITLE|ID)@/g, "sample"), from));
}

function edited(old, lines, { before, after, replace, through }) {
    const anchor = before ?? after ?? replace;
    if (!anchor) return lines;
    const places = [...(old ?? []).keys()].filter((index) => old[index].text.includes(anchor.value));
    if (places.length !== 1) throw new Mistake(`${places.length} lines of the file hold "${anchor.value}"; expected 1`);
    const [first] = places;
    const last = through ? old.findIndex(({ text }, index) => index > first && text.includes(through.value)) : first;
    if (last < 0) throw new Mistake(`no later line of the file holds "${through.value}"`);
    return [...old.slice(0, after ? last + 1 : first), ...lines, ...old.slice(before ? first : last + 1)];
}

/** The hidden lines go before the block's, or round them if one is "...". */
function withGiven(lines, given) {
    const gap = given?.lines.findIndex(({ text }) => text.trim() === "...") ?? -1;
    if (gap < 0) return [...(given?.lines ?? []), ...lines];
    return [...given.lines.slice(0, gap), ...lines, ...given.lines.slice(gap + 1)];
}

/** Nothing, if the block needs no further check. */
function sampleOf(block, project) {
    const { page, line, language } = block;
    const marks = Object.fromEntries(block.marks.map((mark) => [mark.name, mark]));
    for (const { name, value } of block.marks) {
        if (!markNames.includes(name)) throw new Mistake(`unknown mark "${name}"; expected ${markNames.join(", ")}`);
        if (name === "copy") copyInto(project, ...value.split(/\s+/));
    }
    if (marks.from) {
        const flush = (text) => `\n${text}`.replace(/\n +/g, "\n");
        if (flush(fs.readFileSync(inRepository(marks.from.value), "utf8")).includes(flush(textOf(block.lines)))) return;
        throw new Mistake(`${marks.from.value} does not hold these lines`);
    }
    if (language === "text") {
        if (looksLikeCode.test(block.lines[0].text)) throw new Mistake("this is code, and not output or a diagram");
        return;
    }
    if (!languages.includes(language))
        throw new Mistake(`nothing checks a block of "${language}"; expected ${languages.join(", ")} or text`);

    const file = marks.file?.value;
    const lines = edited(project.get(file), withGiven(block.lines, marks.given), marks);
    if (file) project.set(file, lines);
    return { page, line, language, marks, file, lines, text: textOf(lines), project: new Map(project) };
}

/** Each sample has its `lines` and their `text`, and the page's `project` as it stands once the block is in it. */
export function samplesOf({ blocks }) {
    const project = new Map();
    const [samples, problems] = [[], []];
    for (const block of blocks) {
        try {
            const sample = sampleOf(block, project);
            if (sample) samples.push(sample);
        } catch (error) {
            if (!(error instanceof Mistake)) throw error;
            problems.push(problem(block, error.message));
        }
    }
    return { samples, problems };
}
