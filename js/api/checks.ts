// What a script passes is checked before the core sees it.

/** The engine's classes' names, by their prototypes. */
export const classNames = new Map<unknown, string>([
    [Array.prototype, "array"],
    [Promise.prototype, "promise, which needs await"],
]);

export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

/** A value for a message. */
export function describe(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
    for (let [at, steps] = [value, 0]; at === Object(at) && steps < 16; ++steps) {
        const name = classNames.get((at = Object.getPrototypeOf(at)));
        if (name) return withArticle(name);
    }
    return value === Object(value) ? `a plain ${typeof value}` : String(value);
}

/** A wrong argument. Whoever knows the caller's name adds it. */
export class Mismatch extends TypeError {
    /** The option or field that the value was given for, if any. */
    place = "";

    constructor(
        readonly value: unknown,
        readonly expected: string,
    ) {
        super();
    }

    /** `position` is the argument's, from 1. */
    named(caller: string, position = 0): this {
        const place = this.place ? ` for ${this.place}` : position ? ` for argument ${position}` : "";
        this.message ||= `${caller} was given ${describe(this.value)}${place}; expected ${this.expected}`;
        return this;
    }
}

export function mismatch(value: unknown, expected: string): never {
    throw new Mismatch(value, expected);
}

export function refuse(caller: string, value: unknown, expected: string): never {
    throw new Mismatch(value, expected).named(caller);
}

/** For a member that is written by hand: a wrong argument is told in its name, and not in that of the call within. */
export function inNameOf<Result>(caller: string, run: () => Result): Result {
    try {
        return run();
    } catch (error) {
        if (!(error instanceof Mismatch)) throw error;
        throw Object.assign(new Mismatch(error.value, error.expected), { place: error.place }).named(caller);
    }
}

export const number = (field: string, value: unknown): number =>
    typeof value === "number" ? value : refuse(field, value, "a number");

/** Kept within what so many bits hold. */
export function integer(field: string, value: unknown, bits: number): number {
    const limit = 2 ** (bits - 1);
    return Math.max(-limit, Math.min(number(field, value), limit - 1));
}

export interface Enumeration {
    values: Map<unknown, number>;
    expected: string;
}

export const enumerator = (field: string, value: unknown, { values, expected }: Enumeration): number =>
    values.get(value) ?? refuse(field, value, expected);

/** As arguments, these take 4 kB of JavaScript's stack. An array that is made by spreading is passed fastest. */
const probe = [...new Uint8Array(512)];
/** A browser needs some 40 kB to compile a function or a pattern, as it may for a game that has caught an overflow. */
const largeProbe = [...new Uint8Array(8192)];
let largeProbesLeft = 0;

/** A stack that ran out inside the core would leave a change half made, so it is made to run out here first. */
export function needStack(): void {
    const left = largeProbesLeft;
    largeProbesLeft = 1000; // which stands if the probe overflows
    Reflect.apply(Boolean, 0, left > 0 ? largeProbe : probe);
    largeProbesLeft = Math.max(left - 1, 0);
}
