// Shell samples are not run, since they install, serve and play. They pass ShellCheck, and each of Limner's scripts,
// commands, flags and files that they name must exist.
import fs from "node:fs";
import path from "node:path";
import { parse } from "shell-quote";
import { root } from "../../web/support/browser.js";
import { attempt, write } from "./bench.js";
import { problem } from "./pages.js";

/** Other people's programs, whose arguments are their own business. */
const otherPrograms =
    `apt apt-get butler cat cd cmake cp ctest curl dpkg dpkg-deb echo emcmake export g++ git install journalctl jq ls
    mkdir mv nginx node npm npx openssl python3 rm systemctl tar unzip xdg-open`.split(/\s+/);
/** A `cd` that may fail, and a variable that only a program reads. */
const excused = "SC2164,SC2034";

const exists = (name) => fs.existsSync(path.join(root, name));
const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const flagsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];

function readAll(folder, pattern) {
    const names = fs.readdirSync(path.join(root, folder), { recursive: true }).filter((name) => pattern.test(name));
    return names.map((name) => read(path.join(folder, name))).join("");
}

/** Those that the sources in these folders ask the command line for. */
const flagsAskedIn = (...folders) =>
    folders.flatMap((folder) => readAll(folder, /\.cpp$/).match(/(?<=")--[a-z-]+(?=")/g) ?? []);
const gameFlags = () => flagsAskedIn("src/app", "src/flags");

function unknownFlags(words, known, owner) {
    const flags = words.filter((word) => /^--./.test(word)).map((word) => word.split("=")[0]);
    return flags.filter((flag) => flag !== "--help" && !known.includes(flag)).map((flag) => `${owner} has no ${flag}`);
}

/** What follows `--` is the game's. */
async function checkInstalled(program, words, bench) {
    const command = program === "limner" && /^[a-z]/.test(words[0] ?? "") ? [words[0]] : [];
    const owner = [program, ...command].join(" ");
    const help = await attempt(path.join(bench.prefix, "bin", program), [...command, "--help"], { cwd: bench.folder });
    if (!help.ok) return [`there is no command "${owner}"`];
    const end = words.includes("--") ? words.indexOf("--") : words.length;
    return [
        ...unknownFlags(words.slice(0, end), flagsIn(help.stdout), owner),
        ...unknownFlags(words.slice(end), gameFlags(), "a game"),
    ];
}

function checkRun(words, own, bench) {
    if (words[0]?.startsWith("limner")) return checkInstalled(words[0], words.slice(1), bench);
    const first = words[words[0] === "--web" ? 1 : 0] ?? "-";
    const example = `examples/${first.startsWith("-") ? "platformer" : first}`;
    if (!exists(example)) return [`there is no ${example}`];
    return unknownFlags(words, [...own, ...gameFlags(), ...flagsAskedIn(example)], "scripts/run");
}

function checkBuild([preset, ...targets]) {
    const presets = JSON.parse(read("CMakePresets.json")).configurePresets.map(({ name }) => name);
    const rules = ["cmake", "src", "tests"].map((folder) => readAll(folder, /(CMakeLists\.txt|\.cmake)$/)).join("");
    const isTarget = (name) => exists(`examples/${name}`) || rules.split(/[\s()]/).includes(name);
    return [
        ...(presets.includes(preset) ? [] : [`there is no preset "${preset}"`]),
        ...targets.filter((name) => !isTarget(name)).map((name) => `there is no target "${name}"`),
    ];
}

function checkScript(script, words, bench) {
    if (!exists(script)) return [`there is no ${script}`];
    const own = flagsIn(/^(#.*\n)+/.exec(read(script))[0]); // its opening comment is its usage
    if (script === "scripts/run") return checkRun(words, own, bench);
    return script === "scripts/build" ? checkBuild(words) : unknownFlags(words, own, script);
}

function checkCommand(all, bench) {
    const start = all.findIndex((word) => word !== "sudo" && !/^\w+=/.test(word));
    if (start < 0) return [];
    const [command, ...words] = all.slice(start);
    const script = /(?:^|\/)((?:scripts|\.ci)\/[\w-]+)$/.exec(command)?.[1];
    const program = path.basename(command);
    if (script) return checkScript(script, words, bench);
    if (program === "limner" || program === "limner-server") return checkInstalled(program, words, bench);
    if (/\/\w*server$/.test(command)) return checkInstalled("limner-server", words, bench); // a game's own
    if (command.includes("/")) return unknownFlags(words, gameFlags(), "a game");
    return otherPrograms.includes(command) ? [] : [`"${command}" is neither Limner's nor among otherPrograms`];
}

/** Each simple command's words, and its line. */
function commandsOf(lines) {
    const commands = [];
    let continued = false;
    for (const line of lines) {
        if (!continued) commands.push({ line, words: [] });
        continued = line.text.endsWith("\\");
        for (const token of parse(line.text.replace(/\\$/, ""), (name) => `$${name}`)) {
            if (typeof token === "string") commands.at(-1).words.push(token);
            else if (["&&", "||", "|", ";", "&"].includes(token.op)) commands.push({ line, words: [] });
        }
    }
    return commands;
}

export async function checkShell(samples, bench) {
    const problems = [];
    for (const sample of samples) {
        const file = path.join(bench.folder, "sample.sh");
        write(file, sample.text);
        const { stdout, stderr } = await attempt("shellcheck", ["--shell=bash", "--format=json", "-e", excused, file]);
        if (!stdout) throw new Error(stderr);
        for (const { line, code, message } of JSON.parse(stdout))
            problems.push(problem(sample.lines[line - 1] ?? sample, `SC${code}: ${message}`));

        for (const { line, words } of commandsOf(sample.lines)) {
            const files = words.filter((word) => /^(deploy|docs|examples|templates|tests)\/./.test(word));
            const missing = files.filter((name) => !exists(name)).map((name) => `there is no ${name}`);
            for (const message of [...missing, ...(await checkCommand(words, bench))])
                problems.push(problem(line, message));
        }
    }
    return problems;
}
