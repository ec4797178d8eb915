// The tie between a JavaScript object and the C++ one that it owns.
//
// While the core may use an object (a component in a scene, a sound that plays), `held` keeps the JavaScript object
// alive, and finds it by its address. A sweep lets go of the others, and the garbage collector then ends them.
import { call, followUps, whenIdle } from "./calls";
import { classNames, mismatch, withArticle } from "./checks";
/** One of the core's classes. */
export class Kind {
    name;
    static #count = 0;
    id = Kind.#count++;
    /** Where each of its bases lies in it, by the base's id. */
    offsets = [];
    class;
    /** The calls that make one, that ask whether the core may use one, and that end one. */
    create = -1;
    isHeld = 0;
    destroy = 0;
    constructor(name) {
        this.name = name;
    }
}
/** What a Handle is made from. With an `owner` it is a view, which is usable for as long as it `isAlive`. */
export class Token {
    kind;
    address;
    owner;
    isAlive;
    keeps;
    constructor(kind, address, owner, isAlive, keeps) {
        this.kind = kind;
        this.address = address;
        this.owner = owner;
        this.isAlive = isAlive;
        this.keeps = keeps;
    }
}
/** A subclass's method for when its own fields and methods may have changed. */
export const refresh = Symbol();
/** The engine's own classes. An object of any other may have fields that hide the engine's. */
export const builtInClasses = new WeakSet();
/** By their classes. */
export const kinds = new Map();
export const held = new Map();
const collected = new FinalizationRegistry(([destroy, address]) => call(destroy, null, [address]));
export let isHandle;
export let isKind;
export let addressOf;
/** The address of an object's base of that kind, for a call. Throws a Mismatch. */
export let addressFor;
/** Another object for the same C++ one. The core goes on knowing the first. */
export let aliasOf;
/** What an object keeps alive, each under a key: its views, its callbacks and its handlers. */
export let attachmentsOf;
/** Looks at so many more objects, and lets go of those that the core has no use for. No call may be in progress. */
export let sweep;
/** Call it when the constructors of all objects so far have run. */
export let settleNewcomers;
let newcomers = [];
let cursor = held.values();
/** In this pass. Newer objects wait for the next, or a steady supply of them would keep it from ever ending. */
let unvisited = 0;
let sweepDebt = 0;
function paySweepDebt() {
    const count = sweepDebt;
    sweepDebt = 0;
    sweep(count);
}
/** Passes the values of a subclass's own fields, such as `speedX = 2`, to the accessors that they hide. */
function adoptFields(object) {
    for (const name of Object.keys(object)) {
        let [prototype, accessor] = [object, undefined];
        while (!accessor && name in (prototype = Object.getPrototypeOf(prototype)))
            accessor = Object.getOwnPropertyDescriptor(prototype, name);
        const value = Reflect.get(object, name);
        if (accessor?.set &&
            !("isMethod" in accessor.set) &&
            Reflect.deleteProperty(object, name) &&
            value !== undefined)
            Reflect.set(object, name, value);
    }
}
export class Handle {
    #kind;
    #address;
    #owner;
    #isAlive;
    #attachments;
    #isHeld = false;
    #isRegistered = false;
    #isNew = false;
    /** @internal */
    constructor(token) {
        if (!(token instanceof Token))
            throw TypeError("only the engine makes one of these");
        this.#kind = token.kind;
        this.#address = token.address;
        this.#owner = token.owner;
        this.#isAlive = token.isAlive;
        if (token.keeps)
            attachmentsOf(this).set(Token, token.keeps);
        if (!token.owner && !token.isAlive)
            this.#hold();
        this.#isNew = !builtInClasses.has(new.target);
        if (this.#isNew && newcomers.push(this) > 4096)
            newcomers.splice(0, 2048).forEach(Handle.#settle);
    }
    /** @internal */
    [refresh]() { }
    #hold() {
        this.#isHeld = true;
        held.set(this.#address, this);
        sweepDebt += 2;
        if (sweepDebt >= 16)
            whenIdle.add(paySweepDebt);
    }
    #checkAlive() {
        if (this.#owner)
            this.#owner.#checkAlive();
        if (this.#isAlive && !this.#isAlive())
            mismatch(this, "one that has not been removed");
    }
    /** A deeper subclass's constructor may have yet to run, so it stays new. */
    #adopt() {
        this.#isNew = false;
        adoptFields(this);
        this[refresh]();
    }
    static #settle(object) {
        object.#adopt();
    }
    static {
        isHandle = (value) => typeof value === "object" && value !== null && #kind in value;
        isKind = (value, kind) => isHandle(value) && value.#kind.offsets[kind.id] !== undefined;
        addressOf = (object) => object.#address;
        aliasOf = (object) => new Token(object.#kind, object.#address, object);
        attachmentsOf = (object) => (object.#attachments ??= new Map());
        addressFor = (value, kind) => {
            const offset = isHandle(value) ? value.#kind.offsets[kind.id] : undefined;
            if (offset === undefined)
                mismatch(value, withArticle(kind.name));
            const object = value;
            if (object.#isNew) {
                object.#adopt();
                object.#isNew = true;
            }
            let root = object;
            let mayEnd = !!root.#isAlive;
            while (root.#owner)
                mayEnd = !!(root = root.#owner).#isAlive || mayEnd;
            if (mayEnd)
                followUps.push({ beforeCall: () => object.#checkAlive() });
            if (!root.#isHeld && !root.#isAlive)
                root.#hold();
            return object.#address + offset;
        };
        sweep = (count) => {
            for (; count > 0; --count) {
                if (unvisited === 0)
                    [cursor, unvisited] = [held.values(), held.size];
                const object = cursor.next().value;
                if (!object)
                    return;
                --unvisited;
                const { isHeld, destroy } = object.#kind;
                if (call(isHeld, null, [object.#address]))
                    continue;
                held.delete(object.#address);
                object.#isHeld = false;
                if (!object.#isRegistered)
                    collected.register(object, [destroy, object.#address]);
                object.#isRegistered = true;
            }
        };
        settleNewcomers = () => {
            const all = newcomers;
            if (all.length > 0)
                newcomers = [];
            all.forEach(Handle.#settle);
        };
    }
}
export function defineKind(kind, type, bases, ...[create, isHeld, destroy]) {
    Object.assign(kind, { class: type, create, isHeld, destroy });
    for (const [base, offset] of bases)
        kind.offsets[base.id] = offset;
    builtInClasses.add(type);
    kinds.set(type, kind);
    classNames.set(type.prototype, kind.name);
    Object.defineProperty(type, "name", { value: kind.name }); // which minifying changed
}
/** Makes the C++ object, unless a subclass has. One that refers to its arguments `keeps` them. */
export function construct(kind, args, keeps = false) {
    if (args[0] instanceof Token)
        return args[0];
    if (kind.create < 0)
        throw TypeError(`only the engine makes a ${kind.name}`);
    const address = call(kind.create, null, args);
    return new Token(kind, address, undefined, undefined, keeps ? args.filter(isHandle) : undefined);
}
