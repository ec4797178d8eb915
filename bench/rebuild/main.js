// Times a one-file game from an edit until it has been built again and has started.
//   node bench/rebuild/main.js PREFIX [--rounds N]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
    options: { rounds: { type: "string", default: "9" } },
    allowPositionals: true,
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw Error(`--rounds is "${values.rounds}"; expected 1 or more`);
const limner = path.resolve(positionals[0], "bin/limner");
const root = fileURLToPath(new URL("../..", import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "limner-rebuild-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

const env = { ...process.env, CMAKE_CXX_COMPILER_LAUNCHER: undefined }; // a compiler's cache would be what is timed
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, stdio: "pipe", encoding: "utf8" });

function withLimner(name, precompiled) {
    const folder = fs.mkdtempSync(path.join(scratch, "game-"));
    run(folder, limner, "new", ".");
    fs.copyFileSync(path.join(root, "examples/hello/main.cpp"), path.join(folder, "main.cpp"));
    if (!precompiled)
        fs.appendFileSync(
            path.join(folder, "CMakeLists.txt"),
            "set_target_properties(game PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)\n",
        );
    return { name, folder, play: () => run(folder, limner, "run", "--", "--headless", "--help") };
}

function withSfml(name, precompiled, settings) {
    const folder = fs.mkdtempSync(path.join(scratch, "game-"));
    fs.cpSync(path.join(root, "bench/rebuild/sfml"), folder, { recursive: true });
    const play = () => {
        if (!fs.existsSync(path.join(folder, "build")))
            run(
                folder,
                "cmake",
                "-G",
                "Ninja",
                "-B",
                "build",
                `-DCMAKE_DISABLE_PRECOMPILE_HEADERS=${!precompiled}`,
                ...settings(),
            );
        run(folder, "ninja", "-C", "build");
        run(folder, path.join(folder, "build/game"), "--help");
    };
    return { name, folder, play };
}

/** The optimisation and the linker that limner_project() chose. */
function sameFlags() {
    const commands = run(games[0].folder, "ninja", "-C", "build/limner-play", "-t", "commands", "game");
    const flags = (pattern) => [...new Set(commands.match(pattern))].join(" ");
    return [
        `-DCMAKE_CXX_FLAGS=${flags(/(?<= )-(O\w|g\d|pipe)\b/g)}`,
        `-DCMAKE_EXE_LINKER_FLAGS=${flags(/-fuse-ld=\w+/g)}`,
    ];
}

const games = [
    withLimner("Limner, by limner run", true),
    withLimner("Limner, by limner run, with no precompiled header", false),
    withSfml("SFML, with CMake's defaults", false, () => []),
    withSfml("SFML, with Limner's flags and linker", false, sameFlags),
    withSfml("SFML, with those and a precompiled header", true, sameFlags),
];

function seconds(work) {
    const start = performance.now();
    work();
    return (performance.now() - start) / 1000;
}

for (const game of games) Object.assign(game, { first: seconds(game.play), times: [] });
// They take turns, so that whatever else the machine does falls on all alike.
for (let round = 0; round < rounds; ++round) {
    for (const game of games) {
        fs.appendFileSync(path.join(game.folder, "main.cpp"), `int edit${round} = ${round};\n`);
        game.times.push(seconds(game.play));
    }
}

console.log(`${run(root, "c++", "--version").split("\n")[0]}; ${sameFlags().join(" ")}; rounds: ${rounds}\n`);
console.log("| A one-file game | First build, s | Rebuild, median s | Least to most |\n| --- | --- | --- | --- |");
for (const { name, first, times } of games) {
    const sorted = times.sort((a, b) => a - b).map((time) => time.toFixed(2));
    console.log(`| ${name} | ${first.toFixed(1)} | ${sorted[rounds >> 1]} | ${sorted[0]}-${sorted.at(-1)} |`);
}

const rows = games.map(({ name, times }) => ({
    name,
    ours: name.startsWith("Limner"),
    median: times[rounds >> 1],
    least: times[0],
    most: times.at(-1),
}));
const ratios = rows
    .filter(({ ours }) => !ours)
    .map(({ name, median }) => ({ name: `time against ${name}`, value: rows[0].median / median, better: "lower" }));
const results = { part: "rebuild", scenes: [{ name: "Rebuilding a one-file game", unit: "s", rows, ratios }] };
fs.mkdirSync(path.join(root, "build/results"), { recursive: true });
fs.writeFileSync(path.join(root, "build/results/rebuild.json"), `${JSON.stringify(results, null, 2)}\n`);
