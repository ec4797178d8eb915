// The classic script: the module's names as globals. Each is configurable, so that a game may declare its own.
import * as names from "./limner";
Object.assign(globalThis, names);
for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(names.TCJSgameVariable))) {
    const replace = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    if (get)
        Object.defineProperty(globalThis, name, { get, set: replace, configurable: true });
    else
        replace(names.TCJSgameVariable.TCJSgameGameArea);
}
