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
