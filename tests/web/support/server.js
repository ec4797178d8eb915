// The desktop's limner-server, on a port of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

/** `scripts/test --web` builds it. */
export const stockServer = fileURLToPath(new URL("../../../build/test/bin/limner-server", import.meta.url));

/**
 * Starts it with further flags, such as ["--serve", folder]. Gives `port`, `url` (http:, with a slash at its end),
 * `socketUrl` (ws:, without), `log()` for its standard error so far, `pid`, `signal(name)`, and `close()`, which
 * resolves to its exit status.
 */
export async function startServer(flags = [], program = stockServer) {
    const child = spawn(program, ["--port", "0", "--drain", "0", ...flags], { stdio: ["ignore", "pipe", "pipe"] });
    const kill = () => child.kill();
    process.once("exit", kill);
    let log = "";
    child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
    const ended = once(child, "close").finally(() => process.off("exit", kill));

    const line = await Promise.race([
        once(readline.createInterface({ input: child.stdout }), "line"),
        ended.then(() => Promise.reject(new Error(`${path.basename(program)} did not start: ${log}`))),
    ]);
    const { href, host, port } = new URL(/https?:\S+/.exec(line)[0]);
    return {
        port: Number(port),
        url: href,
        socketUrl: `ws://${host}`,
        log: () => log,
        pid: child.pid,
        signal: (name) => child.kill(name),
        async close() {
            kill();
            return (await ended)[0];
        },
    };
}
