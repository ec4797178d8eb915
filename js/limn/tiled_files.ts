// The core reads a map in one go, and a page gets files and inflates data in its own time. So a map is read on trial,
// again and again, until all that it asks for is at hand.
import { damaged } from "../host/formats";
import { bytesAt, refuse, reply, textAt } from "../host/memory";
import { attempt } from "./core";
import { checkRoom, report, reportsOf } from "./faults";
import { addressOfFile, aliases, misses, pictures } from "./pictures";

const largestFile = 2 ** 26;

/** Of the trial in progress. What has been asked for is bytes, or why there are none. */
let given: Map<string, string>;
let answers: Map<unknown, Uint8Array | Error>;
let waits: unknown[];
let inflations: number;

/** Stops once past `most` bytes, so that a small file cannot fill the memory. */
function readAll(stream: ReadableStream<Uint8Array>, most: number, tooLong: string): Promise<ArrayBuffer> {
    const limit = new TransformStream<Uint8Array, Uint8Array>({
        transform: (part, next) => ((most -= part.length) < 0 ? next.error(Error(tooLong)) : next.enqueue(part)),
    });
    const parts: BlobPart[] = [];
    return stream
        .pipeThrough(limit)
        .pipeTo(new WritableStream({ write: (part) => void parts.push(part as BlobPart) }))
        .then(() => new Blob(parts).arrayBuffer());
}

async function fetchFile(path: string): Promise<ArrayBuffer> {
    if (!given.has(path) && new URL(path, document.baseURI).protocol === "file:")
        throw Error("a page that is opened from disk may not read files. Serve it, or pass the file's text");
    const address = answers.size > 0 ? addressOfFile(path) : path; // the first is the game's own
    const response = given.has(path) ? new Response(given.get(path)) : await fetch(address);
    if (!response.ok || !response.body) throw Error(`the server answered ${response.status}`);
    return readAll(response.body, largestFile, "it is past the limit of 64 MB");
}

/** Until it has arrived, so many zeros let the trial go on to find what else it needs. */
function ask(key: unknown, start: () => Promise<ArrayBuffer>, failure = "", zeros = 0): number {
    const known = answers;
    const answer = known.get(key);
    if (answer) return answer instanceof Error ? refuse(failure + answer.message) : reply(answer);
    waits.push(
        start()
            .then(
                (bytes) => new Uint8Array(bytes),
                (error: Error) => error,
            )
            .then((got) => known.set(key, got)),
    );
    return zeros ? reply(new Uint8Array(zeros)) : refuse("it has yet to arrive");
}

export const tiledFileImports = {
    readFile(text: number, size: number): number {
        const path = textAt(text, size);
        return ask(path, () => fetchFile(path));
    },
    decompress(address: number, size: number, most: number, zstd: number): number {
        const packed = bytesAt(address, size);
        // Browsers have no call for it, and a library would be a twenty-fifth of limner.js.
        if (zstd) return refuse("is compressed with Zstandard. Have Tiled save it as zlib, gzip or CSV");
        const inflate = () => {
            const inflater = new DecompressionStream(packed[0] === 0x1f ? "gzip" : "deflate");
            return readAll(
                new Blob([packed]).stream().pipeThrough(inflater),
                most,
                "it is longer than its stated size",
            );
        };
        return ask(inflations++, inflate, `${damaged}: `, most > 2 ** 20 ? 0 : most);
    },
};

/** Gives what `read` does once it lacks nothing, or rejects with the core's failure. */
export async function withFiles<Result>(files: Record<string, string>, read: () => Result): Promise<Result> {
    const texts = new Map(Object.entries(files).map(([name, text]) => [name, String(text)]));
    const known = new Map();
    texts.forEach((address, name) => aliases.set(name, address));
    for (;;) {
        [given, answers, waits, inflations] = [texts, known, [], 0];
        const missesBefore = misses;
        const isWhole = (): boolean => waits.length === 0 && misses === missesBefore;
        let result, failure;
        checkRoom();
        const messages = reportsOf(() => (failure = attempt(() => ((result = read()), isWhole()))));
        if (isWhole()) {
            messages.forEach(report);
            if (failure) throw failure;
            return result as Result;
        }
        await Promise.all([...waits, ...pictures.map(({ loading }) => misses > missesBefore && loading)]);
    }
}
