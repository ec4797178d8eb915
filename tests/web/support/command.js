// The installed `limner` command, as a user with no screen would start it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { limner } from "./prefix.js";

/** Gives what `condition` gives, once that is anything. */
export async function until(what, condition) {
    for (const deadline = Date.now() + 180_000; Date.now() < deadline; await sleep(25)) {
        const result = await condition();
        if (result) return result;
    }
    throw Error(`waited in vain until ${what}`);
}

export const scratchFolder = () => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "limner test ")));

/** Writes files, given by their paths from a folder. */
export function write(folder, files) {
    for (const [name, bytes] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), bytes);
    }
}

/** Whether a process is there, and has not ended. */
export function isAlive(pid) {
    try {
        return !/\) [ZX] /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
    } catch {
        return false;
    }
}

/** The ids of a process's children, and of theirs. */
export function descendants(pid) {
    try {
        const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
        return children.flatMap((child) => [Number(child), ...descendants(child)]);
    } catch {
        return [];
    }
}

/**
 * Starts it, until the end of the test `t` at the latest. Gives `pid`, `stdout` and `stderr` so far, `ended` for its
 * status, `stop(signal)`, and `next(pattern)`, which waits for a match in standard output or error after the last one.
 */
export function start(t, cwd, args, { env = {}, program = limner } = {}) {
    const plain = { DISPLAY: undefined, WAYLAND_DISPLAY: undefined, CMAKE_CXX_COMPILER_LAUNCHER: undefined };
    const child = spawn(program, args, { cwd, env: { ...process.env, ...plain, SDL_AUDIODRIVER: "dummy", ...env } });
    const command = { pid: child.pid, stdin: child.stdin, stdout: "", stderr: "" };
    const read = { stdout: 0, stderr: 0 };
    for (const name of ["stdout", "stderr"])
        child[name].setEncoding("utf8").on("data", (text) => (command[name] += text));
    let over = false;
    command.ended = once(child, "close").then(([status, signal]) => ((over = true), status ?? signal));
    command.stop = (signal = "SIGTERM") => (child.kill(signal), command.ended);
    command.next = async (pattern) => {
        const found = await until(`it prints ${pattern}`, () => {
            for (const name of ["stdout", "stderr"]) {
                const match = pattern.exec(command[name].slice(read[name]));
                if (match) return ((read[name] += match.index + match[0].length), match);
            }
            return over;
        }).catch(() => false);
        if (Array.isArray(found)) return found;
        throw Error(`it did not print ${pattern}, but:\n${command.stdout}${command.stderr}`);
    };
    t.after(() => command.stop());
    return command;
}

/** Runs it to its end. Gives `status`, `stdout` and `stderr`. */
export async function finish(...how) {
    const command = start(...how);
    const status = await command.ended;
    return { status, stdout: command.stdout, stderr: command.stderr };
}
