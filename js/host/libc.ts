// What the C and C++ libraries ask of a system: arguments, printing, clocks and random bytes. There are no files.
import { bytes, bytesAt, ints, onMemoryGrowth, textAt } from "./memory";

const success = 0;
const badDescriptor = 8;
const cannotSeek = 70;

/** `?seed=3&spin` is `--seed=3 --spin`. */
const args = (): Uint8Array[] =>
    [
        "game",
        ...Array.from(new URLSearchParams(location.search), ([name, value]) => `--${name}${value && "="}${value}`),
    ].map((argument) => new TextEncoder().encode(`${argument}\0`));

/** Standard output or standard error, which reaches the console a line at a time. */
class Stream {
    private readonly decoder = new TextDecoder();
    private unfinished = "";

    constructor(private readonly level: "log" | "error") {}

    write(part: Uint8Array): void {
        const lines = (this.unfinished + this.decoder.decode(part, { stream: true })).split("\n");
        this.unfinished = lines.pop() ?? "";
        for (const line of lines) console[this.level]("%s", line);
    }

    flush(): void {
        if (this.unfinished) this.write(Uint8Array.of(10));
    }
}

const streams = [undefined, new Stream("log"), new Stream("error")];

export function flushStreams(): void {
    for (const stream of streams) stream?.flush();
}

function store(...pairs: [address: number, value: number][]): number {
    for (const [address, value] of pairs) ints[address >> 2] = value;
    return success;
}

/** A recording replaces the page's clock. */
const realNow = performance.now.bind(performance);
/** Clock 0 tells the date. The others only go forwards. */
const milliseconds = (clock: number): number => (clock === 0 ? Date.now() : realNow());

function fillRandomly(to: number, size: number): number {
    crypto.getRandomValues(bytesAt(to, size));
    return success;
}

export const wasiImports = {
    args_sizes_get: (count: number, size: number): number =>
        store([count, args().length], [size, args().reduce((sum, argument) => sum + argument.length, 0)]),
    args_get(list: number, text: number): number {
        args().forEach((argument, index) => {
            store([list + 4 * index, text]);
            bytes.set(argument, text);
            text += argument.length;
        });
        return success;
    },
    environ_sizes_get: (count: number, size: number): number => store([count, 0], [size, 0]),
    environ_get: (): number => success,
    fd_write(descriptor: number, parts: number, count: number, written: number): number {
        const stream = streams[descriptor];
        if (!stream) return badDescriptor;
        let total = 0;
        for (let part = parts >> 2; count-- > 0; part += 2) {
            stream.write(bytesAt(ints[part], ints[part + 1]));
            total += ints[part + 1];
        }
        return store([written, total]);
    },
    fd_read: (_descriptor: number, _parts: number, _count: number, read: number): number => store([read, 0]),
    fd_seek: (): number => cannotSeek,
    fd_close: (): number => success,
    clock_time_get(clock: number, _precision: bigint, time: number): number {
        new DataView(bytes.buffer).setBigUint64(time, BigInt(Math.round(milliseconds(clock) * 1e6)), true);
        return success;
    },
    random_get: fillRandomly,
};

/** What Emscripten's libraries ask outside WASI. */
export const envImports = {
    emscripten_notify_memory_growth: onMemoryGrowth,
    getentropy: fillRandomly,
    __assert_fail(condition: number, file: number, line: number): never {
        throw Error(`${textAt(file)}:${line}: the assertion ${textAt(condition)} failed`);
    },
};

/** The C library declares much that few games call. Only one that does call it fails, and learns what it was. */
export function orElseFailing(imports: WebAssembly.ModuleImports, where = "in the browser"): WebAssembly.ModuleImports {
    const failing = (name: string) => () => {
        throw Error(`it called ${name}, which is not defined ${where}`);
    };
    return new Proxy(imports, { get: (listed, name: string) => listed[name] ?? failing(name) });
}
