// One server under one load, each on a core of its own.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

export interface Trial<Report> {
    /** The CPU time of the server and its workers, the system's on their behalf too, as a share of one core. */
    share: number;
    /** The server's resident memory under the load, less what it was before. */
    bytes: number;
    /** All of that memory. */
    allBytes: number;
    report: Report;
    /** What `probe` gave as the measuring began, and as it ended. */
    probed: string[];
}

function start(core: number, command: string[]): ChildProcessWithoutNullStreams {
    const child = spawn("taskset", ["--cpu-list", String(core), ...command], {
        env: { ...process.env, NODE_ENV: "production" },
    });
    const kill = (): boolean => child.kill("SIGKILL");
    process.once("exit", kill);
    child.once("close", () => process.off("exit", kill));
    return child;
}

/** The first line that matches. The stream is read to its end regardless. */
function lineOf(stream: Readable, pattern: RegExp, name: string): Promise<string> {
    return new Promise((resolve, reject) => {
        let last = "";
        createInterface({ input: stream })
            .on("line", (line) => (pattern.test(line) ? resolve(line) : (last = line)))
            .on("close", () => reject(Error(`${name} ended early. ${last}`)));
    });
}

function childrenOf(pid: number): number[] {
    const isChild = (name: string): boolean => {
        try {
            return Number(readFileSync(`/proc/${name}/stat`, "utf8").split(") ")[1].split(" ")[1]) === pid;
        } catch {
            return false; // it is no process, or has just ended
        }
    };
    return readdirSync("/proc").filter(isChild).map(Number).filter(Number.isInteger);
}

function usage(pid: number): { seconds: number; cpu: number; bytes: number } {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").map(Number);
    const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
    const all = { seconds: performance.now() / 1000, cpu: (fields[11] + fields[12]) / 100, bytes: kilobytes * 1024 };
    for (const child of childrenOf(pid).map(usage)) {
        all.cpu += child.cpu;
        all.bytes += child.bytes;
    }
    return all;
}

/** The load says "Measuring" on standard error, and later prints its report as JSON. */
export async function runTrial<Report>(
    serverCommand: string[],
    loadCommand: (url: string) => string[],
    probe?: (url: string) => Promise<string>,
): Promise<Trial<Report>> {
    const server = start(0, serverCommand);
    server.stderr.resume();
    const url = (await lineOf(server.stdout, /^Listening on /, serverCommand[0])).slice("Listening on ".length);
    const pid = server.pid as number;
    const idle = usage(pid);

    const load = start(1, loadCommand(url));
    const reported = lineOf(load.stdout, /^\{/, "the load");
    await Promise.race([lineOf(load.stderr, /^Measuring/, "the load"), reported]);
    const before = usage(pid);
    const probed = probe ? [await probe(url)] : [];
    const report = JSON.parse(await reported) as Report;
    const after = usage(pid);
    if (probe) probed.push(await probe(url));

    for (const child of [load, server]) if (child.kill("SIGKILL")) await once(child, "close");
    return {
        share: (after.cpu - before.cpu) / (after.seconds - before.seconds),
        bytes: after.bytes - idle.bytes,
        allBytes: after.bytes,
        report,
        probed,
    };
}
