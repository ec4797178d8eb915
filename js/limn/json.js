// A game's data, as it travels.
import { refuse } from "./lenient";
/** Of objects and arrays within each other, so that no game's recursion can be made to overflow. */
const deepest = 64;
/** Takes out what JSON can spell but a game never sends. False if it is too deep. */
function tame(holder, depth) {
    delete holder["__proto__"]; // Object.assign() would take it for a prototype
    return (depth <= deepest &&
        Object.entries(holder).every(([key, value]) => {
            if (value === Infinity || value === -Infinity)
                holder[key] = null;
            return value !== Object(value) || tame(value, depth + 1);
        }));
}
/** No text is no data. What is not JSON, such as a C++ game's text, stays a string. */
export function decode(text) {
    if (!text)
        return undefined;
    try {
        const holder = { data: JSON.parse(text) };
        return tame(holder, 0) ? holder.data : text;
    }
    catch {
        return text;
    }
}
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
/**
 * Gives the data with the example's types. A part that is missing or of another type is replaced by the
 * example's. An object gets the example's keys and no others, and each item of an array is like the example's first.
 * Null, an empty array and an empty object say nothing of what may be in their place or inside them.
 */
function conformed(data, example) {
    if (example === null)
        return data ?? null;
    if (typeOf(data) !== typeOf(example))
        return structuredClone(example);
    if (typeof example !== "object" || Object.keys(example).length === 0)
        return data;
    if (Array.isArray(example))
        return data.map((item) => conformed(item, example[0]));
    const field = (key) => conformed(Object.hasOwn(data, key) ? data[key] : undefined, example[key]);
    return Object.fromEntries(Object.keys(example).map((key) => [key, field(key)]));
}
/** Gives a function that makes a peer's data like the example. Without an example, it changes nothing. */
export function conformer(caller, example) {
    const plain = decode(encode(`${caller}'s example`, example) ?? "");
    return (data) => (plain === undefined ? data : conformed(data, plain));
}
/** Undefined, with a report, if it cannot travel. */
export function encode(caller, data) {
    if (data === undefined)
        return "";
    let text;
    try {
        text = JSON.stringify(data);
    }
    catch {
        // It holds itself, or a BigInt.
    }
    const fits = text && (text.length <= 2 * deepest || decode(text) !== text);
    return fits ? text : refuse(caller, data, `what JSON can hold, nested at most ${deepest} deep`);
}
