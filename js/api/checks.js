// What a script passes is checked before the core sees it.
/** The engine's classes' names, by their prototypes. */
export const classNames = new Map([
    [Array.prototype, "array"],
    [Promise.prototype, "promise, which needs await"],
]);
export const withArticle = (noun) => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
/** A value for a message. */
export function describe(value) {
    if (typeof value === "string")
        return JSON.stringify(value.slice(0, 200));
    for (let [at, steps] = [value, 0]; at === Object(at) && steps < 16; ++steps) {
        const name = classNames.get((at = Object.getPrototypeOf(at)));
        if (name)
            return withArticle(name);
    }
    return value === Object(value) ? `a plain ${typeof value}` : String(value);
}
/** A wrong argument. Whoever knows the caller's name adds it. */
export class Mismatch extends TypeError {
    value;
    expected;
    /** The option or field that the value was given for, if any. */
    place = "";
    constructor(value, expected) {
        super();
        this.value = value;
        this.expected = expected;
    }
    /** `position` is the argument's, from 1. */
    named(caller, position = 0) {
        const place = this.place ? ` for ${this.place}` : position ? ` for argument ${position}` : "";
        this.message ||= `${caller} was given ${describe(this.value)}${place}; expected ${this.expected}`;
        return this;
    }
}
export function mismatch(value, expected) {
    throw new Mismatch(value, expected);
}
export function refuse(caller, value, expected) {
    throw new Mismatch(value, expected).named(caller);
}
/** For a member that is written by hand: a wrong argument is told in its name, and not in that of the call within. */
export function inNameOf(caller, run) {
    try {
        return run();
    }
    catch (error) {
        if (!(error instanceof Mismatch))
            throw error;
        throw Object.assign(new Mismatch(error.value, error.expected), { place: error.place }).named(caller);
    }
}
export const number = (field, value) => typeof value === "number" ? value : refuse(field, value, "a number");
/** Kept within what so many bits hold. */
export function integer(field, value, bits) {
    const limit = 2 ** (bits - 1);
    return Math.max(-limit, Math.min(number(field, value), limit - 1));
}
export const enumerator = (field, value, { values, expected }) => values.get(value) ?? refuse(field, value, expected);
/** As arguments, these take 4 kB of JavaScript's stack. An array that is made by spreading is passed fastest. */
const probe = [...new Uint8Array(512)];
/** A stack that ran out inside the core would leave a change half made, so it is made to run out here first. */
export function needStack() {
    Reflect.apply(Boolean, 0, probe);
}
