// The WebAssembly module, and the two ways by which values reach it and come back. src/script/marshal.cpp is the other side.
import { bytes, doubles, textAt } from "../host/memory";

export interface Core {
    resizeStack(size: number): number;
    call(index: number, argumentsAt: number): number;
    noteMoved(component: number): void;
}

export let core: Core;

export function useCore(exports: Core): void {
    core = exports;
}

/** Arguments go on a stack of doubles in the core's memory. A nested call puts its own above. */
export const stack = { top: 0 };
/** Where the stack starts among all the doubles, and how many it has room for. */
let start = 0;
let room = 0;

function grow(needed: number): void {
    const size = Math.max(needed, 2 * room, 1024);
    const address = size < 2 ** 27 ? core.resizeStack(size) : 0;
    if (!address) throw RangeError("out of memory: the arguments of a call are too large");
    [start, room] = [address >> 3, size];
}

/** Call it between calls. */
export function shrinkStack(): void {
    if (room > 2 ** 16) [start, room] = [core.resizeStack(1024) >> 3, 1024];
}

export function push(value: number): void {
    if (stack.top >= room) grow(stack.top + 1);
    doubles[start + stack.top++] = value;
}

const encoder = new TextEncoder();

/** Its length in bytes, and then its UTF-8. */
export function pushText(text: string): void {
    const { length } = text;
    const needed = stack.top + 2 + Math.ceil((3 * length) / 8);
    if (needed > room) grow(needed);
    const to = (start + stack.top + 1) * 8;
    let size = 0;
    // The encoder costs more than a short loop does.
    if (length < 64) for (let code; size < length && (code = text.charCodeAt(size)) < 128;) bytes[to + size++] = code;
    if (size < length) size = encoder.encodeInto(text, bytes.subarray(to, to + 3 * length)).written;
    doubles[start + stack.top] = size;
    stack.top += 1 + ((size + 7) >> 3);
}

/** What the core has given: a call's result, or a callback's arguments. It is read before anything else runs. */
let given: (number | string)[] = [];
let givenCount = 0;
let taken = 0;

export function clearGiven(): void {
    if (givenCount > 1024) given = [];
    givenCount = taken = 0;
}

export const takeNumber = (): number => given[taken++] as number;
export const takeText = (): string => given[taken++] as string;
export const lastText = (): string => given[givenCount - 1] as string;

export const coreImports = {
    giveNumber: (value: number): void => void (given[givenCount++] = value),
    giveText: (text: number, size: number): void => void (given[givenCount++] = size ? textAt(text, size) : ""),
};
