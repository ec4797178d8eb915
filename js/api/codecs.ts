// How each type of value crosses to the core and back. The generated code combines these. src/script/marshal.hpp is the
// other side.
import { describe, type Enumeration, Mismatch, mismatch } from "./checks";
import { push, pushText, takeNumber, takeText } from "./core";
import { reporter } from "./errors";

export interface Codec {
    /** A quick look, by which an overload is chosen. */
    fits(value: unknown): boolean;
    /** Throws a Mismatch. */
    put(value: unknown): void;
    /** `owner` is the object that a reference points into. */
    take(owner?: unknown): unknown;
}

/** Of a list or a text. */
const longest = 2 ** 26;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function isPlain(value: unknown): value is Record<string, unknown> {
    const prototype = isObject(value) && Object.getPrototypeOf(value);
    return prototype === Object.prototype || prototype === null;
}

/** Every codec has this one shape, which keeps calls of them quick. */
export const codec = (fits: Codec["fits"], put: Codec["put"], take: Codec["take"]): Codec => ({ fits, put, take });

export const nothing = codec(
    () => true,
    () => {},
    () => {},
);

export const number = codec(
    (value) => typeof value === "number",
    (value) => push(typeof value === "number" ? value : mismatch(value, "a number")),
    takeNumber,
);

export const flag = codec(
    (value) => typeof value === "boolean",
    (value) => push(value ? 1 : 0),
    () => takeNumber() !== 0,
);

export const text = codec(
    (value) => typeof value === "string",
    (value) => pushText(typeof value === "string" && value.length <= longest ? value : mismatch(value, "a string")),
    takeText,
);

/** 64 bits, as two halves. */
export const wide = codec(
    (value) => typeof value === "number" || typeof value === "bigint",
    (value) => {
        if (typeof value !== "bigint" && !Number.isInteger(value)) mismatch(value, "a whole number");
        const all = BigInt.asUintN(64, BigInt(value as number));
        push(Number(all >> 32n));
        push(Number(all & 0xffffffffn));
    },
    takeNumber,
);

export const bits = codec(wide.fits, wide.put, () => (BigInt(takeNumber()) << 32n) | BigInt(takeNumber()));

/** One that `isOpen` also takes any byte. Where there is a false, true is the first of the others. */
export function enumeration(
    entries: [string | false, number][],
    isOpen: boolean,
): Codec & Enumeration & { names: unknown[] } {
    const values = new Map<unknown, number>(entries);
    const names: unknown[] = Array.from({ length: isOpen ? 256 : 0 }, (_, byte) => (values.set(byte, byte), byte));
    for (const [name, value] of entries) names[value] = name;
    if (values.has(false)) values.set(true, 1);
    const expected = `one of ${entries.map(([name]) => describe(name)).join(", ")}`;
    const put = (value: unknown): void => push(values.get(value) ?? mismatch(value, expected));
    return {
        ...codec(
            (value) => values.has(value),
            put,
            () => names[takeNumber()],
        ),
        values,
        names,
        expected,
    };
}

function maybe(item: Codec, isAbsent: (value: unknown) => boolean): Codec {
    return codec(
        (value) => isAbsent(value) || item.fits(value),
        (value) => (isAbsent(value) ? push(0) : (push(1), item.put(value))),
        (owner) => (takeNumber() ? item.take(owner) : null),
    );
}

export const optional = (item: Codec): Codec => maybe(item, (value) => value === undefined || value === null);
/** A parameter that has a default in C++. */
export const defaulted = (item: Codec): Codec => maybe(item, (value) => value === undefined);

export function list(item: Codec): Codec {
    const fits = (value: unknown): value is ArrayLike<unknown> =>
        Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
    const put = (value: unknown): void => {
        const length = fits(value) ? Math.max(value.length >>> 0, 0) : mismatch(value, "an array");
        if (length > longest) mismatch(value, `an array of at most ${longest} items`);
        push(length);
        for (let i = 0; i < length; ++i) item.put((value as unknown[])[i]);
    };
    const take = (owner: unknown): unknown[] => {
        const items = [];
        for (let count = takeNumber(); count > 0; --count) items.push(item.take(owner));
        return items;
    };
    return codec(fits, put, take);
}

/** A list of colours may also be an ImageData's bytes. */
export function colors(color: Codec): Codec {
    const usual = list(color);
    const put = (value: unknown): void => {
        if (!(value instanceof Uint8ClampedArray)) return usual.put(value);
        const count = value.length >>> 2;
        const channels = new DataView(value.buffer, value.byteOffset);
        push(-count);
        for (let i = 0; i < count; ++i) push(channels.getUint32(4 * i, true));
    };
    return codec(usual.fits, put, usual.take);
}

export function map(item: Pick<Codec, "put" | "take">): Codec {
    const put = (value: unknown): void => {
        const entries = Object.entries(isObject(value) ? value : mismatch(value, "an object"));
        push(entries.length);
        for (const [name, each] of entries) {
            text.put(name);
            item.put(each);
        }
    };
    const take = (owner: unknown): object =>
        Object.fromEntries(Array.from({ length: takeNumber() }, () => [takeText(), item.take(owner)]));
    return codec(isObject, put, take);
}

const propertyKinds = [text, number, flag];

export const properties = map({
    put(value) {
        const kind = propertyKinds.findIndex(({ fits }) => fits(value));
        push(kind < 0 ? mismatch(value, "a string, a number, true or false") : kind);
        text.put(String(value));
    },
    take: () => propertyKinds[takeNumber()].take(),
});

const fieldKinds = [flag, number, text];

export const fieldValue = codec(
    (value) => fieldKinds.some(({ fits }) => fits(value)),
    (value) => {
        const kind = fieldKinds.findIndex(({ fits }) => fits(value));
        push(kind < 0 ? mismatch(value, "a string, a number, true or false") : kind);
        fieldKinds[kind].put(value);
    },
    () => fieldKinds[takeNumber()].take(),
);

export const fields = map(fieldValue);

/** Says which of a class's constructors makes one from the value, if any does. */
export function putConverted(conversions: Codec[], value: unknown): boolean {
    const index = conversions.findIndex(({ fits }) => fits(value));
    if (index < 0) return false;
    push(-1 - index);
    conversions[index].put(value);
    return true;
}

/** An object's `type` names its choice. */
export function variant(choices: Record<string, Codec>): Codec {
    const [names, codecs] = [Object.keys(choices), Object.values(choices)];
    const put = (value: unknown): void => {
        const { type, ...fields } = isObject(value) ? value : mismatch(value, "an object");
        const index = names.indexOf(type as string);
        push(index < 0 ? mismatch(type, `a type that is one of ${names.map(describe).join(", ")}`) : index);
        codecs[index].put(fields);
    };
    const take = (): object => {
        const index = takeNumber();
        return { type: names[index], ...(codecs[index].take() as object) };
    };
    return codec(isObject, put, take);
}

/** The call in progress, for reports. */
export const caller = { name: "" };

/** A field that is left out keeps its default, unless it `isExact`. */
export function struct(
    fields: Record<string, Codec>,
    isExact: boolean,
    conversions: Codec[],
    prototype: object,
): Codec {
    const [names, codecs] = [Object.keys(fields), Object.values(fields)];
    const indexes = new Map(names.map((name, index) => [name, index]));
    const hasFields = (value: unknown): value is Record<string, unknown> =>
        isPlain(value) || (isObject(value) && names.every((name) => name in value));

    const putField = (index: number, value: unknown): void => {
        if (value === undefined && !isExact) return;
        push(index + 1);
        try {
            codecs[index].put(value);
        } catch (error) {
            if (error instanceof Mismatch) error.place = names[index] + (error.place && `.${error.place}`);
            throw error;
        }
    };
    const put = (value: unknown): void => {
        if (!isPlain(value) && putConverted(conversions, value)) return;
        if (!isObject(value) || Array.isArray(value) || (!isPlain(value) && !names.some((name) => name in value)))
            mismatch(value, `an object such as { ${names.slice(0, 4).join(", ")} }`);
        push(0);
        if (isExact || !isPlain(value)) for (let i = 0; i < names.length; ++i) putField(i, value[names[i]]);
        else
            for (const name of Object.keys(value)) {
                const index = indexes.get(name);
                if (index !== undefined) putField(index, value[name]);
                else
                    reporter.report(
                        `${caller.name} was given the unknown option ${describe(name)}; expected one of ${names.join(", ")}`,
                    );
            }
        push(0);
    };
    const take = (): object => {
        const made = Object.create(prototype);
        for (let i = 0; i < names.length; ++i) made[names[i]] = codecs[i].take();
        return made;
    };
    return codec((value) => hasFields(value) || conversions.some(({ fits }) => fits(value)), put, take);
}
