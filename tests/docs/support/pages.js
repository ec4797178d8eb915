// A Markdown page, read as GitHub reads it: its code blocks with their marks, its links and its anchors.
import fs from "node:fs";
import path from "node:path";
import Slugger from "github-slugger";
import MarkdownIt from "markdown-it";
import { root } from "../../web/support/browser.js";

const markdown = new MarkdownIt({ html: true });

/** The paths of the manual's pages, from the repository's root. */
export function manualPages() {
    const names = fs.readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md"));
    return ["README.md", ...names.map((name) => `docs/${name}`)];
}

/** What a check has found. `where` is any line, block or link of a page. */
export const problem = ({ page, line }, message) => ({ page, line, message: message.trim() });
export const spell = ({ page, line, message }) => `${page}:${line}: ${message}`;

/** Code travels as lines that remember their places, so that an error can point at the page. */
export function linesOf(text, page, first = 1) {
    return text
        .replace(/\n$/, "")
        .split("\n")
        .map((text, index) => ({ text, page, line: first + index }));
}
export const textOf = (lines) => lines.map(({ text }) => `${text}\n`).join("");

/**
 * Gives `blocks` ({language, lines, marks}), `links` ({target}), `anchors`, and tables' `cells` ({isHeader, column,
 * source}). A mark is a comment `<!-- name: value -->`, and belongs to the next block.
 */
export function readPage(page, source = fs.readFileSync(path.join(root, page), "utf8")) {
    const found = { page, blocks: [], links: [], anchors: new Set(), cells: [] };
    const slugger = new Slugger();
    let marks = [];
    let line = 1;
    let column = 0;

    function readHtml(html) {
        for (const [, target] of html.matchAll(/\b(?:src|href)="([^"]*)"/g)) found.links.push({ page, line, target });
    }
    function readMarks(html) {
        for (const { 1: name, 2: value = "", index } of html.matchAll(/<!--\s*([a-z ]*[a-z])(?::(.*?))?\s*-->/gs)) {
            const first = line + html.slice(0, index).split("\n").length - 1;
            marks.push({ page, line: first, name, value: value.trim(), lines: linesOf(value, page, first) });
        }
    }
    function readPassage({ children, content: source }, { tag }) {
        const contents = (...types) => children.filter(({ type }) => types.includes(type)).map((it) => it.content);
        if (/^h\d$/.test(tag)) found.anchors.add(slugger.slug(contents("text", "code_inline").join("")));
        if (/^t[hd]$/.test(tag)) found.cells.push({ page, line, isHeader: tag === "th", column: column++, source });
        contents("html_inline").forEach(readHtml);
        for (const child of children) {
            const target = child.attrGet("href") ?? child.attrGet("src");
            if (target !== null) found.links.push({ page, line, target });
        }
    }

    const tokens = markdown.parse(source, {});
    for (const [index, token] of tokens.entries()) {
        if (token.map) line = token.map[0] + 1;
        if (token.type === "tr_open") column = 0;
        if (token.type === "inline") readPassage(token, tokens[index - 1]);
        if (token.type === "html_block") [readHtml, readMarks].forEach((read) => read(token.content));
        if (token.type === "fence" || token.type === "code_block") {
            const lines = linesOf(token.content, page, line + 1);
            found.blocks.push({ page, line, language: token.info.trim(), lines, marks });
            marks = [];
        }
    }
    return found;
}
