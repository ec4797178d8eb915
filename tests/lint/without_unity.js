// Compiles each source that the presets put in a unity build by itself, with no code generated. This finds a missing
// #include, and a name that only a neighbouring source declares. It reads the `lint` preset's compile commands.
//   node tests/lint/without_unity.js [PART OF A PATH]...
import { exec } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const build = fileURLToPath(new URL("../../build/lint", import.meta.url));
const filters = process.argv.slice(2);

/** Reading these is most of the time, so they are precompiled. Nearly every source gets them through another header. */
const common = ["functional", "memory", "optional", "span", "string", "vector"];
const precompiled = { plain: common, tests: [...common, "gmock/gmock.h"] };

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Resolves to whether the command succeeded. Prints what it says. */
function run(command) {
    return new Promise((resolve) =>
        exec(command, { cwd: build, maxBuffer: 1 << 26 }, (error, stdout, stderr) => {
            process.stderr.write(stdout + stderr);
            resolve(!error);
        }),
    );
}

const units = JSON.parse(fs.readFileSync(path.join(build, "compile_commands.json")));
const compiler = `${units[0].command.split(" ")[0]} -std=c++20 -w`; // clang-tidy reports the warnings

/** The command for each source. Other flags would have to match those of the precompiled header. */
const commands = new Map();
for (const { file, command } of units.filter(({ file }) => file.includes("/Unity/"))) {
    const flags = command.replace(/ -o .*/, "").match(/(?<= )-(I|D|isystem )(\\.|"(\\.|[^"])*"|[^ ])+/g);
    const header = command.includes("-DGTEST_") ? "tests" : "plain";
    // Nothing precedes a unit's first source, so clang-tidy has already compiled that one alone.
    for (const [, source] of [...fs.readFileSync(file, "utf8").matchAll(/^#include "(.*)"$/gm)].slice(1)) {
        if (filters.length > 0 && !filters.some((part) => source.includes(part))) continue;
        commands.set(
            source,
            `${compiler} ${flags.join(" ")} -include-pch ${header}.pch -fsyntax-only ${quoted(source)}`,
        );
    }
}

let passed = commands.size > 0;
for (const [name, headers] of Object.entries(precompiled)) {
    fs.writeFileSync(path.join(build, `${name}.hpp`), headers.map((header) => `#include <${header}>\n`).join(""));
    passed &&= await run(
        `${compiler} -DNDEBUG -DGTEST_HAS_PTHREAD=1 -fpch-instantiate-templates ${name}.hpp -o ${name}.pch`,
    );
}

const queue = commands.values();
async function work() {
    for (const command of queue) if (!(await run(command))) passed = false;
}
await Promise.all(Array.from({ length: os.availableParallelism() }, work));
console.log(`without unity builds: ${commands.size} sources, ${passed ? "clean" : "failed"}`);
process.exitCode = passed ? 0 : 1;
