// Lasting data, as promises of values that JSON can hold.
import { inNameOf, refuse } from "./checks";
import { extend } from "./extend";
import { net, script } from "./generated/bindings";
import type { ClientShims } from "./net_shims";
import { promised } from "./tweens";

/** The database has refused a call, or cannot be reached. That is no fault in a room's code. */
export class StorageError extends Error {
    override name = "StorageError";
}

function toText(caller: string, value: unknown): string {
    // JSON would turn these into null or {}, with no error.
    const whole = (_: string, each: unknown): unknown => {
        if (typeof each === "number" && !Number.isFinite(each)) refuse(caller, each, "only finite numbers");
        if (each instanceof Map || each instanceof Set)
            refuse(caller, each, "an array or a plain object, as from [...value]");
        return each;
    };
    if (value === undefined || value === null) return "";
    if (value instanceof Promise) refuse(caller, value, "a value");
    return JSON.stringify(value, whole) ?? refuse(caller, value, "a value that JSON can hold");
}

function fromText(text: string): never {
    try {
        return (text === "" ? undefined : JSON.parse(text)) as never;
    } catch {
        return text as never; // a room in C++ may store any text
    }
}

/** The error is made at the call, so that its stack has the game's line. */
function answered<T>(caller: string, start: (settle: (error: string, value: T) => void) => void): Promise<T> {
    const failure = new StorageError();
    return promised<[string, T]>((settle) =>
        inNameOf(caller, () => start((error, value) => settle([error, value]))),
    ).then(([error, value]) => (error ? Promise.reject(Object.assign(failure, { message: error })) : value));
}

const valueFrom = (caller: string, start: (done: script.OnStored) => void): Promise<never> =>
    answered<string>(caller, start).then(fromText);

const rankingFrom = (caller: string, start: (done: script.OnRanked) => void): Promise<net.Ranking> =>
    answered(caller, (settle) => start((ranking) => settle(ranking.error, ranking)));

/** A value that was meant for a player must not become the whole game's. */
function checked(caller: string, options: net.StorageOptions = {}): net.StorageOptions {
    const isPlain = Object.getPrototypeOf(Object(options)) === Object.prototype;
    if (!isPlain || Object.keys(options).some((name) => name !== "identity" && name !== "isPublic"))
        refuse(caller, options, "options such as { identity: player.identity, isPublic: true }");
    if ("identity" in options && !options.identity) refuse(caller, options.identity, "a player's identity");
    return options;
}

export function storageOf(room: net.Room): net.Storage {
    /** Nobody would carry the request of a room that has ended. */
    const whileOpen =
        <Done>(start: (done: Done) => void) =>
        (done: Done): void => {
            if (script.hasRoomEnded(room)) throw new StorageError("its room has ended, so nothing was stored or read");
            start(done);
        };
    const askValue = (caller: string, start: (done: script.OnStored) => void) => valueFrom(caller, whileOpen(start));
    const askRanking = (caller: string, start: (done: script.OnRanked) => void) =>
        rankingFrom(caller, whileOpen(start));
    return {
        get(key, options) {
            const caller = "storage.get()";
            return askValue(caller, (done) => script.getStored(room, key, checked(caller, options), done));
        },
        set(key, value, options) {
            const caller = "storage.set()";
            return askValue(caller, (done) =>
                script.setStored(room, key, toText(caller, value), checked(caller, options), done),
            );
        },
        add(key, amount, options) {
            const caller = "storage.add()";
            return askValue(caller, (done) => script.addStored(room, key, amount, checked(caller, options), done));
        },
        update(key, change, options) {
            const caller = "storage.update()";
            if (typeof change !== "function") refuse(caller, change, "a function");
            let failure: { thrown: unknown } | undefined;
            const changeText = (text: string): string | null => {
                try {
                    failure = undefined;
                    const value = change(fromText(text));
                    return value === undefined
                        ? refuse(caller, value, "a function that returns the new value")
                        : toText(caller, value);
                } catch (thrown) {
                    failure = { thrown };
                    return null;
                }
            };
            return askValue(caller, (done) =>
                script.updateStored(room, key, changeText, checked(caller, options), done),
            ).then((value) => (failure ? Promise.reject(failure.thrown) : value));
        },
        submit: (board, player, score, options = {}) =>
            askRanking("storage.submit()", (done) =>
                script.submitScore(room, board, player?.identity, player?.name, score, options, done),
            ),
        ranking: (board, options = {}) =>
            askRanking("storage.ranking()", (done) => script.rankScores(room, board, options, done)),
    };
}

extend(net.Client, {
    readStored(key, player) {
        if (player !== undefined && !player?.id) refuse("net.Client.readStored()", player, "a player");
        return valueFrom("net.Client.readStored()", (done) => script.readStoredBy(this, key, player?.id ?? 0, done));
    },
    readRanking(board, options = {}) {
        return rankingFrom("net.Client.readRanking()", (done) => script.readRankingBy(this, board, options, done));
    },
} satisfies Omit<ClientShims, "playAlone"> & ThisType<net.Client>);
