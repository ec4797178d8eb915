// CMake samples are configured. They take turns in one build folder, so that the compiler is probed once.
import fs from "node:fs";
import path from "node:path";
import { root } from "../../web/support/browser.js";
import { attempt, write } from "./bench.js";
import { problem } from "./pages.js";

export const cmakeBuild = (bench) => path.join(bench.folder, "cmake-build");

/** The project finds Limner installed, in its folder `limner`, and by FetchContent, which downloads nothing. */
export function configure(bench, text, files = []) {
    const source = path.join(bench.folder, "cmake-source");
    const opening = /^project\(/m.test(text) ? "" : "cmake_minimum_required(VERSION 3.25)\nproject(sample CXX)\n";
    fs.rmSync(source, { recursive: true, force: true });
    write(path.join(source, "CMakeLists.txt"), opening + text);
    for (const name of files) write(path.join(source, name), "");
    fs.symlinkSync(root, path.join(source, "limner"));
    return attempt("cmake", [
        ...["-G", "Ninja", "-S", source, "-B", cmakeBuild(bench), "-Werror=dev", `-DCMAKE_PREFIX_PATH=${bench.prefix}`],
        ...["-DFETCHCONTENT_FULLY_DISCONNECTED=ON", `-DFETCHCONTENT_SOURCE_DIR_LIMNER=${root}`],
    ]);
}

export async function checkCMake(samples, bench) {
    const problems = [];
    for (const sample of samples) {
        const sources = sample.text.match(/\w[\w/]*\.cpp/g) ?? [];
        const assets = [...sample.text.matchAll(/ASSETS((?: [a-z][\w/.]*)+)/g)].flatMap(([, all]) =>
            all.trim().split(" "),
        );
        const { ok, stderr } = await configure(bench, sample.text, ["main.cpp", ...sources, ...assets]);
        if (!ok) problems.push(problem(sample, stderr));
    }
    return problems;
}
