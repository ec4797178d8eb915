import type { Plug } from "../limn/plugs";
import { act, Deed, type Heard, Tidings } from "./core";
import { engine, isText, isToken } from "./engine";
import { conformer, type Data, decode, encode } from "./json";
import type { Component } from "./limner.mjs";
import { Others } from "./others";
import { Owned } from "./owned";
import { Roster } from "./roster";
import type { ComponentHandler, Controls, MessageHandler, Player, SendOptions, Shared, Status } from "./types";

const statuses = ["connecting", "connected", "reconnecting", "closed"] as const;

type Handler = "make" | `on${"Appear" | "Vanish" | "Status" | "Join" | "Leave" | "Chat" | "Value"}`;

const isComponent = (caller: string, value: unknown): value is Component =>
    engine.isBound(value) || !!engine.refuse(caller, value, "a Component");

/** A game's connection to its room. It works by itself, and calls its handlers in each tick, before `update`. */
export class Room {
    /** Makes the component for something that has come into sight. If it gives none, that is a plain Component. */
    make?: ((shared: Shared) => Component | null | undefined) | null;
    /**
     * If false, what others share keeps the size, colour, layer and other looks that `make` gave it. Only its place,
     * angle, flips, `hidden` and record are written, so a stranger cannot cover the screen with it.
     */
    trustLooks = true;
    /** A component has come into sight, and has its fields. From here on only those that change are written. */
    onAppear?: ComponentHandler | null;
    /** It is about to be destroyed. */
    onVanish?: ComponentHandler | null;
    onStatus?: ((status: Status) => void) | null;
    /** Another player has come. For those who were there first, it is called before the status is "connected". */
    onJoin?: ((player: Player) => void) | null;
    onLeave?: ((player: Player) => void) | null;
    /** The player's own lines too. */
    onChat?: ((from: Player, text: string) => void) | null;
    /** Somebody else has set a value. */
    onValue?: ((key: string, value: Data) => void) | null;

    /** Sent at the end of each tick, to a room that moves its players. */
    controls: Controls = { x: 0, y: 0, aim: 0, buttons: 0 };

    /** 0 once it has closed. */
    #party: number;
    #status: Status = "connecting";
    #problem = "";
    /** As Deed.Inquire gives them. */
    #figures = [0, 0, 0, 0];
    #id = "";
    #code = "";
    #identity = "";
    readonly #keepGuestKey: (key: string) => void;
    readonly #roster = new Roster();
    readonly #owned = new Owned();
    readonly #others: Others;
    readonly #handlers = new Map<string, Map<MessageHandler, (data: Data) => Data>>();
    readonly #plug: Plug = {
        beforeUpdate: () => this.#receive(),
        afterStep: () => this.#send(),
        figures: () => [Number(this.#status === "connected"), ...this.#figures],
    };

    /** @internal */
    constructor(party: number, scene: unknown, keepGuestKey: (key: string) => void) {
        this.#party = party;
        this.#keepGuestKey = keepGuestKey;
        const maker = {
            make: (shared: Shared) => this.#make(shared),
            trustsLooks: () => this.trustLooks,
            appeared: (c: Component, shared: Shared) => this.#call("onAppear", c, shared),
            vanishing: (c: Component, shared: Shared) => this.#call("onVanish", c, shared),
        };
        this.#others = new Others(maker, this.#roster, scene);
        engine.plugs.add(this.#plug);
    }

    get status(): Status {
        return this.#status;
    }
    /** Why it is not connected, in words for a player. */
    get problem(): string {
        return this.#problem;
    }
    /** The round trip, in milliseconds. */
    get ping(): number {
        return this.#figures[0];
    }
    /** Its name, or the id that the matchmaker gave it. This and the next two are set as it connects. */
    get id(): string {
        return this.#id;
    }
    /** What others give as `match.code` to join a private room. */
    get code(): string {
        return this.#code;
    }
    /** Who the player is in every room: its token's subject, or "guest:" and a digest. */
    get identity(): string {
        return this.#identity;
    }
    /** Everybody in the room, in the order that they joined. */
    get players(): readonly Player[] {
        return this.#roster.players;
    }
    /** Null until it has connected. */
    get me(): Player | null {
        return this.#roster.me;
    }
    /** Whether it is the connected player who came first: the one to do what only one should. */
    get isHost(): boolean {
        return this.#roster.isHost;
    }
    /** The component that `controls` steers, in a room that gives its players one. */
    get body(): Component | null {
        return this.#others.body;
    }

    /** Shows one of the game's own components to the other players, from when it is added until it is destroyed. */
    share(component: Component, kind: string | number = 0, data: Record<string, Data> = {}): Shared | undefined {
        const caller = "room.share()";
        if (!isComponent(caller, component)) return undefined;
        if (this.#others.shared.has(component)) return engine.refuse(caller, component, "one of this game's own");
        if (typeof kind !== "string" && !Number.isInteger(kind))
            return engine.refuse(caller, kind, "a string or a whole number for its kind");
        if (typeof data !== "object" || !data || Array.isArray(data))
            return engine.refuse(caller, data, "an object for its data");
        return Object.assign(this.#owned.add(component), { kind, data });
    }
    /**
     * Its kind, data and owner, be it this game's or another's. Undefined if it is not shared. With an example, another
     * player's record is a copy whose `data` has the example's types.
     */
    shared(component: Component, example?: Record<string, Data>): Shared | undefined {
        if (!isComponent("room.shared()", component)) return undefined;
        const theirs = this.#others.shared.get(component);
        if (!theirs || example === undefined) return theirs ?? this.#owned.find(component);
        return { ...theirs, data: conformer("room.shared()", example)(theirs.data) };
    }
    /** What others share that is in sight and not hidden: all of it, or one kind. */
    seen(kind?: string | number): Component[] {
        const { shared, body } = this.#others;
        const isWanted = (c: Component): boolean => kind === undefined || shared.get(c)?.kind === kind;
        return [...shared.keys()].filter((c) => isWanted(c) && c !== body && !c.limner.hidden);
    }

    /** Sets a value for everybody, or with `undefined` removes it. Of two that cross, the later to arrive stands. */
    set(key: string, value: Data): void {
        const text = isText("room.set()", key) ? encode("room.set()", value) : undefined;
        if (text !== undefined) this.#act(Deed.Set, [key, text]);
    }
    /** A copy of it, or undefined. An example stands in for any part that is missing or of another type. */
    get(key: string, example?: Data): Data {
        const value = isText("room.get()", key) ? decode(this.#act(Deed.Get, [key])[0]?.texts[0]) : undefined;
        return conformer("room.get()", example)(value);
    }

    /** Each message reaches the other players once and in order, across a dropped connection too. */
    send(type: string, data?: Data, options: SendOptions = {}): void {
        const caller = "room.send()";
        if (!isText(caller, type)) return;
        // A mistake here must not send to all what was meant for one.
        if (options !== Object(options) || "id" in options)
            return engine.refuse(caller, options, "options such as { to: player }");
        const { to, numbers = [] } = options;
        const id = "to" in options ? (typeof to === "object" ? to?.id : to) : 0;
        if (typeof id !== "number" || id !== id >>> 0) return engine.refuse(caller, to, "a player or its id for `to`");
        if (!Array.isArray(numbers)) return engine.refuse(caller, numbers, "an array for `numbers`");
        const list = Array.from({ length: Math.min(numbers.length, 1000) }, (_, i) => numbers[i]);
        const text = engine.areNumbers(caller, list) ? encode(caller, data) : undefined;
        if (text !== undefined) this.#act(Deed.Post, [type, text], list, id);
    }
    /** Calls `handler` for each message of that type, until the function that it gives is called. See get() for `example`. */
    on(type: string, handler: MessageHandler, example?: Data): () => void {
        if (!isText("room.on()", type)) return () => {};
        const handlers = this.#handlers.get(type) ?? new Map();
        if (typeof handler === "function")
            this.#handlers.set(type, handlers.set(handler, conformer("room.on()", example)));
        else engine.refuse("room.on()", handler, "a function");
        return () => void handlers.delete(handler);
    }

    chat(text: string): void {
        if (isText("room.chat()", text)) this.#act(Deed.Chat, [text]);
    }
    rename(name: string): void {
        if (isText("room.rename()", name)) this.#act(Deed.Rename, [name]);
    }
    /** Replaces a JWT that is about to expire, for when it must be matched again. */
    setToken(token: string): void {
        if (isToken("room.setToken()", token)) this.#act(Deed.SetToken, [token]);
    }
    /** The others see it go at once, and a reload joins as a new player. The status is "closed" from the next tick. */
    leave(): void {
        this.#act(Deed.Leave);
    }

    #act(deed: Deed, texts?: string[], numbers?: number[], ...details: number[]): Heard[] {
        return this.#party ? act(this.#party, deed, texts, numbers, ...details) : [];
    }

    #call(name: Handler, ...values: unknown[]): unknown {
        let result;
        engine.guarded(() => {
            const handler = this[name];
            if (typeof handler === "function") result = Reflect.apply(handler, this, values);
            else if (handler != null) engine.refuse(`room.${name}`, handler, "a function");
        });
        return result;
    }

    #make(shared: Shared): Component {
        const made = this.#call("make", shared);
        if (made && isComponent("room.make's result", made)) {
            if (!this.#others.shared.has(made) && !this.#owned.find(made)) return made;
            engine.report("room.make gave a component that is shared already; expected a new one");
        }
        return new engine.Component();
    }

    #receive(): void {
        const tidings = this.#act(Deed.Receive, [], [], engine.tickRate());
        const [{ numbers, texts }] = this.#act(Deed.Inquire);
        [this.#figures, this.#problem] = [numbers, texts[0]];
        for (const heard of tidings) engine.guarded(() => this.#hear(heard));
        this.#roster.tidy();
        if (this.#status !== "closed") return;
        this.#others.hideAll();
        this.#act(Deed.Free);
        this.#party = 0;
        engine.plugs.delete(this.#plug);
    }

    #hear(heard: Heard): unknown {
        const roster = this.#roster;
        const { numbers, texts } = heard;
        switch (heard.kind) {
            case Tidings.Status:
                this.#describe();
                return this.#call("onStatus", (this.#status = statuses[numbers[0]]));
            case Tidings.Seat:
                return roster.seat(heard);
            case Tidings.Roster:
                roster.complete(heard);
                return this.#owned.belongTo(roster.me);
            case Tidings.Join:
                return this.#call("onJoin", roster.meet(heard));
            case Tidings.Leave:
                this.#call("onLeave", roster.meet(heard));
                return roster.forget(numbers[0]);
            case Tidings.Chat:
                return this.#call("onChat", roster.meet(heard), texts[1]);
            case Tidings.Message:
                return this.#deliver(heard);
            case Tidings.Value:
                return this.#call("onValue", texts[0], decode(texts[1]));
            case Tidings.Show:
                return this.#others.show(heard);
            default:
                return this.#others.hide(numbers[0]);
        }
    }

    #describe(): void {
        const [room, player] = this.#act(Deed.Describe);
        [this.#id, this.#code] = room.texts;
        this.#identity = player.texts[0];
        if (player.texts[1]) this.#keepGuestKey(player.texts[1]);
    }

    #deliver({ numbers, texts: [type, text] }: Heard): void {
        const from = this.#roster.find(numbers.pop() as number);
        for (const [handler, conform] of [...(this.#handlers.get(type) ?? [])])
            engine.guarded(() => handler(conform(decode(text)), from, [...numbers]));
    }

    #send(): void {
        let controls = [0, 0, 0, 0];
        engine.guarded(() => {
            const { x = 0, y = 0, aim = 0, buttons = 0 } = engine.asObject("room.controls", this.controls);
            const numbers = [x, y, aim, buttons];
            if (engine.areNumbers("room.controls", numbers)) controls = numbers;
        });
        for (const [text, looks, ...details] of this.#owned.offers()) this.#act(Deed.Offer, [text], looks, ...details);
        this.#act(Deed.Send, [], [...engine.view(), ...controls]);
    }
}
