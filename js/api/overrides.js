// Lets a game replace a component's methods: in a subclass, on one object, or on a prototype. The core calls a method
// only where it is replaced, so each such change refreshes the objects that it touches.
import { held, isHandle, refresh } from "./handle";
/** Turns a prototype's methods into accessors that hear of an assignment. */
export function makeReplaceable(prototype, ...names) {
    for (const name of names) {
        let method = Reflect.get(prototype, name);
        function set(value) {
            if (this === prototype)
                method = value;
            else
                Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
            for (const object of isHandle(this) ? [this] : [...held.values()])
                object[refresh]();
        }
        Object.defineProperty(prototype, name, {
            configurable: true,
            get: () => method,
            set: Object.assign(set, { isMethod: true }),
        });
    }
}
