// The tie between a JavaScript object and its component in the core's memory.
//
// A garbage collector tells of a dropped object late, or never. So a component that the engine has no use for is simply
// ended: its fields go into the JavaScript object, and a new one is made from them if the game comes back to it.
import { doubles } from "../host/memory";
import { answer, core } from "./core";
import { checkRoom, toNumber } from "./faults";

/** ComponentFields' doubles, in order. They follow the pointer to its virtual functions. */
// prettier-ignore
export const directFields = [
    "x", "y", "width", "height", "speedX", "speedY", "angle", "gravity", "gravitySpeed", "bounce", "aX", "aY", "radius",
] as const;

/** As in src/script/objects.hpp. */
// prettier-ignore
export const enum Field {
    Tint = 13, Look, Opacity, Magnification, Layer, Lifetime, Solidity, Collision, Physics, ChangeAngle,
    AngularMovement, IsCircle, Hidden, FlipX, FlipY, StayFixed, DestroyOutside,
    FirstOwn, FrameCount, FrameSpeed, Loop, Paused, CurrentFrame, ShownFor, Backwards, Count,
}

export const enum Kind {
    Plain,
    Sprite,
    Particle,
}

/** Each of the engine's own classes has this static member, which is a Kind. */
export const kind = Symbol();
/** The method that gives a component all that is not a number. */
export const refresh = Symbol();

/** By address. */
export const attached = new Map<number, Bound>();
/** The names of all accessors, which a subclass's field would hide. */
const fieldNames = new Set<string>();

export let isBound: (value: unknown) => value is Bound;
/** It lasts until the next object is made. With a `wanted` kind, any other is a TypeError. */
export let addressOf: (object: Bound, wanted?: Kind) => number;
/** What was written to it, unless the core has changed it since. */
export let readField: (object: Bound, field: number, isFlag?: boolean) => unknown;
export let writeField: (object: Bound, field: number, value: unknown, isFlag?: boolean) => void;
/** Looks at so many more components, and ends the idle ones. */
export let tidy: (count: number) => void;
/** Call when the constructors of all objects made so far have run. */
export let settleNewcomers: () => void;

let newcomers: Bound[] = [];
let cursor = attached.values();
/** In this pass. Newer ones wait for the next, or a steady supply of them would keep it from ever ending. */
let unvisited = 0;
let holding = 0;

/** Keeps every address alive while the game's code may run. */
export function hold(call: () => void): void {
    ++holding;
    try {
        call();
    } finally {
        --holding;
    }
}

export function defineField(owner: { prototype: object }, name: string, access: PropertyDescriptor): void {
    fieldNames.add(name);
    Object.defineProperty(owner.prototype, name, { configurable: true, enumerable: true, ...access });
}

/** Fields that follow each other in the core. A name that ends in "?" is a flag's. */
export function defineFields(owner: { prototype: object }, first: number, names: string): void {
    names.split(" ").forEach((name, index) => {
        const isFlag = name.endsWith("?");
        defineField(owner, name.replace("?", ""), {
            get(this: Bound) {
                return readField(this, first + index, isFlag);
            },
            set(this: Bound, value: unknown) {
                writeField(this, first + index, value, isFlag);
            },
        });
    });
}

/** Passes the values of a subclass's own fields, such as `speedX = 2`, to the accessors that they hide. */
function adoptFields(object: Bound): void {
    const own = object as unknown as Record<string, unknown>;
    for (const name of Object.keys(own)) {
        if (!fieldNames.has(name) || !(name in Object.getPrototypeOf(own))) continue;
        const value = own[name];
        if (Reflect.deleteProperty(own, name)) Reflect.set(own, name, value);
    }
}

export abstract class Bound {
    /** @internal */
    static [kind] = Kind.Plain;

    /** Where its fields start among the doubles, or 0 if they are not simply there. */
    #fast = 0;
    #address = 0;
    #kind: Kind;
    #young = false;
    #saved: number[] | undefined;
    /** Values that the core cannot hold, each with the number that stands for it there. */
    #odd: Map<number, [unknown, number]> | undefined;

    constructor() {
        if (attached.size > 1024) tidy(2);
        this.#kind = Number(new.target[kind]);
        this.#attach();
        this.#young = !Object.hasOwn(new.target, kind);
        if (this.#young && newcomers.push(this) > 4096) newcomers.splice(0, 2048).forEach(Bound.#settle);
    }

    /** @internal */
    abstract [refresh](): void;

    #attach(): number {
        checkRoom();
        const address = (this.#address = core.create(this.#kind));
        attached.set(address, this);
        this.#chooseWay();
        const saved = this.#saved;
        if (!saved) return address;
        this.#saved = undefined;
        const restore = (value: number, field: number): unknown =>
            field < Field.Tint ? (doubles[(address >> 3) + 1 + field] = value) : core.setField(address, field, value);
        // Before, for a refresh that reads them, and after, for a sprite that has its sheet only then.
        saved.forEach(restore);
        hold(() => this[refresh]());
        saved.forEach(restore);
        return address;
    }

    #chooseWay(): void {
        const odd = this.#odd;
        this.#fast = odd && directFields.some((_, field) => odd.has(field)) ? 0 : (this.#address >> 3) + 1;
    }

    static #settle(object: Bound): void {
        object.#young = false;
        adoptFields(object);
        object[refresh]();
    }

    static {
        isBound = (value): value is Bound => typeof value === "object" && value !== null && #kind in value;

        addressOf = (object, wanted) => {
            if (wanted && wanted !== object.#kind) throw TypeError("limner: that is another class's method");
            if (object.#young) {
                object.#young = false;
                hold(() => adoptFields(object));
                object.#young = true;
            }
            return object.#address || object.#attach();
        };

        readField = (object, field, isFlag) => {
            const address = object.#address || object.#attach();
            const now = field < Field.Tint ? doubles[(address >> 3) + 1 + field] : core.getField(address, field);
            const odd = object.#odd?.get(field);
            if (odd && Object.is(odd[1], now)) return odd[0];
            return isFlag ? !!now : now;
        };

        writeField = (object, field, value, isFlag) => {
            let now = isFlag ? Number(!!value) : toNumber(value);
            const address = object.#address || object.#attach();
            if (field < Field.Tint) doubles[(address >> 3) + 1 + field] = now;
            else now = core.setField(address, field, now);
            if (!Object.is(isFlag ? !!now : now, value)) (object.#odd ??= new Map()).set(field, [value, now]);
            else if (!object.#odd?.delete(field) && !(field === 2 && object.#odd?.has(3))) return;
            if (field >= Field.Tint) return;
            object.#chooseWay();
            object[refresh](); // the size and font of plain text are its width and height
        };

        tidy = (count) => {
            for (; count > 0 && !holding; --count) {
                if (unvisited === 0) [cursor, unvisited] = [attached.values(), attached.size];
                const object = cursor.next().value;
                if (!object) return;
                --unvisited;
                const fields = object.#kind ? Field.Count : Field.FirstOwn;
                if (!core.release(object.#address, fields)) continue;
                object.#saved = answer(fields);
                attached.delete(object.#address);
                object.#address = object.#fast = 0;
            }
        };

        settleNewcomers = () => {
            const all = newcomers;
            if (all.length > 0) newcomers = [];
            all.forEach(Bound.#settle);
        };

        directFields.forEach((name, field) =>
            defineField(Bound, name, {
                get(this: Bound) {
                    const at = this.#fast;
                    return at ? doubles[at + field] : readField(this, field);
                },
                set(this: Bound, value: unknown) {
                    const at = this.#fast;
                    if (at && typeof value === "number") doubles[at + field] = value;
                    else writeField(this, field, value);
                },
            }),
        );
    }
}
