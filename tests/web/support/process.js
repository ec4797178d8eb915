import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs a program in a folder, and gives its standard output. A failure rejects, with all that it printed. */
export async function run(cwd, program, ...args) {
    // As in scripts/build.
    const env = { ...process.env, NODE_PATH: `${process.env.NODE_PATH ?? ""}:/usr/share/nodejs` };
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}
