// A worker's second thread. If the rooms stop returning, or take too much memory, it finds the game's line through V8's
// inspector, which can interrupt any loop, and ends the process. No port is opened.
import { type HeapProfiler, type Runtime, Session } from "node:inspector";
import { SourceMap } from "node:module";
import { fileURLToPath } from "node:url";
import { workerData } from "node:worker_threads";
import { endWorker } from "./failure";
import { Slot, type WatchdogData } from "./pulse";

type Frame = Pick<Runtime.CallFrame, "scriptId" | "lineNumber" | "columnNumber">;

const { pulse, megabytes } = workerData as WatchdogData;
const interval = 100;
/** Looks are counted, and not seconds, so that a machine which was suspended is not taken for a loop. */
const mostSilentLooks = 10;
const longestSearch = 500;

const scripts = new Map<string, { url: string; sourceMapURL?: string }>();
let session: Session | undefined;

function inspector(): Session {
    if (session) return session;
    session = new Session();
    session.connectToMainThread();
    session.on("Debugger.scriptParsed", ({ params }) => scripts.set(params.scriptId, params));
    return session;
}

/** The file and line in the author's source. Nothing for the engine's code, or Node's. */
function placeOf({ scriptId, lineNumber, columnNumber }: Frame): string | undefined {
    const { url = "", sourceMapURL = "" } = scripts.get(scriptId) ?? {};
    if (!url.startsWith("file:") || url.startsWith(new URL(".", import.meta.url).href)) return undefined;
    if (!sourceMapURL.startsWith("data:")) return `${fileURLToPath(url)}:${lineNumber + 1}`;
    const map = JSON.parse(Buffer.from(sourceMapURL.split(",")[1], "base64").toString());
    const { originalSource = "", originalLine = lineNumber } = new SourceMap(map).findEntry(
        lineNumber,
        columnNumber,
    ) as { originalSource?: string; originalLine?: number };
    return `${fileURLToPath(new URL((map.sourceRoot ?? "") + originalSource, url))}:${originalLine + 1}`;
}

const placesOf = (frames: Frame[]): string[] => frames.flatMap((frame) => placeOf(frame) ?? []).slice(0, 3);

function findRunningCode(found: (places: string[]) => void): void {
    inspector().on("Debugger.paused", ({ params }) => {
        const places = placesOf(params.callFrames.map(({ location }) => ({ columnNumber: 0, ...location })));
        if (places.length > 0) found(places);
        else inspector().post("Debugger.resume", () => inspector().post("Debugger.pause"));
    });
    inspector().post("Debugger.pause");
}

/** The stack, innermost first, whose last function holds the most of the sampled memory. */
function heaviestStack(node: HeapProfiler.SamplingHeapProfileNode): { size: number; frames: Frame[] } {
    const all = [{ size: node.selfSize, frames: [] as Frame[] }, ...node.children.map(heaviestStack)];
    const { size, frames } = all.reduce((a, b) => (b.size > a.size ? b : a));
    return { size, frames: [...frames, node.callFrame] };
}

function findAllocatingCode(found: (places: string[]) => void): void {
    inspector().post("HeapProfiler.getSamplingProfile", (error, result) => {
        const places = error ? [] : placesOf(heaviestStack(result.profile.head).frames);
        if (places.length > 0) found(places);
        else findRunningCode(found);
    });
}

function end(cause: string, find: (found: (places: string[]) => void) => void): void {
    clearInterval(watch);
    const found = (places: string[]): void => endWorker([`${cause}, so its worker is ended`, ...places].join(" at "));
    setTimeout(() => found([]), longestSearch);
    inspector().post("Debugger.enable");
    find(found);
}

let [beats, silentLooks, isSampling] = [0, 0, false];

const watch = setInterval(() => {
    const now = Atomics.load(pulse, Slot.Beats);
    silentLooks = now === beats && !Atomics.load(pulse, Slot.IsWriting) ? silentLooks + 1 : 0;
    beats = now;
    const used = process.memoryUsage.rss() / 2 ** 20;
    if (used > megabytes) {
        end(
            `a room's code has taken over ${megabytes} MB (--room-memory)`,
            silentLooks > 0 ? findRunningCode : findAllocatingCode,
        );
    } else if (silentLooks >= mostSilentLooks) {
        end("a room's code has not returned for a second", findRunningCode);
    } else if (used > megabytes / 2 && !isSampling) {
        isSampling = true;
        inspector().post("HeapProfiler.startSampling", { samplingInterval: 1 << 17 });
    }
}, interval);
