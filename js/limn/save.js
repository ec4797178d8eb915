// Limner.save and Limner.id.
import { script } from "../api/generated/bindings";
import { attempt, refuse } from "./lenient";
/** A save may still be under the title that the page has at this moment. */
const title = document.title;
/** By id. */
const saves = new Map();
/** @internal `isOwn` says that the game set its id before it had read the default. */
export const gameId = { value: undefined, isSet: false, isOwn: false, wasRead: false };
/** @internal */
export const currentId = () => (gameId.isSet ? gameId.value : script.defaultSaveId());
/** @internal The game's save, which is opened if its id is new. */
export function currentSave() {
    const id = currentId();
    if (typeof id !== "string")
        return refuse("Limner.id", id, "text");
    if (!saves.has(id))
        saves.set(id, new script.LimnSave(id, gameId.isOwn, title));
    return saves.get(id);
}
/** A wrong argument is reported, and a reader then gives its fallback, or `otherwise`. */
function method(name, otherwise) {
    return (key, value) => {
        const caller = `Limner.save.${name}()`;
        if (typeof key !== "string" && typeof key !== "number" && !["keys", "clear", "flush"].includes(name))
            return refuse(caller, key, "text for a key") ?? (name === "has" ? false : (value ?? otherwise));
        if (name === "set" && !["string", "number", "boolean"].includes(typeof value))
            return refuse(caller, value, "text, a number, true or false. JSON.stringify() makes text of the rest");
        const data = currentSave()?.data;
        const run = () => name === "keys"
            ? data?.keys
            : data && Reflect.apply(data[name], data, [typeof key === "number" ? String(key) : key, value]);
        const isReader = name === "text" || name === "number" || name === "flag";
        const read = () => typeof value === typeof otherwise || value === undefined
            ? run()
            : data?.has(String(key))
                ? ((value = undefined), run())
                : undefined;
        return attempt(caller, [], isReader ? read : run) ?? (isReader && value !== undefined ? value : otherwise);
    };
}
/** Keys and values that outlast the page. All that a frame or a listener changes is written together as it ends. */
export const save = {
    has: method("has", false),
    text: method("text", ""),
    number: method("number", 0),
    flag: method("flag", false),
    keys: method("keys", []),
    set: method("set"),
    remove: method("remove"),
    clear: method("clear"),
    flush: method("flush", false),
};
