// What goes wrong in a game is told once, and the game goes on.
import { bytes } from "../host/memory";
import { printError } from "../host/system";
import { core } from "./core";
import { ReportLimiter } from "./report_limiter";

/** Calls between the game and the core. The core's stack holds many times as many. */
const deepest = 64;

const reports = new ReportLimiter("reports");
/** Apart from the reports, so that no number of those can hide one. */
const exceptions = new ReportLimiter("exceptions");
let held: string[] | undefined;
let depth = 0;
/** Set at the deepest call, so that a recursion which branches does not try each branch. */
let runaway = false;

export function report(message: string): void {
    if (held) held.push(message);
    else if (reports.admit(message)) printError(message);
}

/** Gives what `trial` would have reported. */
export function reportsOf(trial: () => void): string[] {
    const messages = (held = []);
    try {
        trial();
    } finally {
        held = undefined;
    }
    return messages;
}

/** A value for a message. It runs none of the game's code. */
export function spelt(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
    return value === Object(value) ? `a plain ${typeof value}` : String(value);
}

export function refuse(caller: string, value: unknown, expected: string): undefined {
    report(`${caller} was given ${spelt(value)}; expected ${expected}`);
}

/** No object is a number, so this runs none of the game's code. */
export function toNumber(value: unknown): number {
    if (typeof value === "number") return value;
    return typeof value === "symbol" || value === Object(value) ? NaN : Number(value);
}

/** An empty one stands in for anything else. */
export function asObject<T extends object>(caller: string, value: T): T {
    return value === Object(value) ? value : (refuse(caller, value, "an object") ?? ({} as T));
}

/** Makes them numbers where they are. False, with a report, if one is none. */
export function areNumbers(caller: string, values: unknown[]): values is number[] {
    for (let i = 0; i < values.length; ++i) {
        const number = toNumber(values[i]);
        if (isNaN(number)) return !!refuse(caller, values[i], "a number");
        values[i] = number;
    }
    return true;
}

/** NaN, with a report, if it is none. */
export function asNumber(caller: string, value: unknown): number {
    const values = [value];
    return areNumbers(caller, values) ? values[0] : NaN;
}

/** Its place among the names; or, with a report, -1. */
export function choice(caller: string, value: unknown, names: readonly unknown[]): number {
    const index = names.indexOf(value);
    if (index < 0) refuse(caller, value, `one of ${names.map(spelt).join(", ")}`);
    return index;
}

/** Each is logged with an Error, by which a headless run knows that it has failed. */
function showException(thrown: unknown): void {
    if (!(thrown instanceof Error)) {
        if (exceptions.admit(spelt(thrown))) console.error(Error("the game threw what is not an Error:"), thrown);
        return;
    }
    const [message, stack] = [thrown.message, thrown.stack].map((text) => (typeof text === "string" ? text : ""));
    if (exceptions.admit(message, stack.replace(message, "").slice(0, 2000))) console.error(thrown);
}

/** Runs the game's code on the engine's behalf. An error in it must not unwind the core. */
export function guarded(call: () => unknown): void {
    runaway = depth >= (runaway ? 2 : deepest); // the first level is the tick's own
    if (runaway) return report(`a call was left out: the game and the engine call each other ${deepest} deep`);
    ++depth;
    try {
        call();
    } catch (error) {
        showException(error);
    } finally {
        --depth;
    }
}

/**
 * As arguments, they take 4 and 64 kB of the stack. A browser wants the latter to compile a function.
 * An array that is made by spreading is passed faster, since it is known to have no holes.
 */
const [little, plenty] = [512, 8192].map((length) => [...new Uint8Array(length)]);

/**
 * Call before the core changes its lists. It would trap without memory, and a stack that ran out in the midst of the
 * call would leave it half done, so either is an error here first. `callsBack` is for a call that runs the game's code.
 */
export function checkRoom(callsBack?: boolean): void {
    Reflect.apply(Boolean, 0, callsBack ? plenty : little);
    if (bytes.length > 2 ** 30 && !core.hasRoom()) throw RangeError("limner: the game has used up its memory");
}
