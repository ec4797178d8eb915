// The core reads a map or a sheet in one go, and a page gets files in its own time. So each is read on trial, again and
// again, until all that it asks for is at hand.
import { script } from "../api/generated/bindings";
import { refuse, reply, textAt } from "../host/memory";
import { toolsAreOn } from "../host/system";
import { addressOfFile, aliases, awaited } from "./pictures";

const largestFile = 2 ** 26;
const fromDisk = "a page that is opened from disk may not read files. Serve it";

/** A file's bytes, or why there are none. */
export type Answers = Map<string, Uint8Array | Error>;
/** With the tools on, files are kept, so that a map can be read again when one of them changes. */
export const keptFiles: Answers = new Map();
interface Trial {
    answers: Answers;
    fetches: Map<string, Promise<unknown>>;
}
let trial: Trial | undefined;

/** Stops once past the limit, so that no server can fill the memory. */
export async function fetchFile(address: string, cache?: RequestCache): Promise<Uint8Array> {
    if (new URL(address, document.baseURI).protocol === "file:") throw Error(`${fromDisk}, or pass the file's text`);
    const response = await fetch(address, { cache });
    if (!response.ok || !response.body) throw Error(`the server answered ${response.status}`);
    const parts: BlobPart[] = [];
    let room = largestFile;
    const write = (part: Uint8Array<ArrayBuffer>): void => {
        if ((room -= part.length) < 0) throw Error("it is past the limit of 64 MB");
        parts.push(part);
    };
    await response.body.pipeTo(new WritableStream({ write }));
    return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** By path, the data files that preload() has fetched. */
export const preloadedFiles = new Map<string, Uint8Array>();

export const fetchOnce = async (path: string, address = addressOfFile(path)): Promise<Uint8Array> =>
    preloadedFiles.get(path) ?? fetchFile(address);

/** For a replay, which cannot wait: the game's next line may want its seed. */
function readNow(path: string): Uint8Array {
    const address = new URL(addressOfFile(path), document.baseURI);
    if (address.protocol === "file:") throw Error(fromDisk);
    if (address.origin !== origin) throw Error("it is on another site; expected one of this page's files");
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // a byte in each character
    request.send();
    if (request.status !== 200) throw Error(`the server answered ${request.status}`);
    if (request.responseText.length > 255 * 2 ** 20) throw Error("it is past the limit of 255 MB");
    return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
}

/** Starts to fetch a file that has no answer yet. */
function request({ answers, fetches }: Trial, path: string): Uint8Array | Error | undefined {
    if (!answers.has(path) && !fetches.has(path)) {
        const fetched = fetchOnce(path, answers.size > 0 ? addressOfFile(path) : path); // the first is the game's own address
        const settled = fetched.catch((error: Error) => error).then((got) => answers.set(path, got));
        fetches.set(path, settled);
    }
    return answers.get(path);
}

function answerFor(path: string): Uint8Array {
    const answer = trial ? request(trial, path) : readNow(path);
    if (answer instanceof Uint8Array) return answer;
    throw answer ?? Error("it has yet to arrive");
}

export const fileImports = {
    /** A file is taken to be there until a trial has failed to fetch it. */
    locateAsset(path: number, size: number): number {
        const name = textAt(path, size);
        const answer = trial && request(trial, name);
        return answer instanceof Error ? refuse(answer.message) : reply(name);
    },
    readAsset(path: number, size: number): number {
        try {
            return reply(answerFor(textAt(path, size)));
        } catch (error) {
            return refuse((error as Error).message);
        }
    },
};

/** Gives what `read` does with the files that an earlier withFiles() has put in `answers`. */
export function withFilesAtHand<T>(read: () => T, answers: Answers): T {
    const outer = trial;
    trial = { answers, fetches: new Map() };
    try {
        return read();
    } finally {
        trial = outer;
    }
}

/** Stands between a load and whoever waits for it. A replay makes its ticks wait too. */
export const loadHooks = { note: <T>(load: Promise<T>): Promise<T> => load };

/**
 * Gives what `read` does once it lacks no file, or rejects with its failure. `discard` takes each earlier result.
 * `given` stands in for files: the text of a map, tileset or template, or an image's address.
 */
export function withFiles<T>(
    read: () => T,
    discard?: (early: T) => void,
    given: Record<string, string> | Answers = {},
): Promise<T> {
    const tryUntilWhole = async (): Promise<T> => {
        const answers: Answers = given instanceof Map ? given : new Map();
        for (const [name, text] of given instanceof Map ? [] : Object.entries(given)) {
            answers.set(name, new TextEncoder().encode(String(text)));
            aliases.set(name, String(text));
        }
        for (;;) {
            const fetches: Trial["fetches"] = new Map();
            let outcome: { result: T } | { failure: unknown };
            trial = { answers, fetches };
            awaited.clear();
            script.holdReports();
            try {
                outcome = { result: read() };
            } catch (failure) {
                outcome = { failure };
            }
            trial = undefined;
            const waits = [...fetches.values(), ...awaited];
            script.releaseReports(waits.length === 0);
            if (waits.length === 0) {
                if (toolsAreOn()) answers.forEach((answer, name) => keptFiles.set(name, answer));
                if ("failure" in outcome) throw outcome.failure;
                return outcome.result;
            }
            if ("result" in outcome) discard?.(outcome.result);
            await Promise.all(waits);
        }
    };
    return loadHooks.note(tryUntilWhole());
}
