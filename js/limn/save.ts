// Limner.save, and the imports of src/script/saves.cpp.
import { reply, textAt } from "../host/memory";
import { core } from "./core";
import { checkRoom, refuse } from "./faults";

// prettier-ignore
const enum Action { Text, Number, Flag, Keys, SetText, SetNumber, Remove, Clear, Commit, Flush }

/** Past SaveData::maxBytes, so what is cut to this length is refused all the same, and cannot fill the memory. */
const longest = 3e6;

/** Their addresses, by id. */
const stores = new Map<string, number>();
let texts: string[];
const encoder = new TextEncoder();
let scratch = new Uint8Array();

/** A save may still be under the title that the page has at this moment. */
const title = document.title;

export const saveImports = {
    projectId: (): number => reply(document.querySelector<HTMLMetaElement>("meta[name=limner-id]")?.content ?? ""),
    pageTitle: (): number => reply(title),
    giveText: (text: number, size: number): number => texts.push(textAt(text, size)),
};

/** @internal `isOwn` says that the game set its id before it had read the default. */
export const gameId = { value: "", isOwn: false, wasRead: false };

/** @internal Call it once the core is there. */
export function useDefaultId(): void {
    texts = [];
    core.defaultId();
    [gameId.value] = texts;
}

/** @internal The address of the game's save, which is opened if its id is new. */
export function currentSave(): number | undefined {
    const { value: id, isOwn } = gameId;
    if (typeof id !== "string") return refuse("Limner.id", id, "text");
    checkRoom();
    if (!stores.has(id)) stores.set(id, core.newSave(reply(id.slice(0, longest)), isOwn));
    return stores.get(id);
}

/** As reply(). To allocate a new array for a large value would cost as much as storing it does. */
function replyThroughScratch(text: string): number {
    const mostBytes = 3 * text.length;
    if (scratch.length < mostBytes) scratch = new Uint8Array(2 * mostBytes);
    return reply(scratch.subarray(0, encoder.encodeInto(text, scratch).written));
}

/** NaN if an argument is wrong. */
function use(action: Action, key: unknown, value = 0, text = "", store = currentSave()): number {
    texts = [];
    if (typeof key === "number") key = `${key}`;
    if (typeof key !== "string") return refuse("Limner.save", key, "text, for a key") ?? NaN;
    if (!store) return NaN;
    // As soon as the frame, the timer or the listener has returned, and so before the page can be left.
    if (action > Action.Keys && action < Action.Commit) queueMicrotask(() => use(Action.Commit, "", 0, "", store));
    const name = key.slice(0, longest);
    return core.save(store, action, reply(name), replyThroughScratch(`${name} ${text.slice(0, longest)}`), value);
}

/** Keys and values that outlast the page. All that a frame or a listener changes is written together as it ends. */
export const save = {
    has: (key: string): boolean => (use(Action.Text, key), texts.length > 0),
    /** Each gives `fallback` if there is no such key. A value of another kind is reported as well. */
    text: (key: string, fallback = ""): string => (use(Action.Text, key), texts[0] ?? fallback),
    number(key: string, fallback = 0): number {
        const value = use(Action.Number, key);
        return isNaN(value) ? fallback : value;
    },
    flag(key: string, fallback = false): boolean {
        const value = use(Action.Flag, key, Number(!!fallback));
        return isNaN(value) ? fallback : !!value;
    },
    keys: (): string[] => (use(Action.Keys, ""), texts),

    set(key: string, value: string | number | boolean): void {
        if (typeof value === "number") use(Action.SetNumber, key, value);
        else if (typeof value === "string" || typeof value === "boolean") use(Action.SetText, key, 0, `${value}`);
        else refuse("Limner.save.set()", value, "text, a number, true or false. JSON.stringify() makes text of more");
    },
    remove: (key: string): void => void use(Action.Remove, key),
    clear: (): void => void use(Action.Clear, ""),
    /** Writes now. False if that failed, which is reported too. */
    flush: (): boolean => !!use(Action.Flush, ""),
};

export type SaveData = typeof save;
