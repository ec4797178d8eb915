// C++ samples are compiled, and played headless. Reading the headers is most of the cost, so all that include the same
// ones share a translation unit, each in a namespace of its own, and one program holds them all.
import path from "node:path";
import { root } from "../../web/support/browser.js";
import { startServer } from "../../web/support/server.js";
import { attempt, write } from "./bench.js";
import { cmakeBuild, configure } from "./cmake.js";
import { problem, textOf } from "./pages.js";

const flags = ["-std=c++20", "-ffp-contract=off", "-Wall", "-Werror", "-Wno-unused", "-fno-diagnostics-show-caret"];
const mainLine = /^int main\(/m;
const systemInclude = /^#include <.*>/;

/** Lines of ours, which an error puts down to the sample's start. */
const ours = ({ page, line }, ...texts) => texts.map((text) => ({ page, line, text }));

/** A source of the page's project, with the project's headers written into it. */
function expanded(lines, project, seen = new Set()) {
    return lines.flatMap((line) => {
        const name = /^#include "(.*)"/.exec(line.text)?.[1].replace(/^(\.\.\/)+/, "");
        if (line.text === "#pragma once" || seen.has(name)) return [];
        return project.has(name) ? expanded(project.get(name), project, seen.add(name)) : line;
    });
}

function fragment(sample) {
    const lines = [
        ...ours(sample, "struct Fragment : Given { using Given::Given; int play() {"),
        ...sample.lines,
        ...ours(sample, "return display.run(); } };"),
        ...ours(sample, "int main(int argc, char** argv) { return Fragment(argc, argv).play(); }"),
    ];
    // With no room to join, a client would only report so.
    const plays = !sample.text.includes("net::") && !sample.marks["compile only"];
    return { sample, includes: ours(sample, '#include "given.hpp"'), lines, plays };
}

function source(sample, own) {
    const all = expanded(own, sample.project);
    const lines = all.filter(({ text }) => !systemInclude.test(text));
    const start = lines.findIndex(({ text }) => mainLine.test(text));
    // In a namespace, main no longer returns 0 by itself.
    const end = lines.findIndex(({ text }, index) => index > start && text === "}");
    if (start >= 0 && end >= 0) lines.splice(end, 0, ...ours(sample, "return 0;"));
    const includes = all.filter(({ text }) => systemInclude.test(text));
    return { sample, includes, lines, plays: start >= 0 && !sample.marks["compile only"] };
}

/** A step in a header is tried in each of the project's programs. */
function piecesOf(sample) {
    if (!sample.file && !/^#include/m.test(sample.text)) return [fragment(sample)];
    const isProgram = (content) => Array.isArray(content) && mainLine.test(textOf(content));
    const programs = sample.file?.endsWith(".hpp") ? [...sample.project.values()].filter(isProgram) : [];
    return (programs.length > 0 ? programs : [sample.lines]).map((lines) => source(sample, lines));
}

function unitText(pieces) {
    const placed = (lines) => lines.map(({ page, line, text }) => `#line ${line} "${page}"\n${text}\n`).join("");
    const entry = ({ name, lines }) =>
        `int ${name}Main(int argc, char** argv) { return ${name}::main(${/\bmain\(\)/.test(textOf(lines)) ? "" : "argc, argv"}); }\n`;
    const body = (piece) => `namespace ${piece.name} {\n${placed(piece.lines)}}\n${piece.plays ? entry(piece) : ""}`;
    return placed(pieces[0].includes) + pieces.map(body).join("");
}

/** Gives the object file, or adds to `problems`. */
async function compile(pieces, bench, problems) {
    const file = path.join(bench.folder, `${pieces[0].name}.cpp`);
    write(file, unitText(pieces));
    const folders = [`-I${bench.prefix}/include`, `-I${root}/tests/docs`];
    const output = pieces[0].plays ? ["-c", "-o", `${file}.o`] : ["-fsyntax-only"];
    const { ok, stderr } = await attempt("g++", [...flags, ...folders, ...output, file]);
    if (ok) return `${file}.o`;

    const errors = [...stderr.matchAll(/^(\S+\.md):(\d+):\d+: +(?:(?:fatal )?error: (.*)|required from here)/gm)];
    for (const [, page, line, message = stderr] of errors)
        problems.push(problem({ page, line: Number(line) }, message));
    if (errors.length === 0) problems.push(problem(pieces[0].sample, `in this sample or a later one: ${stderr}`));
}

/** The program plays the piece that its own file is named after. */
async function link(pieces, objects, bench) {
    const main = path.join(bench.folder, "samples.cpp");
    const each = (make) => pieces.map(({ name }) => make(name)).join("\n");
    write(
        main,
        `#include <string.h>
        ${each((name) => `int ${name}Main(int, char**);`)}
        int main(int argc, char** argv) {
            ${each((name) => `if (strcmp(basename(argv[0]), "${name}") == 0) return ${name}Main(argc, argv);`)}
            return 1;
        }`,
    );
    const project = `find_package(limner REQUIRED)
        add_executable(samples "${[main, ...objects].join('" "')}")
        target_link_libraries(samples PRIVATE limner::limner limner::server)`;
    const configured = await configure(bench, project);
    const built = configured.ok ? await attempt("cmake", ["--build", cmakeBuild(bench)]) : configured;
    if (!built.ok) throw new Error(`the C++ samples do not link: ${built.stdout}${built.stderr}`);
    return path.join(cmakeBuild(bench), "samples");
}

/** A client joins the server that its page has shown last, or else limner-server. */
async function play(pieces, program, bench, problems) {
    const servers = [];
    for (const { name, sample, lines } of pieces) {
        const cwd = bench.folderFor(sample);
        const own = path.join(cwd, name);
        await attempt("ln", [program, own]);
        if (textOf(lines).includes("net::Server")) {
            await startServer([], own).then(
                (server) => servers.push({ sample, server }),
                (error) => problems.push(problem(sample, error.message)),
            );
            continue;
        }
        const { server } = servers.findLast((each) => each.sample.page === sample.page) ?? bench;
        const joining = textOf(lines).includes("net::Client") ? ["--server", server.socketUrl] : [];
        const env = { ...process.env, XDG_DATA_HOME: cwd, SDL_AUDIODRIVER: "dummy" };
        const { stderr } = await attempt(own, ["--headless", "--frames=20", "--seed=1", ...joining], { cwd, env });
        if (stderr) problems.push(problem(sample, stderr));
    }
    for (const { sample, server } of servers) {
        const status = await server.close();
        if (status !== 0 || /"level":"(warning|error)","event":"(report|room_failed)"/.test(server.log()))
            problems.push(problem(sample, `the server ended with ${status}: ${server.log()}`));
    }
}

export async function checkCpp(samples, bench) {
    const pieces = samples.flatMap(piecesOf).map((piece, index) => ({ ...piece, name: `piece${index}` }));
    const units = new Map();
    for (const piece of pieces) {
        const key = [piece.plays, ...piece.includes.map(({ text }) => text).sort()].join();
        units.set(key, [...(units.get(key) ?? []), piece]);
    }

    const [problems, objects, ready] = [[], [], []];
    for (const unit of units.values()) {
        const object = await compile(unit, bench, problems);
        if (!object || !unit[0].plays) continue;
        objects.push(object);
        ready.push(...unit);
    }
    const playing = pieces.filter((piece) => ready.includes(piece));
    if (playing.length > 0) await play(playing, await link(playing, objects, bench), bench, problems);
    return problems;
}
