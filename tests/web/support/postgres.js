// Debian's PostgreSQL, in a folder of its own and on a free port of loopback.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import { scratchFolder, until } from "./command.js";

export async function makePostgres(t) {
    const programs = path.join("/usr/lib/postgresql", fs.readdirSync("/usr/lib/postgresql").at(-1), "bin");
    const folder = scratchFolder();
    const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"]));
    const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {}; // it refuses to run as root
    if (user.uid) fs.chownSync(folder, user.uid, user.gid);
    const options = { ...user, cwd: folder, env: { LC_ALL: "C" } };
    const call = (program, ...words) => promisify(execFile)(path.join(programs, program), words, options);
    await call("initdb", "--pgdata=data", "--username=game", "--auth=trust", "--encoding=UTF8", "--no-sync");

    const probe = net.createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address();
    await promisify(probe.close.bind(probe))();

    let child;
    const postgres = {
        url: `postgresql://game@127.0.0.1:${port}/postgres`,
        query: async (sql) => (await call("psql", postgres.url, "-Atc", sql)).stdout.trim(),
        async start() {
            const flags = ["-D", "data", "-h", "127.0.0.1", "-p", String(port), "-k", ""];
            child = spawn(path.join(programs, "postgres"), flags, { ...options, stdio: "ignore" });
            await until("PostgreSQL is up", () => postgres.query("select 1").catch(() => false));
        },
        async stop() {
            if (child?.kill("SIGINT")) await once(child, "exit");
        },
    };
    t.after(() => postgres.stop().then(() => fs.rmSync(folder, { recursive: true })));
    return postgres;
}
