// The classic script: the module's names as globals. Each is configurable, so that a game may declare its own.
import * as engine from "./index";

Object.assign(globalThis, engine);

for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(engine.TCJSgameVariable))) {
    const replace = (value: unknown): unknown =>
        Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    if (get) Object.defineProperty(globalThis, name, { get, set: replace, configurable: true });
    else replace(engine.TCJSgameVariable.TCJSgameGameArea);
}
