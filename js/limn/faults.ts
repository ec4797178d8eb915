// What goes wrong in a game is told once, and the game goes on.
import { bytes } from "../host/memory";
import { printError } from "../host/system";
import { core } from "./core";

/** As in src/core/report.cpp. */
const mostMessages = 200;
/** Calls between the game and the core. The core's stack holds many times as many. */
const deepest = 64;

const told = new Set<string>();
let held: string[] | undefined;
let depth = 0;

const isNew = (key: string): boolean => told.size < mostMessages && told.size < told.add(key).size;

export function report(message: string): void {
    if (held) held.push(message);
    else if (isNew(message)) printError(message);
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

export function toNumber(value: unknown): number {
    return typeof value === "symbol" ? NaN : Number(value);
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

/** Its place among the names; or, with a report, -1. */
export function choice(caller: string, value: unknown, names: readonly unknown[]): number {
    const index = names.indexOf(value);
    if (index < 0) refuse(caller, value, `one of ${names.map(spelt).join(", ")}`);
    return index;
}

/** Runs the game's code on the engine's behalf. An error in it must not unwind the core. */
export function guarded(call: () => unknown): void {
    if (depth >= deepest) return report(`a call was left out: the game and the engine call each other ${deepest} deep`);
    ++depth;
    try {
        call();
    } catch (error) {
        if (isNew(error instanceof Error ? (error.stack ?? error.message) : spelt(error))) console.error(error);
    } finally {
        --depth;
    }
}

/** Call before the core takes more memory, since it would trap without any. */
export function checkRoom(): void {
    if (bytes.length > 2 ** 30 && !core.hasRoom()) throw RangeError("limner: the game has used up its memory");
}
