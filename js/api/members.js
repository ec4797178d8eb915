// The kinds of property that the generated classes have, beyond plain numbers.
import { call, signatures } from "./calls";
import { describe } from "./checks";
import { reporter } from "./errors";
import { attachmentsOf, isHandle } from "./handle";
/** A field that is an object in its own right, such as a world's camera. */
export function memberOf(owner, read) {
    const attachments = attachmentsOf(owner);
    return attachments.get(read) ?? attachments.set(read, call(read, owner)).get(read);
}
/** The core cannot give a function back, so the object remembers it. */
export const handlerOf = (owner, write) => attachmentsOf(owner).get(write);
export function setHandler(owner, write, handler) {
    // A copy of a component has its handlers too, and each is given the component that it is called for.
    const isForCopies = signatures[write][0].startsWith("Component.");
    const run = (...args) => Reflect.apply(handler, isForCopies ? args[0] : owner, args);
    call(write, owner, [typeof handler === "function" ? run : handler]);
    attachmentsOf(owner).set(write, handler);
}
/** A copy of a field, which passes each change on: `camera.followOffset.x = 8` does what it says. */
export function liveCopy(owner, read, write) {
    const watch = (value, path) => {
        if (typeof value !== "object" || value === null || isHandle(value))
            return value;
        const change = (target, apply) => {
            const now = call(read, owner);
            apply(path.reduce((node, key) => node[key], now));
            call(write, owner, [now]);
            return apply(target);
        };
        return new Proxy(value, {
            get: (target, key) => (typeof target[key] === "object" ? watch(target[key], [...path, key]) : target[key]),
            set: (target, key, part) => change(target, (node) => Reflect.set(node, key, part)),
            deleteProperty: (target, key) => Array.isArray(target)
                ? Reflect.deleteProperty(target, key)
                : change(target, (node) => Reflect.deleteProperty(node, key)),
        });
    };
    return watch(call(read, owner), []);
}
/** Gives a class a property for each name. A name that is surely meant for one, such as `keys[39]`, is reported. */
export function defineIndexer(type, names, read, write) {
    for (const name of names) {
        Object.defineProperty(type.prototype, name, {
            get() {
                return call(read, this, [name]);
            },
            set(value) {
                call(write, this, [name, value]);
            },
        });
    }
    const get = (base, name, receiver) => {
        if (typeof name === "string" && /^([A-Z\d]|arrow)/.test(name))
            reporter.report(`there is no key or button named ${describe(name)}; expected one of ${names.join(", ")}`);
        return Reflect.get(base, name, receiver);
    };
    Object.setPrototypeOf(type.prototype, new Proxy(Object.create(Object.getPrototypeOf(type.prototype)), { get }));
}
