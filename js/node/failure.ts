// How a worker says why it ends. src/server/script/room_worker.cpp reads the mark.
import { writeSync } from "node:fs";

/** Any thread may call it, whatever the others are doing. */
export function endWorker(cause: string): void {
    writeSync(2, `\nlimner-failure: ${cause.replace(/\s+/g, " ")}\n`);
    process.kill(process.pid, "SIGKILL");
}
