// Run by examples/gallery.cmake, given examples/, its build and the gallery's folder. It copies each built example
// into play/, and writes examples.json.
/// <reference types="node" />
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import hljs from "highlight.js/lib/common";
const [examples, built, site] = process.argv.slice(2);
const project = path.dirname(examples);
/** As examples/CMakeLists.txt and examples/js/CMakeLists.txt find them. */
const kinds = [
    { language: "C++", folder: "", main: "main.cpp" },
    { language: "JavaScript", folder: "js", main: "game.js" },
];
const grammars = { ".cpp": "cpp", ".hpp": "cpp", ".js": "js", ".html": "html", ".css": "css" };
/** Without a byte-order mark or carriage returns. */
function readText(file) {
    return new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, "\n");
}
/** A folder's own sources, each header before its .cpp, and then those of the folders in it. */
function listSources(root, folder = "") {
    const key = (name) => name.replace(/\.hpp$/, ".");
    const paths = readdirSync(path.join(root, folder))
        .filter((name) => !name.startsWith("."))
        .sort((a, b) => (key(a) < key(b) ? -1 : 1))
        .map((name) => path.join(folder, name));
    const folders = paths.filter((entry) => statSync(path.join(root, entry)).isDirectory());
    const files = paths.filter((entry) => !folders.includes(entry) && path.extname(entry) in grammars);
    return [...files, ...folders.flatMap((entry) => listSources(root, entry))];
}
function colour(root, file) {
    const text = readText(path.join(root, file)).trimEnd();
    const html = hljs.highlight(text, { language: grammars[path.extname(file)] }).value;
    return {
        path: file,
        fullPath: path.relative(project, path.join(root, file)),
        html,
        lines: text.split("\n").length,
    };
}
function openingComment(file) {
    const comment = /^(\/\/.*\n)*/.exec(readText(file))?.[0] ?? "";
    return comment.replace(/\s*^\/+ */gm, " ").trim();
}
const notes = new Map(Object.entries(JSON.parse(readText(path.join(examples, "gallery.json")))));
const catalog = kinds.flatMap(({ language, folder, main }) => readdirSync(path.join(examples, folder))
    .filter((name) => existsSync(path.join(examples, folder, name, main)))
    .map((name) => {
    const id = path.join(folder, name);
    const root = path.join(examples, id);
    const files = new Set([main, ...listSources(root)]);
    const { shares, ...note } = notes.get(id) ?? {};
    const sources = [...files].map((file) => colour(root, file));
    if (shares) {
        const shared = path.join(project, shares);
        sources.push(...listSources(shared).map((file) => colour(shared, file)));
    }
    return {
        id,
        title: name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase()),
        language,
        about: openingComment(path.join(root, main)),
        controls: {},
        ...note,
        sources,
    };
}));
const order = [...new Set([...notes.keys(), ...catalog.map(({ id }) => id)])];
catalog.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
rmSync(path.join(site, "play"), { recursive: true, force: true });
for (const { id } of catalog) {
    cpSync(path.join(built, id), path.join(site, "play", id), { recursive: true });
    // Every game here has the tools on, so that F3 shows the overlay.
    const page = path.join(site, "play", id, "index.html");
    writeFileSync(page, readText(page).replace(/<(title|script)/i, '<meta name="limner-tools" />$&'));
}
writeFileSync(path.join(site, "examples.json"), JSON.stringify(catalog));
