// A shared component's record. A kind that is a string, and a game's data, travel as JSON in the engine's `text`.
import { net } from "../api/generated/bindings";
import { type Component, core } from "./component";
import { type Data, decode, encode } from "./json";
import { toNumber } from "./lenient";

/** It stays the same object for as long as it is in the room. */
export type Player = Readonly<Pick<net.Player, "id" | "name" | "score" | "connected" | "bot">>;

/** The game's own part of a shared component. Its owner may write `kind`, `data`, `values` and `everywhere`. */
export interface Shared {
    /** A number is a C++ game's `kind`. */
    kind: string | number;
    /** It is always an object. With `kind`, it may take up to 512 bytes as JSON. */
    data: Record<string, Data>;
    /** Eight whole numbers, which cost less than `data` if they change often. */
    values: number[];
    /** Sends it to every player, however far away. */
    everywhere: boolean;
    /** As it arrived, for a C++ game's sake. */
    readonly text: string;
    /** Null if it is the room's own. */
    readonly owner: Player | null;
    /** With `owner`, it names the component on every machine. */
    readonly id: number;
}

/** @internal */
export function ownRecord(component: Component, me: () => Player | null): Shared {
    return {
        kind: 0,
        data: {},
        values: new Array<number>(8).fill(0),
        everywhere: false,
        text: "",
        get owner() {
            return me();
        },
        get id() {
            return net.shared(core(component)).id;
        },
    };
}

/** @internal The text is `[kind, data]`, or the data alone where the kind is a number. */
export function writeRecord({ kind, data, values, everywhere }: Shared, to: net.Shared): void {
    to.kind = typeof kind === "number" ? kind : 0;
    to.values = Array.from({ length: 8 }, (_, i) => toNumber(values?.[i] ?? 0));
    to.everywhere = everywhere;
    const text = encode("a shared component's data", data);
    if (text === undefined) return; // the latest that could travel stands
    const isEmpty = !text || text === "{}";
    to.text = typeof kind === "string" ? `[${JSON.stringify(kind)}${isEmpty ? "" : `,${text}`}]` : isEmpty ? "" : text;
}

/** @internal Another player's record, which reads the engine's as it is now. */
export class TheirRecord {
    readonly record: Shared;
    #text: string | undefined;
    #sent: { kind?: string; data: Record<string, Data> } = { data: {} };
    #owner: Player | null = null;

    constructor(
        private source: net.Shared,
        playerWith: (id: number) => Player | null,
    ) {
        const getters: Record<keyof Shared, () => unknown> = {
            kind: () => this.#read().kind ?? this.source.kind,
            data: () => this.#read().data,
            values: () => [...this.source.values],
            everywhere: () => this.source.everywhere,
            text: () => this.source.text,
            // What a player has shared outlasts it by a moment.
            owner: () => (this.#owner = playerWith(this.source.owner) ?? (this.source.owner ? this.#owner : null)),
            id: () => this.source.id,
        };
        const entries = Object.entries(getters).map(([name, get]) => [name, { get, set() {}, enumerable: true }]);
        this.record = Object.defineProperties({}, Object.fromEntries(entries)) as Shared;
        getters.owner();
    }

    /** From now on it reads the component's own. */
    follow(source: net.Shared): void {
        this.source = source;
    }

    #read(): { kind?: string; data: Record<string, Data> } {
        const { text } = this.source;
        if (text === this.#text) return this.#sent;
        const sent: unknown = decode((this.#text = text));
        const [kind, data] = Array.isArray(sent) ? sent : [0, sent];
        const isRecord = data === Object(data) && !Array.isArray(data);
        return (this.#sent = { kind: typeof kind === "string" ? kind : undefined, data: isRecord ? data : {} });
    }
}
