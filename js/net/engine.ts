// The parts of limner.js that this script stands on.
import type { inside } from "../limn/plugs";

export let engine: typeof inside;

/** False if that is not Limner's namespace. */
export function useEngine(namespace: unknown): boolean {
    engine = Object(namespace)[Symbol.for("limner.inside")];
    return !!engine;
}

/** With a report if it is not. */
export function isText(caller: string, value: unknown): value is string {
    return typeof value === "string" || !!engine.refuse(caller, value, "a string");
}

/** The same, but it does not quote the value, which may hold a secret. */
export function isToken(caller: string, value: unknown): value is string {
    if (typeof value !== "string")
        engine.report(`${caller} was given a value of type ${typeof value}; expected a string`);
    return typeof value === "string";
}
