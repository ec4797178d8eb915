// The kinds of property that the generated classes have, beyond plain numbers.
import { call, signatures } from "./calls";
import { describe } from "./checks";
import { reporter } from "./errors";
import { attachmentsOf, type Handle, isHandle } from "./handle";

/** A field that is an object in its own right, such as a world's camera. */
export function memberOf(owner: Handle, read: number): unknown {
    const attachments = attachmentsOf(owner);
    return attachments.get(read) ?? attachments.set(read, call(read, owner)).get(read);
}

/** The core cannot give a function back, so the object remembers it. */
export const handlerOf = (owner: Handle, write: number): never => attachmentsOf(owner).get(write) as never;

export function setHandler(owner: Handle, write: number, handler: unknown): void {
    // A copy of a component has its handlers too, and each is given the component that it is called for.
    const isForCopies = signatures[write][0].startsWith("Component.");
    const run = (...args: unknown[]): unknown => Reflect.apply(handler as never, isForCopies ? args[0] : owner, args);
    call(write, owner, [typeof handler === "function" ? run : handler]);
    attachmentsOf(owner).set(write, handler);
}

type Node = Record<PropertyKey, unknown>;

/** A copy of a field, which passes each change on: `camera.followOffset.x = 8` does what it says. */
export function liveCopy(owner: Handle, read: number, write: number): unknown {
    const watch = (value: unknown, path: PropertyKey[]): unknown => {
        if (typeof value !== "object" || value === null || isHandle(value)) return value;
        const change = (target: Node, apply: (node: Node) => boolean): boolean => {
            const now = call(read, owner) as Node;
            apply(path.reduce((node, key) => node[key] as Node, now));
            call(write, owner, [now]);
            return apply(target);
        };
        return new Proxy(value as Node, {
            get: (target, key) => (typeof target[key] === "object" ? watch(target[key], [...path, key]) : target[key]),
            set: (target, key, part) => change(target, (node) => Reflect.set(node, key, part)),
            deleteProperty: (target, key) =>
                Array.isArray(target)
                    ? Reflect.deleteProperty(target, key)
                    : change(target, (node) => Reflect.deleteProperty(node, key)),
        });
    };
    return watch(call(read, owner), []);
}

/** Gives a class a property for each name. A name that is surely meant for one, such as `keys[39]`, is reported. */
export function defineIndexer(
    type: { prototype: object; name: string },
    names: string[],
    read: number,
    write: number,
): void {
    for (const name of names) {
        Object.defineProperty(type.prototype, name, {
            get(): unknown {
                return call(read, this, [name]);
            },
            set(value: unknown): void {
                call(write, this, [name, value]);
            },
        });
    }
    const get = (base: object, name: PropertyKey, receiver: unknown): unknown => {
        if (typeof name === "string" && /^([A-Z\d]|arrow)/.test(name))
            reporter.report(`there is no key or button named ${describe(name)}; expected one of ${names.join(", ")}`);
        return Reflect.get(base, name, receiver);
    };
    Object.setPrototypeOf(type.prototype, new Proxy(Object.create(Object.getPrototypeOf(type.prototype)), { get }));
}
