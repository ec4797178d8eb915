// Limn takes a string or a boolean for a number, and a wrong argument never ends a game's `update`.
import { describe, Mismatch } from "../api/checks";
import { report } from "../api/generated/bindings";
/** Reports a wrong argument. */
export function refuse(caller, value, expected) {
    report(`${caller} was given ${describe(value)}; expected ${expected}`);
}
/** No object is a number, so this runs none of the game's code. */
export function toNumber(value) {
    if (typeof value === "number")
        return value;
    return typeof value === "symbol" || value === Object(value) ? NaN : Number(value);
}
/** Makes them numbers where they are. False, with a report, if one is none. */
export function areNumbers(caller, values) {
    for (let i = 0; i < values.length; ++i) {
        const number = toNumber(values[i]);
        if (isNaN(number))
            return !!refuse(caller, values[i], "a number");
        values[i] = number;
    }
    return true;
}
/** An empty one stands in for anything else. */
export function asObject(caller, value) {
    return value === Object(value) ? value : (refuse(caller, value, "an object") ?? {});
}
/** Calls the engine with these as numbers. A wrong argument is reported in the caller's name, and gives undefined. */
export function attempt(caller, values, run) {
    try {
        return areNumbers(caller, values) ? run(...values) : undefined;
    }
    catch (error) {
        if (!(error instanceof Mismatch))
            throw error;
        return refuse(caller, error.value, error.expected);
    }
}
