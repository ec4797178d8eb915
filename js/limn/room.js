// Limner.join(): the engine's Client for Limn's components, with a game's data as JSON.
import { guarded } from "../api/errors";
import { net, report, script } from "../api/generated/bindings";
import { Component, core, isComponent } from "./component";
import { conformer, decode, encode } from "./json";
import { areNumbers, asObject, attempt, refuse } from "./lenient";
import { world } from "./page";
import { place } from "./scenes";
import { ownRecord, TheirRecord, writeRecord } from "./shared";
/** @internal Each open room's work in a tick. */
export const rooms = new Set();
const checked = (caller, value) => isComponent(value) || !!refuse(caller, value, "a Component");
/** A game's connection to its room. It works by itself, and calls its handlers in each tick, before `update`. */
export class Room {
    limner;
    /** Makes the component for something that has come into sight. If it gives none, that is a plain Component. */
    make;
    /** If false, what others share keeps the size, colour, layer and other looks that `make` gave it. */
    trustLooks = true;
    /** A component has come into sight, and has its fields. From here on only those that change are written. */
    onAppear;
    /** It is about to be destroyed. */
    onVanish;
    onStatus;
    /** Another player has come. For those who were there first, it is called before the status is "connected". */
    onJoin;
    onLeave;
    /** The player's own lines too. */
    onChat;
    /** Somebody else has set a value. */
    onValue;
    /** Sent in each tick, to a room that moves its players. `x` and `y` are from -1 to 1, and `aim` is in radians. */
    controls = { x: 0, y: 0, aim: 0, buttons: 0 };
    #status = "connecting";
    #players = Object.freeze([]);
    /** It has those who left in this tick too. */
    #known = new Map();
    /** Each with whether the client has been given it, which waits until it is on the display. */
    #own = new Map();
    #theirs = new Map();
    #handlers = new Map();
    /** `limner` is the engine's own Client, whose `steer` predicts the player's body. */
    constructor(limner, scene, keepGuestKey) {
        this.limner = limner;
        const withRecord = (name) => (c) => this.#call(name, c, this.#theirs.get(c)?.record);
        limner.make = (what) => core(this.#make(new TheirRecord(what, (id) => this.#player(id)), scene));
        limner.onAppear = (c) => (this.#theirs.get(c)?.follow(net.shared(c)), withRecord("onAppear")(c));
        limner.onVanish = (c) => (withRecord("onVanish")(c), this.#theirs.delete(c));
        limner.onJoin = (player) => this.#call("onJoin", this.#meet(player));
        limner.onLeave = (player) => (this.#call("onLeave", this.#meet(player)), this.#known.delete(player.id));
        limner.onChat = (from, text) => this.#call("onChat", this.#meet(from), text);
        limner.onValue = (key, value) => this.#call("onValue", key, decode(value));
        limner.onMessage = ({ type, text, from, numbers }) => {
            for (const [handler, conform] of [...(this.#handlers.get(type) ?? [])])
                guarded(() => handler(conform(decode(text)), this.#player(from), [...numbers]));
        };
        limner.onStatus = (status) => {
            if (limner.guestKey)
                keepGuestKey(limner.guestKey);
            this.#call("onStatus", (this.#status = status));
        };
        const update = () => this.#update() || rooms.delete(update);
        rooms.add(update);
    }
    get status() {
        return this.#status;
    }
    /** Why it is not connected, in words for a player. */
    get problem() {
        return this.limner.problem;
    }
    /** The round trip, in milliseconds. */
    get ping() {
        return this.limner.ping;
    }
    /** Its name, or the id that the matchmaker gave it. */
    get id() {
        return this.limner.room;
    }
    /** What others give as `match.code` to join a private room. */
    get code() {
        return this.limner.code;
    }
    /** Who the player is in every room: its token's subject, or "guest:" and a digest. */
    get identity() {
        return this.limner.identity;
    }
    /** Everybody in the room, in the order that they joined. */
    get players() {
        return this.#players;
    }
    /** Null until it has connected. */
    get me() {
        return this.#player(this.limner.me?.id ?? 0);
    }
    /** Whether it is the connected player who came first: the one to do what only one should. */
    get isHost() {
        return this.limner.isHost;
    }
    /** The component that `controls` steers, in a room that gives its players one. */
    get body() {
        return this.limner.body;
    }
    /** Shows one of the game's own components to the other players, from when it is added until it is destroyed. */
    share(component, kind = 0, data = {}) {
        const caller = "room.share()";
        if (!checked(caller, component))
            return undefined;
        if (this.#theirs.has(component))
            return refuse(caller, component, "one of this game's own");
        if (typeof kind !== "string" && !Number.isInteger(kind))
            return refuse(caller, kind, "a string or a whole number for its kind");
        if (typeof data !== "object" || !data || Array.isArray(data))
            return refuse(caller, data, "an object for its data");
        const entry = this.#own.get(component) ?? { record: ownRecord(component, () => this.me), isShared: false };
        this.#own.set(component, entry);
        Object.assign(entry.record, { kind, data });
        this.#offer(component, entry);
        return entry.record;
    }
    /** Its kind, data and owner, if it is shared. With an example, another player's `data` has the example's types. */
    shared(component, example) {
        if (!checked("room.shared()", component))
            return undefined;
        const theirs = this.#theirs.get(component)?.record;
        if (!theirs || example === undefined)
            return theirs ?? this.#own.get(component)?.record;
        return { ...theirs, data: conformer("room.shared()", example)(theirs.data) };
    }
    /** What others share that is in sight and not hidden: all of it, or one kind. */
    seen(kind) {
        const all = [...this.limner.seen];
        return all.filter((c) => kind === undefined || this.#theirs.get(c)?.record.kind === kind);
    }
    /** Sets a value for everybody, or with `undefined` removes it. Of two that cross, the later to arrive stands. */
    set(key, value) {
        const text = encode("room.set()", value);
        if (text !== undefined)
            attempt("room.set()", [], () => this.limner.set(key, text));
    }
    /** A copy of it, or undefined. An example stands in for any part that is missing or of another type. */
    get(key, example) {
        return conformer("room.get()", example)(decode(attempt("room.get()", [], () => this.limner.value(key)) ?? ""));
    }
    /** Each message reaches the other players once and in order, across a dropped connection too. */
    send(type, data, options = {}) {
        const caller = "room.send()";
        // A mistake here must not send to all what was meant for one.
        if (options !== Object(options) || "id" in options)
            return refuse(caller, options, "options such as { to: player }");
        const { to, numbers = [] } = options;
        const id = "to" in options ? (typeof to === "object" ? to?.id : to) : 0;
        if (typeof id !== "number" || id !== id >>> 0)
            return refuse(caller, to, "a player or its id for `to`");
        if (!Array.isArray(numbers))
            return refuse(caller, numbers, "an array for `numbers`");
        if (typeof type !== "string")
            return refuse(caller, type, "a string");
        const list = Array.from({ length: Math.min(numbers.length, 1000) }, (_, i) => numbers[i]);
        const text = areNumbers(caller, list) ? encode(caller, data) : undefined;
        if (text !== undefined)
            attempt(caller, [], () => this.limner.send({ type, text, numbers: list, to: id }));
    }
    /** Calls `handler` for each message of that type, until the function that it gives is called. See get() for `example`. */
    on(type, handler, example) {
        const handlers = this.#handlers.get(type) ?? new Map();
        if (typeof type !== "string")
            refuse("room.on()", type, "a string");
        else if (typeof handler !== "function")
            refuse("room.on()", handler, "a function");
        else
            this.#handlers.set(type, handlers.set(handler, conformer("room.on()", example)));
        return () => void handlers.delete(handler);
    }
    chat(text) {
        attempt("room.chat()", [], () => this.limner.chat(text));
    }
    rename(name) {
        attempt("room.rename()", [], () => this.limner.rename(name));
    }
    /** Replaces a JWT that is about to expire, for when it must be matched again. */
    setToken(token) {
        if (isToken("room.setToken()", token))
            this.limner.setToken(token);
    }
    /** The others see it go at once, and a reload joins as a new player. The status is "closed" from the next tick. */
    leave() {
        this.limner.leave();
    }
    #call(name, ...values) {
        let result;
        this.#readPlayers();
        guarded(() => {
            const handler = this[name];
            if (typeof handler === "function")
                result = Reflect.apply(handler, this, values);
            else if (handler != null)
                refuse(`room.${name}`, handler, "a function");
        });
        return result;
    }
    #make(theirs, scene) {
        let made = this.#call("make", theirs.record);
        if (made && (!checked("room.make's result", made) || this.#theirs.has(made) || this.#own.has(made))) {
            if (isComponent(made))
                report("room.make gave a component that is shared already; expected a new one");
            made = undefined;
        }
        made ||= new Component(0, 0, undefined, 0, 0, "rect");
        this.#theirs.set(made, theirs);
        if (!made.limner.added)
            place("add", made, scene, false);
        return made;
    }
    /** The one object for a player, brought up to date. The game may have frozen it. */
    #meet({ id, name, score, connected, bot }) {
        const player = this.#known.get(id) ?? {};
        this.#known.set(id, player);
        for (const [key, value] of Object.entries({ id, name, score, connected, bot }))
            Reflect.set(player, key, value);
        return player;
    }
    #player(id) {
        const player = id && !this.#known.has(id) ? this.limner.player(id) : null;
        return player ? this.#meet(player) : (this.#known.get(id) ?? null);
    }
    #readPlayers() {
        const now = this.limner.players.map((player) => this.#meet(player));
        if (now.length !== this.#players.length || now.some((player, i) => player !== this.#players[i]))
            this.#players = Object.freeze(now);
    }
    #offer(component, entry) {
        if (component.limner.added) {
            writeRecord(entry.record, entry.isShared ? net.shared(core(component)) : this.limner.share(core(component)));
            entry.isShared = true;
        }
        else if (entry.isShared) {
            this.#own.delete(component);
            component.limner.destroy(); // which is how the client hears that it has gone
        }
    }
    /** False once it has closed. */
    #update() {
        for (const [component, entry] of [...this.#own])
            guarded(() => this.#offer(component, entry));
        const controls = {};
        guarded(() => {
            const { x = 0, y = 0, aim = 0, buttons = 0 } = asObject("room.controls", this.controls);
            attempt("room.controls", [x, y, aim, buttons], (...all) => Object.assign(controls, { move: { x: all[0], y: all[1] }, aim: all[2], buttons: all[3] }));
        });
        this.limner.trustLooks = this.trustLooks;
        if (this.#status === "closed")
            this.limner.leave(); // which takes the others away
        this.limner.update(controls);
        this.#readPlayers();
        if (this.#known.size > this.#players.length)
            for (const [id, player] of this.#known)
                if (!this.#players.includes(player))
                    this.#known.delete(id);
        return this.#status !== "closed" || this.#theirs.size > 0;
    }
}
/** It does not quote the value, which may hold a secret. */
function isToken(caller, value) {
    if (typeof value !== "string")
        report(`${caller} was given a value of type ${typeof value}; expected a string`);
    return typeof value === "string";
}
const joinNames = ["game", "room", "name", "server", "lag", "match", "token", "scene"];
const matchNames = ["mode", "roomSize", "rating", "private", "code", "room"];
/** Those that are set. prompt() may give null. */
function entriesOf(caller, given, names) {
    return Object.entries(asObject(caller, given)).filter(([name, value]) => names.includes(name) ? value != null : refuse(caller, name, `one of the options ${names.join(", ")}`));
}
/** The engine's options, less any that is wrong, which is reported. */
function clientOptions(caller, given) {
    const options = {};
    const fits = (name, more) => attempt(`${caller}'s ${name}`, [], () => script.checkOptions(more));
    for (const [name, value] of entriesOf(caller, given, joinNames)) {
        if (name === "scene" || (name === "token" && !isToken(`${caller}'s token`, value)))
            continue;
        if (name === "lag")
            attempt(`${caller}'s lag`, [value], (lag) => (options.lag = lag));
        else if (name === "match") {
            const parts = entriesOf(`${caller}'s match`, value, matchNames)
                .map(([part, each]) => [part, { [part === "private" ? "isPrivate" : part]: each }])
                .filter(([part, match]) => fits(part, { match }));
            options.match = Object.assign({}, ...parts.map(([, match]) => match));
        }
        else if (fits(name, { [name]: value }))
            Object.assign(options, { [name]: value });
    }
    return options;
}
/** A page may have no storage, or no room in it. Its guest is then a new one on each visit. */
function withStorage(use) {
    try {
        return use(localStorage);
    }
    catch {
        return undefined;
    }
}
/** Starts to connect. `?server=`, `?room=`, `?code=`, `?name=` and `?lag=` in the page's address override the options. */
export function join(options = {}) {
    const given = clientOptions("Limner.join()", options);
    // A key for each server, so that none can pass for the player at another.
    const item = `limner guest ${script.serverOf(world(), given)}`;
    const client = new net.Client(world(), given);
    script.offerGuestKey(client, withStorage((storage) => storage.getItem(item)) ?? "");
    return new Room(client, options?.scene ?? 0, (key) => withStorage((storage) => storage.setItem(item, key)));
}
/** The public rooms of a game. It needs no display. If it fails, its Error says why in words for a player. */
export async function listRooms(options = {}) {
    const server = new URLSearchParams(location.search).get("server");
    const finder = new net.RoomFinder({ ...clientOptions("Limner.rooms()", options), ...(server && { server }) });
    while (!finder.update())
        await new Promise((resolve) => setTimeout(resolve, 10));
    if (finder.problem)
        throw Error(finder.problem);
    return finder.rooms;
}
