// A process that runs rooms for limner-server, which starts it as
//   node worker.mjs MEGABYTES FILE...
// It is also the module limner/engine for those files. src/net/host/worker_events.hpp has what passes on its pipes.
/// <reference types="node" />
import { writeSync } from "node:fs";
import { register } from "node:module";
import { Socket } from "node:net";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { describeThrown } from "../api/errors";
import { net, report, script } from "../api/generated/bindings";
import { makerOf, progress, whenSettled } from "../api/rooms";
import { bytes, bytesAt } from "../host/memory";
import { boot } from "./boot";
import * as engine from "./engine";
import { endWorker } from "./failure";
import { Slot, type WatchdogData } from "./pulse";

export * from "./engine";

const [fromServer, toServer] = [3, 4];
const [megabytes, files] = [Number(process.argv[2]), process.argv.slice(3)];
const pulse = new Int32Array(new SharedArrayBuffer(8));

async function hostFile(worker: script.RoomWorker, file: string): Promise<void> {
    const { default: given } = await import(pathToFileURL(file).href);
    if (typeof given !== "function")
        throw TypeError(
            `the default export of ${file} is not a class that extends net.Room. Move a helper into a subfolder, or give it named exports`,
        );
    const isClass = given.prototype instanceof net.Room;
    worker.host(path.parse(file).name, makerOf(`the server, by ${file},`, isClass ? () => new given() : given));
}

function startWatchdog(): void {
    const workerData: WatchdogData = { pulse, megabytes };
    new Worker(new URL("watchdog.mjs", import.meta.url), { workerData, execArgv: [] }).unref();
    progress.note = () => Atomics.add(pulse, Slot.Beats, 1);
    setInterval(progress.note, 50);
}

function sendBatch(worker: script.RoomWorker): void {
    const [address, size] = worker.takeBatch();
    Atomics.store(pulse, Slot.IsWriting, 1);
    for (let sent = 0; sent < size;) sent += writeSync(toServer, bytesAt(address + sent, size - sent));
    Atomics.store(pulse, Slot.IsWriting, 0);
}

/** Promises settle at the same points as in net.replay(). */
async function runBatch(worker: script.RoomWorker): Promise<void> {
    for (let hasMore = true; hasMore; await whenSettled(setImmediate)) hasMore = worker.deliver();
    worker.advance();
    await whenSettled(setImmediate);
    sendBatch(worker);
    script.reportSkippedMessages(false);
    if (worker.hasStopped) process.exit();
}

function serve(worker: script.RoomWorker): void {
    const callback = (size: number, buffer: Uint8Array): boolean => {
        const address = worker.append(size);
        bytes.set(buffer.subarray(0, size), address);
        if (worker.beginBatch()) runBatch(worker).catch((thrown: unknown) => endWorker(describeThrown(thrown)));
        return true;
    };
    const options = {
        fd: fromServer,
        readable: true,
        writable: false,
        onread: { buffer: Buffer.alloc(1 << 16), callback },
    };
    new Socket(options).on("close", () => process.exit()).resume();
}

async function main(): Promise<void> {
    boot();
    Object.assign(globalThis, { Limner: engine });
    register("./loader.mjs", import.meta.url, { data: import.meta.url });
    const worker = new script.RoomWorker(megabytes / 2);
    try {
        for (const file of files) await hostFile(worker, file);
        startWatchdog();
        worker.announceGames();
    } catch (thrown) {
        if (thrown instanceof SyntaxError) throw thrown; // only Node's own message has its file and line
        endWorker(describeThrown(thrown));
    }
    // What a timer or a promise of the game's own throws belongs to no room that is known.
    for (const event of ["uncaughtException", "unhandledRejection"])
        process.on(event, (thrown) => report(describeThrown(thrown)));
    sendBatch(worker);
    serve(worker);
}

void main();
